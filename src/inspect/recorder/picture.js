import { byId, fill, h } from "../../view/dom.js";
import { placed, sized } from "../../view/page.js";
import { screenshotAddress } from "../link.js";

const SECOND_CLICK_MS = 250;
/** After such a pause in typing, the page is given the text, so that its suggestions can show. */
const TYPING_PAUSE_MS = 600;
const DRAG_PIXELS = 8;

/** @param {MouseEvent | KeyboardEvent} event */
function modifiersOf({ ctrlKey, altKey, shiftKey, metaKey }) {
  const down = { Control: ctrlKey, Alt: altKey, Shift: shiftKey, Meta: metaKey };
  return Object.entries(down).flatMap(([name, is]) => (is ? [name] : []));
}

/** @param {EventTarget | null} target */
function nodeOf(target) {
  const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  return node ? Number(node) : null;
}

/** The page's screenshot, with a button over each control and text, and a field of our own over each of its fields. */
export class Picture {
  #screen = byId("screen");
  /** @type {Map<string, HTMLElement>} They last from one state to the next, and so does the focus. */
  #overlays = new Map();
  /** @type {{gesture: Gesture, timer?: number} | null} Typing, or a click that may yet become a double one. */
  #pending = null;
  /** @type {{node: number, x: number, y: number} | null} */
  #pressed = null;
  /** @type {EventTarget | null} The field that is being typed into, whose text is newer than the page's. */
  #typedInto = null;
  #send;

