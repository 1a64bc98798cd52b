// Runs one of the build's jobs in stock Pyodide: only the browser's Python can write its bytecode.
// usage: node compile.js FOLDER JOB [ARGUMENT...]
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const [folder, job, ...rest] = process.argv.slice(2);
const pyodide = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } }); // smaller bytecode
pyodide.mountNodeFS("/work", folder);
pyodide.runPython(readFileSync(new URL("compile.py", import.meta.url), "utf8"));
pyodide.globals.get(job)(...rest);
