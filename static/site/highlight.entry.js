// Python's grammar without the editor, for listings. The build bundles this file into the runtime.
export { classHighlighter, highlightCode } from "@lezer/highlight";
export { parser } from "@lezer/python";
