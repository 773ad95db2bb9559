// Marks on whole lines of the editor. They move with their lines as the text is edited.

/** @typedef {typeof import("../../../libraries/editor.js")} CodeMirror */

/** @param {CodeMirror} library */
export function lineMarks({ Decoration, EditorView, StateEffect, StateField }) {
  /** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
  const replace = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (marks, { changes, effects }) =>
      effects.find((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return {
    field,
    /** @param {import("@codemirror/state").EditorState} state @param {[line: number | undefined, attributes: Record<string, string>][]} wanted */
    set({ doc }, wanted) {
      const marks = wanted.flatMap(([line, attributes]) =>
        line && line <= doc.lines ? Decoration.line({ attributes }).range(doc.line(line).from) : [],
      );
      return replace.of(Decoration.set(marks, true));
    },
    /** @param {import("@codemirror/state").EditorState} state */
    lines(state) {
      /** @type {Set<number>} */
      const lines = new Set();
      state
        .field(field)
        .between(0, state.doc.length, (at) => void lines.add(state.doc.lineAt(at).number));
      return [...lines];
    },
  };
}

/** Makes long lines wrap under their own start, so that the indentation stays readable. @param {CodeMirror} library */
export function hangingIndent({ Decoration, EditorView }) {
  const marks = EditorView.decorations.compute(["doc"], ({ doc }) => {
    const lines = Array.from({ length: doc.lines }, (_, at) => doc.line(at + 1));
    return Decoration.set(
      lines.map(({ text, from }) => {
        const style = `--hang: ${Math.min(24, text.search(/[^ ]|$/) + 2)}ch`;
        return Decoration.line({ attributes: { style } }).range(from);
      }),
    );
  });
  return [EditorView.lineWrapping, marks];
}
