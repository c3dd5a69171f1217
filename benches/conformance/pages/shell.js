// The frame of every page: its state above the control, and decoys below it, where popups open.
import { cellNamed, stateText } from "./data.js";
import "./shell.css";

export const cell = cellNamed(location.search.slice(1));

document.body.innerHTML = `
  <pre id="state"></pre>
  <h1>Workspace</h1>
  <div id="app"></div>
  <p id="total">Total 16</p>
  <table id="decoys">
    <tr><th>Desk</th><th>Office</th><th>Open</th></tr>
    <tr><td>Shipping</td><td>Porto</td><td>17</td></tr>
    <tr><td>Marketing</td><td>Atlantis</td><td>10</td></tr>
  </table>`;

export const app = document.querySelector("#app");

let stored = cell.value;
const strays = [];

export function show(value) {
  stored = value;
  document.querySelector("#state").textContent = stateText([stored, strays].flat());
}

/** A touched decoy stays in the state, so that no cell passes after a wrong action. */
function watch(type, selector, stray) {
  const note = ({ target }) => {
    if (!target.closest(selector) || strays.includes(stray)) return;
    strays.push(stray);
    show(stored);
  };
  document.addEventListener(type, note, true);
}

watch("click", "#decoys td", "clicked the decoy table");
watch("input", "[name=decoy]", "typed into the decoy field");

export const isoDate = (date) => date?.toLocaleDateString("sv");
export const localDate = (iso) => new Date(`${iso}T00:00`);
