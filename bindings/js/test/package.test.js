import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as carom from "carom";

import { read, root } from "./project.js";

test("every function of carom.h is there, but for those that need a disk, Cairo or raw memory", () => {
  const snake = (name) => name.replace(/(?<=[a-z0-9])(?=[A-Z])/g, "_").toLowerCase();
  const bound = new Set();
  for (const [name, value] of Object.entries(carom)) {
    bound.add(snake(name));
    const members = typeof value === "bigint" ? [] : [value, value.prototype ?? {}].flatMap(Object.getOwnPropertyNames);
    for (const member of members) bound.add(snake(`${name}_${member === "constructor" ? "create" : member}`));
    if (value.prototype?.free) bound.add(`${snake(name)}_destroy`);
  }
  const declared = [...read("include/carom/carom.h", "utf8").matchAll(/^CAROM_API .*? carom_(\w+)\(/gm)].map(
    (found) => found[1],
  );
  assert.ok(declared.length > 400);
  const missing = declared.filter((name) => !bound.has(name) && !/^(init_|last_|host_)/.test(name));
  assert.deepEqual(missing.sort(), ["fail", "run_task", "scene_from_file", "world_picture"]);
});

test("the manual's snippets and a tile with a shape are strict TypeScript, and the snippets run", () => {
  const pages = ["docs/javascript.md", "bindings/js/README.md"].map((page) => read(page, "utf8"));
  const programs = pages.map((page, i) => {
    const snippets = [...page.matchAll(/^```ts\n(.*?)^```/gms)].map((found) => found[1]);
    assert.ok(snippets.length > 0);
    writeFileSync(`manual${i}.mts`, snippets.join("\n"));
    return `manual${i}`;
  });
  writeFileSync(
    "tile.mts",
    'import { box, type Tile } from "carom"; export const ledge: Tile = { shapes: [{ shape: box(4, 1) }] };',
  );
  const flags = ["--strict", "--target", "es2022", "--module", "nodenext"];
  const tsc = join(root, "node_modules/.bin/tsc");
  execFileSync(tsc, [...flags, "tile.mts", ...programs.map((name) => `${name}.mts`)], { stdio: "inherit" });
  for (const name of programs) execFileSync(process.execPath, [`${name}.mjs`]);
});
