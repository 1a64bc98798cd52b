// The text area: CodeMirror, set up for Python.
import { runtimeUrl } from "../boot.js";

/** @type {typeof import("./codemirror.entry.js")} */
const cm = await import(await runtimeUrl("codemirror.js"));

export class CodeView {
  #extensions;
  #view;

  /**
   * @param {HTMLElement} parent
   * @param {ShadowRoot} root
   * @param {{onEdit: (text: string) => void, onRun: () => void}} handlers
   */
  constructor(parent, root, { onEdit, onRun }) {
    const run = () => (onRun(), true);
    this.#extensions = [
      cm.keymap.of([
        { key: "Ctrl-Enter", run },
        { key: "Meta-Enter", run },
        cm.indentWithTab,
        ...cm.defaultKeymap,
        ...cm.historyKeymap,
        ...cm.searchKeymap,
      ]),
      cm.python(),
      cm.indentUnit.of("    "),
      cm.indentOnInput(),
      cm.history(),
      cm.lineNumbers(),
      cm.bracketMatching(),
      // Invisible and direction-changing characters could disguise the code in a link.
      cm.highlightSpecialChars(),
      cm.syntaxHighlighting(cm.classHighlighter),
      cm.EditorView.contentAttributes.of({ "aria-label": "Python code", tabindex: "0" }),
      cm.EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit(this.text)),
    ];
    this.#view = new cm.EditorView({ parent, root });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** Starts on another text, which Undo cannot cross back from. @param {string} doc */
  open(doc) {
    this.#view.setState(cm.EditorState.create({ doc, extensions: this.#extensions }));
  }

  /** Replaces the text, as one step that Undo takes back. @param {string} insert */
  replace(insert) {
    this.#view.dispatch({
      changes: { from: 0, to: this.#view.state.doc.length, insert },
      annotations: cm.isolateHistory.of("full"),
    });
  }

  /**
   * Marks a line, counted from 1, and scrolls to it.
   * @param {number} line
   * @param {string} message
   */
  markError(line, message) {
    const { state, scrollDOM } = this.#view;
    const { from, to, text } = state.doc.line(Math.min(line, state.doc.lines));
    const indent = text.length - text.trimStart().length;
    this.#view.dispatch(
      cm.setDiagnostics(state, [{ from: from + indent, to, severity: "error", message }]),
    );
    // Only the editor scrolls: the page must stay where the reader put it.
    const { top, bottom } = this.#view.lineBlockAt(from);
    if (top < scrollDOM.scrollTop || bottom > scrollDOM.scrollTop + scrollDOM.clientHeight) {
      scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
    }
  }

  clearError() {
    this.#view.dispatch(cm.setDiagnostics(this.#view.state, []));
  }

  destroy() {
    this.#view.destroy();
  }
}
