import Quill from "quill";
import "quill/dist/quill.snow.css";
import { mountEditor } from "./editor.js";

mountEditor((element, text, set) => {
  element.innerHTML = `<p>${text}</p>`;
  const quill = new Quill(element, { theme: "snow" });
  quill.on("text-change", () => set(quill.getText().trimEnd()));
});
