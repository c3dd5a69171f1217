import { basicSetup, EditorView } from "codemirror";
import { mountEditor } from "./editor.js";

mountEditor((parent, doc, set) => {
  new EditorView({
    parent,
    doc,
    extensions: [basicSetup, EditorView.updateListener.of(({ state }) => set(state.doc.toString()))],
  });
});
