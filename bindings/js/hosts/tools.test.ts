// The installed package under the usual tools, each at its defaults, and in two browsers.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { after, before, describe, test } from "node:test";

import type { Browser } from "puppeteer-core";

import { browsers } from "./browsers.js";
import { install, outputOf, root, run, tool, visit } from "./project.js";

const folder = install("bindings/js/hosts/project");
process.env.CAROM_ROOT = root;
after(() => rmSync(folder, { recursive: true }));

const node = (...values: string[]): string => run(folder, process.execPath, ...values);
const { resolve } = createRequire(import.meta.url);

// An ES module by its ending, for a Node that would take game.js for CommonJS.
writeFileSync(join(folder, "game.mjs"), readFileSync(join(folder, "src/game.js")));
const playWith = (carom: string): string =>
  `Promise.all([${carom}, import("./game.mjs")]).then(async ([carom, { drop, readLevel }]) =>
    console.log(drop(carom), await readLevel(carom)))`;
const inNode = node("-e", playWith('import("carom")'));
const dropped = inNode.replace(/ door$/, "");

describe("Node", () => {
  test("imports it", () => assert.match(inNode, /^544 \d+ door$/));

  test("requires it, also where it cannot require an ES module", () => {
    assert.equal(node("-e", playWith('require("carom")')), inNode);
    assert.equal(node("--no-experimental-require-module", "-e", playWith('require("carom")')), inNode);
  });

  test("has one engine for require and import", () => {
    assert.equal(
      node("-e", 'import("carom").then(({ World }) => console.log(World === require("carom").World))'),
      "true",
    );
  });

  for (const environment of ["node", "jsdom"]) {
    test(`runs Jest's tests in its environment ${environment}`, () =>
      void run(
        folder,
        tool("jest"),
        `--env=${environment === "node" ? environment : resolve("jest-environment-jsdom")}`,
      ));
  }

  test("finds its types from CommonJS", () => {
    writeFileSync(
      join(folder, "typed.cts"),
      'import { World } from "carom"; export const t: number = new World().time();',
    );
    run(folder, tool("tsc"), "--strict", "--noEmit", "--target", "es2022", "--module", "node16", "typed.cts");
  });
});

const pageWith = (script: string): string =>
  `<!doctype html><link rel="icon" href="data:,"><output></output><script src="${script}"></script>`;

const builds: Record<string, (out: string) => void> = {
  "Vite 8": (out) => run(folder, tool("vite"), "build", "--outDir", out),
  "Vite 6": (out) => node(join(dirname(resolve("vite/package.json")), "bin/vite.js"), "build", "--outDir", out),
  webpack(out) {
    const settings = JSON.stringify({ output: { path: out } });
    node(
      "-e",
      `require(${JSON.stringify(resolve("webpack"))})(${settings}, (error, stats) => {
      if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
    })`,
    );
    writeFileSync(join(out, "index.html"), pageWith("main.js"));
  },
  esbuild(out) {
    run(
      folder,
      tool("esbuild"),
      "src/classic.js",
      "src/worker.js",
      "src/level-worker.js",
      "--bundle",
      `--outdir=${out}`,
    );
    writeFileSync(join(out, "index.html"), pageWith("classic.js"));
  },
};
const outOf = (name: string): string => join(folder, "built", name);

describe("a page and its workers build with", () => {
  for (const [name, build] of Object.entries(builds)) test(name, () => build(outOf(name)));
});

test("a script holds the engine only if it does not stream, and the readers only if it reads levels", () => {
  const text = (...path: string[]): string => readFileSync(join(...path), "utf8");
  const modules = text(folder, "node_modules/carom/dist/index.js").match(/[\w+/]{50000,}/g) ?? [];
  const [engine = "", readers = ""] = modules.sort((a, b) => b.length - a.length);
  assert.equal(modules.length, 2);
  const holds = (files: string, name: string): boolean[] => {
    const script = text(files, readdirSync(files).find((each) => each.startsWith(name)) ?? name);
    return [script.includes(engine), script.includes(readers)];
  };
  for (const assets of ["Vite 6", "Vite 8"].map((name) => join(outOf(name), "assets"))) {
    assert.deepEqual(holds(assets, "stream-worker"), [false, false]);
    assert.deepEqual(holds(assets, "worker"), [true, false]);
    assert.deepEqual(holds(assets, "level-worker"), [true, true]);
  }
  const chunks = readdirSync(outOf("webpack")).filter((name) => /^\d+\.js$/.test(name));
  const withEngine = chunks.map((name) => holds(outOf("webpack"), name)).filter(([hasEngine]) => hasEngine);
  assert.deepEqual(withEngine.map(([, hasReaders]) => hasReaders).sort(), [false, true]);
  assert.deepEqual(holds(outOf("esbuild"), "worker"), [true, false]);
  assert.deepEqual(holds(outOf("esbuild"), "classic"), [true, true]);
});

const table = readFileSync(join(root, "platforms/hashes.txt"), "utf8").trim().split("\n");
mkdirSync(join(folder, "recordings"));
run(root, "build/release/platforms/check_hashes", "platforms/hashes.txt", "--record", join(folder, "recordings"));

for (const [browserName, launch] of Object.entries(browsers)) {
  describe(browserName, () => {
    let browser: Browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    for (const name of Object.keys(builds)) {
      test(`gives Node's bits from the build of ${name}, and a worker hears its first message`, () =>
        visit(browser, { folder: outOf(name) }, async (page, errors) => {
          const expected = [dropped, "door", `first ${dropped}`, "door", ...(name === "esbuild" ? [] : [inNode])];
          assert.deepEqual((await outputOf(page, errors)).split("\n"), expected);
        }));
    }

    test("gives the table of hashes from a plain page", async () => {
      // The puppet stage is no world, and has no recording.
      const rows = table.filter((line) => !line.startsWith("puppet "));
      const path = `table.html?${rows.map((line) => `row=${line.split(" ")[0] ?? ""}`).join("&")}`;
      await visit(browser, { folder, path }, async (page, errors) => {
        assert.deepEqual((await outputOf(page, errors)).split("\n"), rows);
      });
    });

    test("needs the policy to allow WebAssembly", () =>
      visit(browser, { folder: outOf("esbuild"), csp: "script-src 'self'" }, (page, errors) =>
        assert.rejects(outputOf(page, errors), /WebAssembly/),
      ));
  });
}
