// @ts-check
// Serves the bundled client and its JSON API from memory, with no delay of its own.
import { randomUUID } from "node:crypto";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { listen } from "../../loopback.mjs";
import { seed } from "./records.mjs";

/** @typedef {{ id: number } & Record<string, any>} Row */

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Pipeline</title><link rel="icon" href="data:,">
<script defer src="/client.js"></script><body style="margin: 0"><div id="root"></div></body></html>`;

async function bundle() {
  // Installed only once the benchmark has started.
  const { build } = await import("esbuild");
  const entryPoints = [fileURLToPath(new URL("client/main.jsx", import.meta.url))];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, jsx: "automatic", write: false });
  return outputFiles[0].contents;
}

/** @type {(rows: Row[], query: URLSearchParams) => { total: number, rows: Row[] }} */
function list(rows, query) {
  const {
    search = "",
    sort = "name",
    order = "ascend",
    page = "1",
    size = "20",
    ...filters
  } = Object.fromEntries(query);
  const sign = order === "descend" ? -1 : 1;
  const found = rows
    .filter((row) => row.name.toLowerCase().includes(search.toLowerCase()))
    .filter((row) => Object.entries(filters).every(([field, values]) => values.split(",").includes(row[field])))
    .sort((a, b) => sign * (Number(a[sort] > b[sort]) - Number(a[sort] < b[sort])));
  const end = Number(page) * Number(size);
  return { total: found.length, rows: found.slice(end - Number(size), end) };
}

/** @type {(rows: Row[], method: string | undefined, url: URL, body: any) => [number, unknown]} */
function answer(rows, method, url, body) {
  const id = url.pathname.split("/")[3];
  if (!id && method === "GET") return [200, list(rows, url.searchParams)];
  if (!id && method === "POST") {
    if (body.email && rows.some(({ email }) => email === body.email)) return [409, { error: "This email is taken" }];
    rows.push({ ...body, id: Math.max(0, ...rows.map((row) => row.id)) + 1 });
    return [201, rows.at(-1)];
  }
  const row = rows.find((row) => row.id === Number(id));
  if (!row) return [404, { error: "No such record" }];
  if (method === "PATCH") Object.assign(row, body);
  if (method === "DELETE") rows.splice(rows.indexOf(row), 1);
  return [200, row];
}

/** @type {(password: string) => Promise<import("../../scenarios.mjs").Application>} */
export async function serveCrm(password) {
  const client = await bundle();
  const token = randomUUID();
  /** @type {Record<string, Row[]>} */
  let records = seed();

  /** @type {(request: import("node:http").IncomingMessage, url: URL) => Promise<[number, unknown]>} */
  async function api(request, url) {
    const body = /** @type {any} */ (request.headers["content-type"] ? await json(request) : {});
    const name = url.pathname.split("/")[2];
    if (name === "session") {
      const known = body.email === "tester@example.com" && body.password === password;
      return known ? [201, { token }] : [401, { error: "Wrong email or password" }];
    }
    if (request.headers.authorization !== `Bearer ${token}`) return [401, { error: "Sign in first" }];
    if (!Object.hasOwn(records, name)) return [404, { error: "No such collection" }];
    return answer(records[name], request.method, url, body);
  }

  const origin = await listen(async (request, response) => {
    const url = new URL(request.url ?? "/", "http://localhost");
    if (url.pathname === "/client.js") {
      const headers = { "content-type": "text/javascript; charset=utf-8", "cache-control": "max-age=3600" };
      response.writeHead(200, headers).end(client);
    } else if (url.pathname.startsWith("/api/")) {
      const [status, body] = await api(request, url).catch(
        (error) => /** @type {const} */ ([400, { error: error.message }]),
      );
      response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    } else {
      response.writeHead(200, { "content-type": "text/html" }).end(PAGE);
    }
  });
  return { origin, reseed: () => void (records = seed()) };
}
