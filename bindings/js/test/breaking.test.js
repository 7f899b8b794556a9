import assert from "node:assert/strict";
import { test } from "node:test";

import { box, regionFromBitmap, regionFromHeights, ShapeWatcher, World } from "carom";

const near = (found, expected) => assert.ok(Math.abs(found - expected) < 0.01, `${found} is not ${expected}`);

test("a carve leaves a hole that a watcher reports, and a restore mends it", () => {
  const world = new World();
  const shape = { type: "region", ...regionFromHeights([0, 0, 0], 5, -4) };
  const ground = world.add({ type: "static" }, { shape, breakable: {} });
  const surface = () => world.castRay({ x: 5, y: 3 }, { x: 5, y: -9 }).point.y;
  const watcher = new ShapeWatcher();
  assert.equal(watcher.update(world)[0].whole, true);
  const before = world.snapshot();

  near(world.carve(box(2, 2), { position: { x: 5, y: 0 } }).area, 2);
  near(surface(), -1);
  const changes = watcher.update(world);
  assert.ok(changes.every(({ body, whole }) => body === ground && !whole));
  assert.ok(changes.some(({ area }) => area.min.x <= 4) && changes.some(({ area }) => area.max.x >= 6));
  assert.deepEqual(watcher.update(world), []);

  world.restore(before);
  near(surface(), 0);
});

test("a slice shares out the mass, and the next step reports the piece", () => {
  const world = new World();
  const shape = { type: "region", ...regionFromBitmap({ width: 4, pixels: new Uint8Array(8).fill(255) }) };
  const plank = world.add({ mass: 8 }, { shape, breakable: {} });
  const { pieces } = world.slice({ x: 2, y: -9 }, { x: 2, y: 9 });
  assert.equal(pieces.length, 1);
  near(plank.mass(), 4);
  near(pieces[0].mass(), 4);
  world.step(1 / 60);
  assert.equal(world.events().filter(({ type }) => type === "split").length, 1);
});
