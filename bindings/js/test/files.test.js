import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync, gzipSync } from "node:zlib";

import { loadLevel, loadScene, pixels, Scene, World } from "carom";

import { read } from "./project.js";

const cells = Buffer.from(new Uint32Array([0, 0, 1, 1]).buffer);
// One frame with one block that is stored as it is.
const zstd = Buffer.concat([Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, 16, (16 << 3) | 1, 0, 0]), cells]);

const map = (compression, data) => `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
  <tileset firstgid="1" source="../sets/rock.tsx"/>
  <layer name="Collision" width="2" height="2"><data encoding="base64" compression="${compression}">${data.toString("base64")}</data></layer>
  <objectgroup><object id="1" name="spawn ñ" x="2.5e0" y="4"><properties><property name="lives" value="3"/></properties></object></objectgroup>
</map>`;
const files = { "sets/rock.tsx": '<tileset name="rock" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>' };
const options = { name: "maps/cave.tmx", read: async (path) => files[path] };

const quarry = '{"world": {"units_per_meter": 100}, "tilemaps": [{"name": "quarry", "file": "quarry.tmx"}]}';

test("a scene names its bodies, and is freed with its world", () => {
  const scene = Scene.fromText('{"bodies": [{"name": "ball", "colliders": [{"circle": 1}]}]}');
  assert.equal(scene.world().bodies()[0], scene.body("ball"));
  assert.equal(scene.bodyName(scene.body("ball")), "ball");
  assert.equal(scene.body("nobody"), null);
  scene.world().free();
  assert.throws(() => scene.step(1), /has been freed/);
});

test("a mistake in a scene gives its file and its place", async () => {
  const text = '{"bodies": [{"linear_dampin": 1}]}';
  await assert.rejects(
    loadScene(text, { name: "my_scene.json" }),
    /my_scene.json: bodies\[0\].*did you mean "linear_damping"/,
  );
  await assert.rejects(loadScene("[".repeat(100000)), /nested more than/);
});

test("a scene's numbers are rounded exactly, and shown in its mistakes as they were written", () => {
  const at = (x) => World.fromScene(`{"bodies": [{"position": [${x}, 0]}]}`).bodies()[0].position().x;
  for (const x of ["0.1", "-12.5e-1", "1E+2", "0.000000000000000000000000000000012345678901234567890123e32"]) {
    assert.equal(at(x), Math.fround(Number(x)));
  }
  assert.throws(() => at("1e999"), /line 1, column \d+: the number "1e999" is too large/);
  assert.throws(() => at("1e39"), /position\[0\]: 1e\+39 is too large/);
  assert.throws(() => World.fromScene('{"bodies": [{"linear_damping": -0.1}]}'), /must be at least 0, not -0.1$/);
  assert.throws(() => World.fromScene('{"bodies": [{"name": "a\n"}]}'), /a string runs past the end of its line/);
});

test("a scene loads the level that it names", async () => {
  const scene = await loadScene(quarry, { name: "scenes/own.json", read });
  assert.equal(scene.level("quarry").ground, scene.body("quarry"));
});

for (const [compression, data] of [
  ["zlib", deflateSync(cells)],
  ["gzip", gzipSync(cells)],
  ["zstd", zstd],
]) {
  test(`a level in ${compression} loads with its tileset, and is refused when cut short`, async () => {
    const world = new World(pixels);
    const placed = (await loadLevel(map(compression, data), options)).addTo(world);
    assert.equal(world.castRay({ x: 8, y: -10 }, { x: 8, y: 100 }).point.y, 16);
    const [spawn] = placed.objects;
    assert.deepEqual(
      [spawn.name, spawn.position, spawn.properties.get("lives").number],
      ["spawn ñ", { x: 2.5, y: 4 }, 3],
    );
    await assert.rejects(
      loadLevel(map(compression, data.subarray(0, 12)), options),
      /maps\/cave.tmx: .*(damaged|length|cells)/,
    );
  });
}

test("a missing file and too much data are refused by name", async () => {
  await assert.rejects(
    loadLevel(map("zstd", zstd), { name: "maps/cave.tmx" }),
    /sets\/rock.tsx.*no such file was given/,
  );
  await assert.rejects(loadLevel(map("zlib", deflateSync(Buffer.alloc(1 << 26))), options), /maps\/cave.tmx: .*cells/);
});

test("a path in place of the content, or a misspelt option, is named", async () => {
  await assert.rejects(loadScene("scenes/cart.json"), /not its path/);
  await assert.rejects(loadLevel("quarry.tmx"), /not its path/);
  await assert.rejects(loadScene("{}", { reed: read }), /did you mean "read"/);
});

test("a level, its tileset and a scene may each be parsed JSON", async () => {
  const tileset = { name: "blocks", tilewidth: 8, tileheight: 8, tilecount: 1, columns: 1 };
  const map = {
    ...{ type: "map", orientation: "orthogonal", width: 2, height: 1, tilewidth: 8, tileheight: 8 },
    tilesets: [{ firstgid: 1, source: "blocks.tsj" }],
    layers: [{ type: "tilelayer", name: "Ground", width: 2, height: 1, data: [0, 1] }],
  };
  const hashes = [];
  for (const form of [(parsed) => parsed, JSON.stringify]) {
    const world = new World();
    (await loadLevel(form(map), { read: async () => form(tileset) })).addTo(world);
    assert.equal(world.figures().length, 1);
    hashes.push(world.hash());
  }
  assert.equal(hashes[0], hashes[1]);
  assert.ok((await loadScene({ bodies: [{ name: "crate" }] })).body("crate"));
  assert.throws(() => World.fromScene({ bodies: [{ angle: NaN }] }), /"angle" is NaN/);
  await assert.rejects(loadScene(new Response("{}")), /not a Response/);
});
