// Bootstrap's dialog, drawer and form markup, for its own page and for the plug-ins that are used with it.
import "bootstrap";
import "bootstrap/dist/css/bootstrap.css";
import { labelled } from "./plain.js";

const opener = (kind) =>
  `<button type="button" class="btn btn-primary" data-bs-toggle="${kind}" data-bs-target="#overlay">Edit project</button>`;
const content = (kind, form) => `
  <div class="${kind}-header">
    <h5 class="${kind}-title" id="overlay-title">Project settings</h5>
    <button type="button" class="btn-close" data-bs-dismiss="${kind}" aria-label="Close"></button>
  </div>
  <div class="${kind}-body">${form}</div>`;

export const frame = {
  text: `<label for="lead" class="form-label">Team lead</label><input id="lead" name="decoy" class="form-control">`,
  tableClass: "table",
  dialog(page, form) {
    page.innerHTML = `${opener("modal")}
      <div class="modal fade" id="overlay" tabindex="-1" aria-labelledby="overlay-title" aria-hidden="true">
        <div class="modal-dialog"><div class="modal-content">${content("modal", form)}</div></div>
      </div>`;
  },
  drawer(page, form) {
    page.innerHTML = `${opener("offcanvas")}
      <div class="offcanvas offcanvas-end" id="overlay" tabindex="-1" aria-labelledby="overlay-title">${content("offcanvas", form)}</div>`;
  },
};

export const formField = (host, props, html) => labelled(host, props, html, "form-label");
