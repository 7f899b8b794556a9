// Serves the page on loopback, and passes each peer's packets to the other. It knows nothing of the game.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";

import { buildSync } from "esbuild";
import { type WebSocket, WebSocketServer } from "ws";

const beside = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

/** Each packet is held back for `delay` milliseconds, so that there is something to roll back. */
export async function startRelay(delay: number): Promise<{ url: string; close: () => void }> {
  const [script] = buildSync({
    entryPoints: [beside("page.ts")],
    bundle: true,
    format: "esm",
    write: false,
  }).outputFiles;
  const files = new Map([
    ["/", { type: "text/html", content: readFileSync(beside("index.html"), "utf8") }],
    ["/page.js", { type: "text/javascript", content: script?.text }],
  ]);
  const server = createServer((request, response) => {
    const file = files.get(request.url?.split("?")[0] ?? "");
    if (file) response.writeHead(200, { "content-type": file.type }).end(file.content);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  const seats = new Map<number, WebSocket>();
  new WebSocketServer({ server, maxPayload: 1 << 16 }).on("connection", (socket, request) => {
    socket.on("error", () => socket.terminate());
    const peer = ["/0", "/1"].indexOf(request.url ?? "");
    if (peer < 0 || seats.has(peer) || request.headers.origin !== origin) {
      socket.close();
      return;
    }
    seats.set(peer, socket);
    socket.on("message", (packet) => setTimeout(() => seats.get(1 - peer)?.send(packet), delay));
    socket.on("close", () => seats.delete(peer));
  });

  function close(): void {
    for (const socket of seats.values()) socket.terminate();
    server.close();
  }
  return { url: `${origin}/`, close };
}