  /** @param {(gesture: Gesture) => void} send */
  constructor(send) {
    this.#send = send;
    const screen = this.#screen;
    screen.addEventListener("pointerdown", (event) => {
      const node = nodeOf(event.target);
      this.#pressed = node && event.target instanceof HTMLButtonElement ? { node, x: event.x, y: event.y } : null;
    });
    screen.addEventListener("pointerup", (event) => this.#release(event));
    screen.addEventListener("click", (event) => this.#click(event));
    screen.addEventListener("contextmenu", (event) => this.#click(event));
    screen.addEventListener("input", (event) => this.#enter(event));
    screen.addEventListener("keydown", (event) => this.#key(event));
    screen.addEventListener("focusout", () => this.#pending?.gesture.kind === "type" && this.flush());
  }

  /** Sends what was held back. Call it before any other command. */
  flush() {
    const pending = this.#pending;
    this.#pending = null;
    clearTimeout(pending?.timer);
    if (pending) this.#send(pending.gesture);
  }

  /**
   * @param {Gesture} gesture
   * @param {number | null} ms How long it waits to be replaced; null for as long as nothing else is done.
   */
  #hold(gesture, ms) {
    const held = this.#pending?.gesture;
    if (held?.kind === gesture.kind && "node" in held && "node" in gesture && held.node === gesture.node) clearTimeout(this.#pending?.timer);
    else this.flush();
    this.#pending = { gesture, timer: ms === null ? undefined : setTimeout(() => this.flush(), ms) };
  }

  /** @param {Gesture} gesture */
  #now(gesture) {
    this.flush();
    this.#send(gesture);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [from, to] = [this.#pressed, nodeOf(event.target)];
    if (from && to && to !== from.node && Math.hypot(event.x - from.x, event.y - from.y) > DRAG_PIXELS) {
      this.#now({ kind: "drag", node: from.node, to });
    }
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const { target, type, detail } = event;
    const node = nodeOf(target);
    if (!node) return;
    /** @type {Gesture} */
    const press = { kind: "press", node, click: "single", holding: modifiersOf(event).join("+") || null };
    if (!(target instanceof HTMLButtonElement)) {
      // A text field may open a calendar or a list.
      if (type === "click" && target instanceof HTMLInputElement && target.type === "text" && target !== this.#typedInto) this.#now(press);
      return;
    }
    event.preventDefault();
    if (type === "contextmenu") return this.#now({ ...press, click: "right" });
    this.#hold(detail === 2 && this.#pending ? { ...press, click: "double" } : press, detail === 1 ? SECOND_CLICK_MS : 0);
  }

  /** @param {Event} event */
  #enter({ target }) {
    const node = nodeOf(target);
    if (node && target instanceof HTMLSelectElement) {
      this.#now({ kind: "choose", node, labels: [...target.selectedOptions].map(({ value }) => value) });
    } else if (node && (target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) {
      // A password goes only once it is whole: each of its beginnings would be a secret too.
      const secret = target.type === "password";
      this.#typedInto = target;
      this.#hold({ kind: "type", node, text: target.value.toWellFormed(), secret }, secret ? null : TYPING_PAUSE_MS);
    }
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, target } = event;
    const inLine = target instanceof HTMLInputElement;
    const moves = inLine ? ["text", "password"].includes(target.type) && /^Arrow(Up|Down)$/.test(key) : target instanceof HTMLButtonElement && key.startsWith("Arrow");
    if (event.isComposing || !(key === "Escape" || moves || (inLine && key === "Enter"))) return;
    event.preventDefault();
    this.#typedInto = null;
    const node = target instanceof HTMLButtonElement ? null : nodeOf(target);
    this.#now({ kind: "key", node, keys: [...modifiersOf(event), key].join("+") });
  }

  /**
   * @param {RecorderState} state
   * @param {boolean} settled No command is on its way, so the page has all that was typed.
   */
  show({ page, viewport, mode }, settled) {
    if (!page) return;
    const [image, picture] = [screenshotAddress(page.screenshot), byId("picture")];
    if (image && picture.getAttribute("src") !== image) picture.setAttribute("src", image);
    picture.hidden = !image;
    sized(this.#screen, viewport).className = `screen ${mode}${image ? "" : " sketch"}`;
    const bySize = page.spots.toSorted((a, b) => a.layer - b.layer || b.rect.width * b.rect.height - a.rect.width * a.rect.height);
    const stacking = new Map(bySize.map((spot, at) => [spot, at + 1]));
    const wanted = new Map(page.spots.map((spot) => [`${spot.node} ${mode === "act" && spot.field?.kind}`, spot]));
    for (const [key, overlay] of this.#overlays) {
      if (!wanted.has(key) && this.#overlays.delete(key)) overlay.remove();
    }
    /** @type {Element} */
    let previous = picture;
    for (const [key, spot] of wanted) {
      const overlay = this.#overlays.get(key) ?? newOverlay(mode === "act" ? spot.field : null);
      if (!overlay.isConnected) previous.after(overlay);
      this.#overlays.set(key, overlay);
      previous = overlay;
      placed(overlay, spot.rect, viewport).style.zIndex = `${stacking.get(spot)}`;
      Object.assign(overlay, { ariaLabel: spot.name, title: spot.name, tabIndex: spot.is_text && mode === "act" ? -1 : 0 });
      overlay.dataset.node = `${spot.node}`;
      overlay.classList.toggle("text", spot.is_text);
      const isTypedInto = overlay === this.#typedInto && overlay === document.activeElement;
      if (settled && !this.#pending && !isTypedInto) showValue(overlay, spot);
    }
  }
}

/** @param {Hotspot["field"]} field */
function newOverlay(field) {
  if (!field) return h("button.spot", { type: "button" });
  if (field.kind === "select") return h("select.spot", { multiple: field.multiple });
  if (field.kind === "textarea") return h("textarea.spot");
  return h("input.spot", { type: field.kind, min: field.min || false, max: field.max || false, autocomplete: "off" });
}

/**
 * @param {HTMLElement} overlay
 * @param {Hotspot} spot
 */
function showValue(overlay, { name, field }) {
  if (overlay instanceof HTMLSelectElement) {
    const options = field?.options ?? [];
    const shown = [...overlay.options].map(({ value, selected }) => [value, selected]);
    if (JSON.stringify(shown) !== JSON.stringify(options)) fill(overlay, ...options.map(([label, on]) => new Option(label, label, on, on)));
  } else if (overlay instanceof HTMLInputElement || overlay instanceof HTMLTextAreaElement) {
    if (overlay.type !== "password" && overlay.value !== field?.value) overlay.value = field?.value ?? "";
    overlay.placeholder = name;
  } else if (overlay.textContent !== name) overlay.textContent = name;
}
