// Finds the system's browsers, and serves files to them.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

import { type Browser, chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));

const commands = { Chromium: ["chromium", "chromium-browser", "google-chrome"], Firefox: ["firefox-esr", "firefox"] };

export function programOf(name: keyof typeof commands): string {
  const variable = name.toUpperCase();
  const search = [...commands[name].map((command) => `command -v ${command}`), "true"].join(" || ");
  const path = process.env[variable] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  if (!path) throw new Error(`${name} is not on the PATH: install it, or set ${variable} to its program`);
  return path;
}

export function launch(): Promise<Browser> {
  return chromium.launch({ executablePath: programOf("Chromium"), args: ["--disable-gpu", "--disable-quic"] });
}

const types: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** Serves a folder's files as they are. */
export async function serve(folder: string): Promise<{ url: string; close: () => void }> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
    readFile(join(folder, path)).then(
      (content) => response.writeHead(200, { "content-type": types[extname(path)] ?? "text/plain" }).end(content),
      () => response.writeHead(404).end(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`, close: () => void server.close() };
}
