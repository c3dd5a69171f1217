// @ts-check
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const HERE = fileURLToPath(new URL(".", import.meta.url));
const REQUIREMENTS = join(HERE, "requirements.txt");
const VENV = join(HERE, ".venv");
const PYTHON = join(VENV, "bin", "python");

function install() {
  const stamp = join(VENV, "installed.txt");
  if (existsSync(stamp) && readFileSync(stamp).equals(readFileSync(REQUIREMENTS))) return;
  // Standard output is kept for the tables.
  execFileSync("python3", ["-m", "venv", "--clear", VENV], { stdio: ["ignore", 2, 2] });
  execFileSync(PYTHON, ["-m", "pip", "install", "--quiet", "--requirement", REQUIREMENTS], { stdio: ["ignore", 2, 2] });
  copyFileSync(REQUIREMENTS, stamp);
}

/**
 * Serves the shop, with its data in `folder`, until this process ends and so closes the server's standard input.
 * @type {(password: string, folder: string) => Promise<import("../../scenarios.mjs").Application>}
 */
export async function serveDjangoAdmin(password, folder) {
  install();
  const server = spawn(PYTHON, ["-B", join(HERE, "serve.py")], {
    env: { ...process.env, APP_PASSWORD: password, SHOP_FOLDER: folder },
    stdio: ["pipe", "pipe", "inherit"],
  });
  for await (const origin of createInterface(server.stdout)) {
    server.unref();
    for (const pipe of [server.stdin, server.stdout]) /** @type {import("node:net").Socket} */ (pipe).unref();
    const database = join(folder, "shop.db");
    const seeded = readFileSync(database);
    // Django opens the database anew for each request.
    return { origin, reseed: () => writeFileSync(database, seeded) };
  }
  throw new Error("Django ended before it served.");
}
