import { mark } from "../view/checks.js";
import { byId, fill, h, prose } from "../view/dom.js";

/** @typedef {[tone: Status | "pending" | "busy", title: string, detail: string | null, laidOut?: boolean]} Banner */

/** @type {Banner} */
export const DISCONNECTED = ["error", "Disconnected", "jev-run has ended. Start it again and open its new address."];

/** @type {Map<string, string>} What each panel was last drawn from. */
const drawn = new Map();

/**
 * Draws a panel again only if what it shows has changed, so that its focus, selection and scrolling last.
 * @param {string} id
 * @param {unknown} shown
 * @param {() => import("../view/dom.js").Child} draw
 */
export function panel(id, shown, draw) {
  const key = JSON.stringify(shown);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const element = byId(id);
  const scrolled = element.querySelector(".elements")?.scrollTop ?? 0;
  fill(element, draw()).querySelector(".elements")?.scrollTo(0, scrolled);
}

/** @param {Banner} banner */
export function bannerView([tone, title, detail, laidOut]) {
  const sign = tone === "busy" ? h("span.spinner") : tone !== "pending" && mark(tone);
  return h(`div.card.banner.${tone}`, sign, h("b", title), laidOut ? h("pre", detail) : h("span", ...prose(detail)));
}

/** @param {(Banner | false | null | undefined | "")[]} banners */
export function showStatus(...banners) {
  panel("status", banners, () => h("div.banners", ...banners.map((banner) => banner && bannerView(banner))));
}

/**
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
