// Packs what a release publishes. Usage: node packaging/pack.mjs BINARIES OUT RELEASE_URL
//
// BINARIES has a folder for each target, with its binary. OUT gets `assets`, which are to be served at RELEASE_URL, and
// `npm`, with the packages' tarballs.
//
// No tool does this for us: cargo-dist's npm package downloads the binary in an install script, and cargo-npm's
// command passes on no signal, so a cancelled job would write no reports.

import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, {os: string[], cpu: string[], libc?: string[]}>} */
const PLATFORMS = {
  "x86_64-unknown-linux-gnu": { os: ["linux"], cpu: ["x64"], libc: ["glibc"] },
  "aarch64-unknown-linux-gnu": { os: ["linux"], cpu: ["arm64"], libc: ["glibc"] },
  "x86_64-apple-darwin": { os: ["darwin"], cpu: ["x64"] },
  "aarch64-apple-darwin": { os: ["darwin"], cpu: ["arm64"] },
  "x86_64-pc-windows-msvc": { os: ["win32"], cpu: ["x64"] },
};

const root = fileURLToPath(new URL("..", import.meta.url));
const [binaries, out, releaseUrl] = process.argv.slice(2);
if (!/^https?:\/\/[^\s']+$/.test(releaseUrl ?? "")) fail("usage: node packaging/pack.mjs BINARIES OUT RELEASE_URL");
const targets = fs.readdirSync(binaries);
if (targets.length === 0 || targets.some((target) => !(target in PLATFORMS))) {
  fail(`${binaries} must hold folders with these names only: ${Object.keys(PLATFORMS).join(", ")}`);
}
if (fs.existsSync(out)) fail(`${out} exists: name a new folder, so that nothing stale is published`);

const [assets, tarballs] = ["assets", "npm"].map((name) => path.resolve(out, name));
for (const folder of [assets, tarballs]) fs.mkdirSync(folder, { recursive: true });
const staging = fs.mkdtempSync(path.join(os.tmpdir(), "jev-run-pack-"));
process.on("exit", () => fs.rmSync(staging, { recursive: true }));

const [version, description, license] = ["version", "description", "license"].map(crateField);
const repository = releaseUrl.match(/^(.*)\/releases\/download\//)?.[1];
/** @type {Record<string, string>} */
const optionalDependencies = {};

for (const target of targets) {
  const platform = PLATFORMS[target];
  const command = platform.os[0] === "win32" ? "jev-run.exe" : "jev-run";
  const folder = stage(`jev-run-${target}`, path.join(binaries, target, command), command);
  execFileSync("tar", ["-czf", path.join(assets, `jev-run-${target}.tar.gz`), "-C", staging, path.basename(folder)]);
  const name = `jev-run-${platform.os[0]}-${platform.cpu[0]}`;
  // Yarn would otherwise keep the binary in a zip file, where it cannot be run.
  pack(folder, { name, ...platform, preferUnplugged: true });
  optionalDependencies[name] = version;
}
pack(stage("jev-run", path.join(root, "packaging/launcher.cjs"), "launcher.cjs"), {
  name: "jev-run",
  bin: { "jev-run": "launcher.cjs" },
  engines: { node: ">=18" },
  optionalDependencies,
});

const installer = fs.readFileSync(path.join(root, "packaging/install.sh"), "utf8");
fs.writeFileSync(path.join(assets, "install.sh"), installer.split("@RELEASE_URL@").join(releaseUrl));
fs.writeFileSync(path.join(assets, "SOURCE"), execFileSync(path.join(root, "packaging/source-digest.sh")));
const sums = fs.readdirSync(assets).map((name) => `${sha256(path.join(assets, name))}  ${name}\n`);
fs.writeFileSync(path.join(assets, "SHA256SUMS"), sums.join(""));

/** @param {string} reason @returns {never} */
function fail(reason) {
  console.error(reason);
  process.exit(2);
}

/** @param {string} key @returns {string} */
function crateField(key) {
  const manifest = fs.readFileSync(path.join(root, "Cargo.toml"), "utf8");
  return manifest.match(new RegExp(`^${key} = "(.*)"$`, "m"))?.[1] ?? fail(`Cargo.toml has no ${key}`);
}

/**
 * A new folder with the program, the README and the licence.
 * @param {string} name @param {string} program @param {string} command @returns {string}
 */
function stage(name, program, command) {
  const folder = path.join(staging, name);
  fs.mkdirSync(folder);
  for (const file of ["README.md", "LICENSE"]) fs.copyFileSync(path.join(root, file), path.join(folder, file));
  fs.copyFileSync(program, path.join(folder, command));
  // A workflow's artifacts lose their modes.
  fs.chmodSync(path.join(folder, command), 0o755);
  return folder;
}

/** @param {string} folder @param {object} fields */
function pack(folder, fields) {
  const manifest = { ...fields, version, description, license, repository };
  fs.writeFileSync(path.join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
  execFileSync("npm", ["pack", "--offline", "--loglevel=error", "--pack-destination", tarballs], { cwd: folder });
}

/** @param {string} file @returns {string} */
function sha256(file) {
  return createHash("sha256").update(fs.readFileSync(file)).digest("hex");
}
