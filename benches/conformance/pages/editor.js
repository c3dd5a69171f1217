import { mount } from "./plain.js";

/** Mounts an editor as their docs do: in an empty element, which no label names. */
export function mountEditor(create) {
  const editor = (host, { label, value, set }) => {
    host.innerHTML = `<h2>${label}</h2><div></div>`;
    create(host.lastChild, value, set);
  };
  mount({}, { editor });
}
