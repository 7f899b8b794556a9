// The entry that streams. It starts once in a process, so these tests depend on their order.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as embedded from "carom";
import * as streamed from "carom/stream";

import { read } from "./project.js";

const file = (name) => readFileSync(new URL(import.meta.resolve(`carom/${name}.wasm`)));
const response = (body, status = 200) =>
  new Response(body, { status, headers: { "content-type": "application/wasm" } });

test("it exports the same, and init", () => {
  assert.deepEqual(Object.keys(streamed), [...Object.keys(embedded), "init"].sort());
});

test("before init, a call or a constant says what is missing", async () => {
  assert.throws(() => new streamed.World(), /await init\(\)/);
  assert.throws(() => ({ ...streamed.pixels }), /await init\(\)/);
  await assert.rejects(streamed.loadReaders(), /await init\(\)/);
});

test("a failed init says why, and may be tried again", async () => {
  await assert.rejects(streamed.init({ engin: "x" }), /did you mean "engine"/);
  await assert.rejects(streamed.init({ engine: response("", 404) }), { name: "CaromError", argument: "engine" });
  await assert.rejects(streamed.init({ engine: file("readers") }), { name: "CaromError", argument: "engine" });
  await Promise.all([streamed.init({ engine: response(file("engine")), readers: file("readers") }), streamed.init()]);
  assert.deepEqual(streamed.pixels, embedded.pixels);
});

test("it then gives the bits of the other entry, also with a level", async () => {
  const hashes = [];
  for (const { loadLevel, pixels, World } of [embedded, streamed]) {
    const world = new World(pixels);
    (await loadLevel(read("scenes/quarry.tmx"), { name: "scenes/quarry.tmx", read })).addTo(world);
    world.step(1 / 60);
    hashes.push(world.hash());
  }
  assert.equal(hashes[0], hashes[1]);
});
