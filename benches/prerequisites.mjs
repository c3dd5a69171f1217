// @ts-check
import { execSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const BENCHES = fileURLToPath(new URL(".", import.meta.url));
export const ROOT = resolve(BENCHES, "..");

/** @param {string} folder */
const manifest = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** @type {Record<string, string>} */
export const packages = manifest(BENCHES).devDependencies;
/** @param {string} name */
export const packageFolder = (name) => join(BENCHES, "node_modules", name);

export function installPackages() {
  /** @param {[string, string]} entry */
  const current = ([name, version]) =>
    existsSync(join(packageFolder(name), "package.json")) && manifest(packageFolder(name)).version === version;
  if (Object.entries(packages).every(current)) return;
  // Standard output is kept for the tables.
  execSync("npm ci --include=dev --ignore-scripts --no-audit --no-fund", { cwd: BENCHES, stdio: ["ignore", 2, 2] });
}

export function findBrowser() {
  const names = process.env.JEV_BROWSER ? [process.env.JEV_BROWSER] : ["chromium-headless-shell", "chromium"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) =>
    name.includes("/") ? [name] : folders.map((folder) => join(folder, name)),
  );
  const found = candidates.find(existsSync);
  if (!found) throw new Error(`Found no ${names.join(" or ")}. Install Chromium, or set JEV_BROWSER to its path.`);
  return resolve(found);
}
