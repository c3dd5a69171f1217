import { readFile } from "node:fs/promises";
import { extname, join } from "node:path";
import { listen } from "./loopback.mjs";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".json": "application/json",
  ".png": "image/png",
};

/** Serves a folder as a task's `serve` does, and gives the origin. */
export function serveFolder(folder) {
  return listen(async (request, response) => {
    // Parsing drops dot segments, and the path is never decoded, so it stays inside the folder.
    const { pathname } = new URL(request.url, "http://localhost");
    for (const name of pathname.endsWith("/") ? [`${pathname}index.html`] : [pathname, `${pathname}.html`]) {
      const body = await readFile(join(folder, name)).catch(() => null);
      if (!body) continue;
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(body);
      return;
    }
    response.writeHead(404).end();
  });
}
