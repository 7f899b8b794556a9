// The packed tarball, installed outside the checkout and used in a browser in each way that the manual gives.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import type { Browser } from "playwright-core";
import { build, createServer } from "vite";

import { launch, root, serve } from "./browser.js";

const game = `
import { box, circle, loadLevel, pixels, World } from "carom";

const world = new World(pixels);
world.add({ type: "static", position: { x: 400, y: 580 } }, { shape: box(800, 40) });
const ball = world.add({ position: { x: 400, y: 50 } }, { shape: circle(16), restitution: 0.3 });
for (let step = 0; step < 300; step++) world.step(1 / 60);
export const result = Math.round(ball.position().y) + " " + world.hash();

export async function readLevel() {
  const map = '<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">' +
    '<objectgroup name="Things"><object id="1" name="door" x="8" y="0"/></objectgroup></map>';
  return (await loadLevel(map, { name: "room.tmx" })).addTo(world).objects[0].name;
}`;

const pageWith = (head: string): string => `<!doctype html><link rel="icon" href="data:,">${head}
<output></output> <button></button>
<script type="module">
  import { readLevel, result } from "./game.js";
  document.querySelector("button").onclick = async ({ target }) => (target.textContent = await readLevel());
  document.querySelector("output").textContent = result;
</script>`;

const importMap = '<script type="importmap">{ "imports": { "carom": "./node_modules/carom/dist/index.js" } }</script>';

describe("the npm package", () => {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "carom-user-")));
  const settings = { root: folder, configFile: false, logLevel: "error" } as const;
  let browser: Browser;
  let inNode: string;

  before(async () => {
    const files = {
      "package.json": '{"type": "module"}',
      "game.js": game,
      "index.html": pageWith(""),
      "plain.html": pageWith(importMap),
    };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    const tarball =
      readdirSync(join(root, "dist")).find((name) => /^carom-.*\.tgz$/.test(name)) ??
      assert.fail("run make js-package");
    const run = (program: string, ...values: string[]): string =>
      execFileSync(program, values, { cwd: folder, encoding: "utf8" });
    run("npm", "install", "--silent", "--offline", "--no-audit", "--prefix", folder, join(root, "dist", tarball));
    inNode = run(process.execPath, "-e", 'import("./game.js").then(({ result }) => console.log(result))').trim();
    browser = await launch();
  });

  after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
  });

  async function check(url: string): Promise<void> {
    const page = await browser.newPage();
    await page.goto(url);
    const result = await page.textContent("output:not(:empty)");
    assert.match(result ?? "", /^544 \d+$/, "the ball rests on the floor");
    assert.equal(result, inNode);
    await page.context().setOffline(true);
    await page.click("button");
    assert.equal(await page.textContent("button:not(:empty)"), "door");
    await page.close();
  }

  async function checkServed(files: string, path: string): Promise<void> {
    const server = await serve(files);
    await check(server.url + path).finally(server.close);
  }

  test("gives Node's bits in a plain page, and reads a level without another download", () =>
    checkServed(folder, "plain.html"));

  test("does so through Vite's server", async () => {
    const server = await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } });
    await server.listen();
    await check(server.resolvedUrls?.local[0] ?? "").finally(() => server.close());
  });

  test("does so in Vite's build", async () => {
    await build(settings);
    await checkServed(join(folder, "dist"), "");
  });
});
