import { exampleSetup } from "prosemirror-example-setup";
import { schema } from "prosemirror-schema-basic";
import { EditorState } from "prosemirror-state";
import { EditorView } from "prosemirror-view";
import "prosemirror-view/style/prosemirror.css";
import "prosemirror-menu/style/menu.css";
import { mountEditor } from "./editor.js";

mountEditor((element, text, set) => {
  const doc = schema.node("doc", null, schema.node("paragraph", null, schema.text(text)));
  const view = new EditorView(element, {
    state: EditorState.create({ doc, plugins: exampleSetup({ schema }) }),
    dispatchTransaction(transaction) {
      view.updateState(view.state.apply(transaction));
      set(view.state.doc.textContent);
    },
  });
});
