// A user's project outside the checkout, with the packed tarball installed in it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import type { Browser, Page } from "puppeteer-core";
import { preview } from "vite";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
/** In milliseconds. The machine may be busy. */
export const patience = 120_000;

/** Gives what the program prints, and fails with that if it does. */
export function run(folder: string, program: string, ...values: string[]): string {
  return execFileSync(program, values, { cwd: folder, encoding: "utf8", stdio: "pipe", timeout: patience }).trim();
}

export const tool = (name: string): string => join(root, "node_modules/.bin", name);

export function install(template: string): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "carom-host-")));
  cpSync(join(root, template), folder, { recursive: true, filter: (path) => !/\/(node_modules|dist)$/.test(path) });
  writeFileSync(join(folder, "package.json"), "{}");
  const tarball = readdirSync(join(root, "dist")).find((name) => /^carom-.*\.tgz$/.test(name));
  run(folder, "npm", "install", "--offline", "--no-audit", join(root, "dist", tarball ?? assert.fail("no tarball")));
  symlinkSync(join(root, "node_modules/phaser"), join(folder, "node_modules/phaser"));
  return folder;
}

/** The policy that the manual gives. */
export const policy = "script-src 'self' 'wasm-unsafe-eval'";

/** Opens `path` among a folder's files, served as they are. `use` is given the errors that the page has thrown. */
export async function visit(
  browser: Browser,
  { folder, path = "", csp = policy }: { folder: string; path?: string; csp?: string },
  use: (page: Page, errors: string[]) => Promise<void>,
): Promise<void> {
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: folder },
    preview: { host: "127.0.0.1", port: 0, headers: { "content-security-policy": csp } },
  });
  const page = await browser.newPage();
  const errors: string[] = [];
  try {
    page.setDefaultTimeout(patience);
    page.on("pageerror", (error) => errors.push(String(error)));
    await page.goto((server.resolvedUrls?.local[0] ?? "") + path);
    await use(page, errors);
  } finally {
    await page.close();
    await server.close();
  }
}

/** Waits until the page's `output` says something that matches, and fails at once if the page throws. */
export async function outputOf(page: Page, errors: string[], wanted = /./): Promise<string> {
  for (const end = Date.now() + patience; ; await new Promise((resume) => setTimeout(resume, 50))) {
    const text = await page.$eval("output", (output) => output.value);
    assert.deepEqual(errors, []);
    if (wanted.test(text)) return text;
    assert.ok(Date.now() < end, `the page says "${text}"`);
  }
}
