// Results that are written into the caller's own objects.
import assert from "node:assert/strict";
import { test } from "node:test";

import { box, circle, World } from "carom";

function rain(count) {
  const world = new World({ gravity: { x: 0, y: -10 } });
  const floor = world.add({ type: "static", position: { x: 0, y: -1 } }, { shape: box(2000, 1) });
  const drop = (_, i) => world.add({ position: { x: i, y: i % 3 } }, { shape: circle(0.25), restitution: 0.5 });
  return { world, floor, balls: Array.from({ length: count }, drop) };
}

test("an object that is given is filled at every depth, and keeps its other keys", () => {
  const { world, balls } = rain(3);
  const sprite = { x: 9, y: 9, name: "ball" };
  assert.equal(balls[2].position(sprite), sprite);
  assert.deepEqual(sprite, { x: 2, y: 2, name: "ball" });

  const hit = {};
  const ray = (x, into) => world.castRay({ x, y: 9 }, { x, y: -9 }, undefined, into);
  const { point } = ray(0, hit);
  assert.equal(ray(1, hit).point, point);
  assert.deepEqual(hit, ray(1));
  assert.equal(ray(5000, hit), null);
});

test("a list that is given holds what a new one would, in objects that are used again", () => {
  const { world } = rain(300);
  const [events, objects, lengths] = [[], new Set(), []];
  for (let step = 0; step < 120; step++) {
    world.step(1 / 60);
    assert.equal(world.events(events), events);
    assert.deepEqual(events, world.events());
    for (const event of events) objects.add(event);
    lengths.push(events.length);
  }
  assert.ok(lengths.filter((length) => length > 100).length > 2 && lengths.includes(0));
  assert.equal(objects.size, Math.max(...lengths));
});

test("rows give the same view of a buffer each time", () => {
  const { world, balls } = rain(4);
  const buffer = new Float32Array(30);
  assert.equal(world.poses(balls, 1, buffer), world.poses(balls, 1, buffer));
  assert.deepEqual(world.poses(balls.slice(1), 1, buffer), world.poses(balls.slice(1)));
});

test("what cannot be filled is refused before the call is made", () => {
  const { world, balls } = rain(1);
  assert.throws(() => balls[0].moveAndSlide({ x: 1, y: 0 }, undefined, "slide"), { argument: "into" });
  assert.equal(balls[0].position().x, 0);
  assert.throws(() => world.events({}), { argument: "into" });
});

test("a method may be given to map", () => {
  const ball = rain(2).balls[1];
  assert.deepEqual([{ x: 1, y: 0 }].map(ball.toWorld, ball), [{ x: 2, y: 1 }]);
});

test("figures leaves out what its filter does not see, tile by tile", () => {
  const { world, floor, balls } = rain(2);
  const tiles = [{}, { trigger: true }];
  const map = world.add({ type: "static" }, { shape: { type: "tilemap", columns: 3, cells: [1, 1, 2], tiles } });
  floor.colliders()[0].setLayers(world.layer("scenery"), 0n);
  const owners = (filter) => world.figures({ filter }).map(({ owner }) => owner.cell?.column ?? owner.body);
  assert.deepEqual(owners(), [floor, ...balls, 0, 1, 2]);
  assert.deepEqual(owners({ mask: world.layer("scenery") }), [floor]);
  assert.deepEqual(owners({ ignore: floor }), [...balls, 0, 1]);
  assert.deepEqual(owners({ triggers: true, accept: ({ body, cell }) => body === map && cell.column > 0 }), [1, 2]);
});
