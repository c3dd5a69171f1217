import { editor } from "monaco-editor";
import { mountEditor } from "./editor.js";

self.MonacoEnvironment = { getWorker: () => new Worker("monaco-worker.js") };

mountEditor((element, value, set) => {
  element.style.height = "200px";
  const instance = editor.create(element, { value, language: "plaintext" });
  instance.onDidChangeModelContent(() => set(instance.getValue()));
});
