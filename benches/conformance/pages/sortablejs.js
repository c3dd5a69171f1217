import Sortable from "sortablejs";
import { each, mount } from "./plain.js";
import "./headless.css";

const list = (id, cards) =>
  `<ul id="${id}" style="min-height: 50px; padding: 0">${each(cards, (card) => `<li class="card">${card}</li>`)}</ul>`;

mount(
  {},
  {
    drag(host, { value, set }) {
      host.innerHTML = list("cards", value);
      Sortable.create(host.firstChild, {
        animation: 150,
        onEnd: ({ to }) => set([...to.children].map((card) => card.textContent)),
      });
    },
    drop(host, { set }) {
      host.innerHTML = each(
        ["Backlog", "Doing", "Done"],
        (name, index) => `<h2>${name}</h2>${list(name, index ? [] : ["Plan"])}`,
      );
      for (const column of host.querySelectorAll("ul"))
        Sortable.create(column, { group: "shared", animation: 150, onEnd: ({ to }) => set(to.id) });
    },
  },
);
