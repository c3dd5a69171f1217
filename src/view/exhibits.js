import { h } from "./dom.js";
import { count } from "./words.js";

/** @typedef {(name: string) => string} Locate Gives the address of a file that an exhibit names. */

/**
 * What steps or checks got: replies, output, values, downloads and pictures.
 * @param {Exhibit[] | undefined} exhibits
 * @param {Locate} [locate] Without it, a name is its own address.
 */
export function exhibitList(exhibits, locate = (name) => name) {
  return exhibits?.length ? h("div.exhibits", ...exhibits.map((exhibit) => exhibitView(exhibit, locate))) : null;
}

/**
 * @param {Exhibit} exhibit
 * @param {Locate} locate
 */
function exhibitView(exhibit, locate) {
  switch (exhibit.kind) {
    case "http":
      return foldedOutput("HTTP", `${exhibit.method} ${exhibit.url} → ${exhibit.status}`, [exhibit.body]);
    case "run": {
      const end = exhibit.status === null ? "ended by a signal" : `exit ${exhibit.status}`;
      return foldedOutput("Run", `${exhibit.command.join(" ")} → ${end}`, [exhibit.output, exhibit.errors]);
    }
    case "script":
      return h("p", ...captioned("Script", `returned ${exhibit.result}`));
    case "read":
      return h("p", ...captioned("Read", `${exhibit.name} = ${exhibit.value}`));
    case "download": {
      const size = exhibit.bytes === null ? "" : ` (${count(exhibit.bytes, "byte")})`;
      const link = exhibit.file && h("a", { href: locate(exhibit.file), download: true }, "Save");
      return h("p", ...captioned("Download", exhibit.name + size), " ", link);
    }
    case "screenshot":
      return pictureRow(exhibit, locate);
  }
}

/**
 * @param {string} kind
 * @param {string} text
 */
function captioned(kind, text) {
  return [h("span.tag.skipped", kind), " ", h("code", text)];
}

/**
 * @param {string} kind
 * @param {string} line
 * @param {string[]} outputs
 */
function foldedOutput(kind, line, outputs) {
  const shown = outputs.filter((output) => output.trim()).map((output) => h("pre", h("code", output)));
  const caption = captioned(kind, line);
  return shown.length ? h("details", h("summary", ...caption), ...shown) : h("p", ...caption);
}

/**
 * @param {Extract<Exhibit, {kind: "screenshot"}>} exhibit
 * @param {Locate} locate
 */
function pictureRow({ expected, actual, difference }, locate) {
  const figures = Object.entries({ Expected: expected, Actual: actual, Difference: difference }).map(([title, name]) => {
    if (!name) return null;
    const [src, alt] = [locate(name), `${title} picture`];
    const image = h("img", { src, alt });
    // Browsers open no data URL in a tab.
    return h("figure", h("figcaption", title), src.startsWith("data:") ? image : h("a", { href: src, target: "_blank" }, image));
  });
  return h("div.pictures", ...figures);
}
