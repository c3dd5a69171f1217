// @ts-check
import { once } from "node:events";
import { createServer } from "node:http";

/**
 * Answers on a free loopback port until this process ends, and gives the origin.
 * @param {import("node:http").RequestListener} handler
 */
export async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return `http://127.0.0.1:${port}`;
}
