// Fluids, soft bodies and cables.
import assert from "node:assert/strict";
import { test } from "node:test";

import { box, World } from "carom";

const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 0.05, `${actual} is not ${expected}`);

test("water and jelly fall freely, a cable hangs, and their typed arrays and figures rewind", () => {
  const world = new World({ gravity: { x: 0, y: -10 } });
  const water = world.addFluid({ spacing: 0.1 });
  // More than fit into the first try at a list.
  const count = water.fill(box(4, 3), {});
  const jelly = world.addSoftBody({ shape: box(1, 1), position: { x: 9, y: 0 } });
  const cable = world.addCable({ head: { point: { x: -9, y: 0 } }, length: 2 });
  const [start, drops, nodes] = [world.snapshot(), water.positions(), jelly.nodes()];
  assert.deepEqual(drops, Float32Array.from(water.particles().flatMap(({ position }) => [position.x, position.y])));

  for (let step = 0; step < 30; step++) world.step(1 / 60);
  const buffer = new Float32Array(4000);
  assert.equal(water.positions(buffer).length, 2 * count);
  near(buffer[1] - drops[1], -1.25);
  near(jelly.nodes()[1] - nodes[1], -1.25);
  near(jelly.nodes()[3], -5);
  near(cable.links.at(-1).position().y, -1.9);
  const inked = (ink, type) => world.figures().filter((figure) => figure.ink === ink && figure.type === type).length;
  assert.equal(inked("water", "circle"), count);
  assert.equal(inked("softBody", "polygon"), jelly.mesh().triangles.length / 3);

  world.restore(start);
  assert.deepEqual([water.positions(), jelly.nodes()], [drops, nodes]);
});
