// @ts-check
// Installs the libraries and bundles their pages, each only when its inputs have changed.
import { execFileSync, execSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("./cells/libraries.mjs").Library} Library */

const HERE = fileURLToPath(new URL(".", import.meta.url));
const LOCK = join(HERE, "package-lock.json");
const PAGES = join(HERE, "pages");
export const OUT = join(HERE, "out");
export const SITE = join(OUT, "site");

/** Standard output is kept for the results. @type {import("node:child_process").CommonExecOptions} */
const TO_STDERR = { cwd: HERE, stdio: ["ignore", 2, 2] };

const BUNDLE_FLAGS = [
  "--bundle",
  "--minify",
  "--jsx=automatic",
  "--log-level=error",
  // The build that compiles templates in the page.
  "--alias:vue=vue/dist/vue.esm-bundler.js",
  // Vuetify reads this, and expects its bundler to fill it in.
  "--define:process.env.VITE_LOGGER_ENABLED=undefined",
  ...["eot", "png", "svg", "ttf", "woff", "woff2"].map((extension) => `--loader:.${extension}=file`),
];

/** @param {Library} library */
export const idOf = (library) => parse(library.page).name;

/** @type {(stamp: string, inputs: string[], make: () => void) => void} */
function unlessFresh(stamp, inputs, make) {
  const digest = inputs.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  make();
  writeFileSync(stamp, digest);
}

/** @param {Library} library */
function bundle(library) {
  const id = idOf(library);
  console.error(`Bundling ${id}`);
  const entries = [`${id}=${join(PAGES, library.page)}`];
  if (id === "monaco") entries.push("monaco-worker=monaco-editor/editor/editor.worker.js");
  execFileSync(
    join(HERE, "node_modules", ".bin", "esbuild"),
    [...entries, ...BUNDLE_FLAGS, `--outdir=${SITE}`],
    TO_STDERR,
  );
  const head = `<meta charset="utf-8"><title>Workspace</title><link rel="icon" href="data:,"><link rel="stylesheet" href="${id}.css">`;
  writeFileSync(
    join(SITE, `${id}.html`),
    `<!doctype html><html lang="en">${head}<script defer src="${id}.js"></script></html>\n`,
  );
}

/** @type {(libraries: Library[], all: Library[]) => void} */
export function buildSite(libraries, all) {
  unlessFresh(join(HERE, "node_modules", ".installed"), [LOCK], () =>
    execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", TO_STDERR),
  );
  mkdirSync(SITE, { recursive: true });
  const shared = readdirSync(PAGES).filter((file) => parse(file).ext && !all.some(({ page }) => page === file));
  for (const library of libraries) {
    const sources = [library.page, ...shared].map((file) => join(PAGES, file));
    unlessFresh(join(SITE, `${idOf(library)}.digest`), [LOCK, fileURLToPath(import.meta.url), ...sources], () =>
      bundle(library),
    );
  }
}
