import assert from "node:assert/strict";
import { test } from "node:test";

import {
  allLayers,
  Body,
  box,
  CaromError,
  circle,
  pixels,
  polygon,
  Rollback,
  Scene,
  side,
  StageTimer,
  unspecified,
  verbs,
  World,
} from "carom";

const dt = 1 / 60;

function yard() {
  const world = new World();
  const floor = world.add({ type: "static", position: { x: 0, y: -1 }, tag: 1 }, { shape: box(100, 2) });
  const ball = world.add({ position: { x: 0, y: 5 }, tag: 2 ** 40 }, { shape: circle(0.5) });
  return { world, floor, ball };
}

function run(world, steps) {
  const events = [];
  for (let i = 0; i < steps; i++) {
    world.step(dt);
    events.push(...world.events());
  }
  return events;
}

test("a ball lands at the speed of its fall, and the event holds the very handles that add gave", () => {
  const { world, floor, ball } = yard();
  const event = run(world, 90).find((each) => each.type === "enter");
  const [own, other] = event.a.body === ball ? [event.a, event.b] : [event.b, event.a];
  assert.ok(own.body === ball && other.body === floor);
  assert.equal(own.bodyTag, 2 ** 40);
  assert.ok(Math.abs(event.speed - Math.sqrt(2 * 9.8 * 4.5)) < 0.2);
  assert.equal(event.joint, null);
});

test("a removed body keeps its handle in the exit event, though its slot is taken again", () => {
  const { world, ball } = yard();
  run(world, 90);
  ball.remove();
  const next = world.add({});
  assert.equal(next.index, ball.index);
  const exit = run(world, 1).find((each) => each.type === "exit");
  assert.ok([exit.a.body, exit.b.body].includes(ball));
  assert.ok(world.bodies().includes(next));
  assert.throws(() => ball.position(), CaromError);
});

test("mistakes name their place, and the world goes on", () => {
  const { world, ball, floor } = yard();
  const before = world.hash();
  const ball1 = { shape: circle(1) };
  for (const [call, message] of [
    [
      () => world.add({}, { ...ball1, restitusion: 1 }),
      'colliders: unknown key "restitusion"; did you mean "restitution"?',
    ],
    [() => world.add({ linear_damping: 1 }), 'body: unknown key "linear_damping"; did you mean "linearDamping"?'],
    [
      () => world.add({}, [ball1, { shape: { type: "circle", radius: "1" } }]),
      /^colliders\[1\].shape.radius: must be a number, not "1"/,
    ],
    [() => world.add({ type: "Static" }), /^body.type: must be one of "dynamic", "static"/],
    [() => world.add({ linearDamping: -1 }), /^linearDamping: /],
    [() => world.add({ tag: 0.5 }), /^body.tag: must be a whole number/],
    [() => world.add({ parent: floor.colliders()[0] }), "body.parent: must be a Body, not a Collider"],
    [() => ball.setPosition([1, 2]), "position: must be {x, y} with two numbers, not an Array"],
    [() => ball.setPosition({ x: 1 }), "position.y: must be a number, not undefined"],
    [() => ball.setPosition({ x: "1", y: 2 }), 'position.x: must be a number, not "1"'],
    [() => ball.setTag(2n ** 53n), /^tag: must be a whole number from 0 to 9007199254740991, not 9007199254740992/],
    [() => world.add({ tag: -1n }), /^body.tag: must be a whole number/],
    [() => new Body({ type: "static" }), /^a Body is not made with new: it comes from a World/],
    [() => new Scene({}), "a Scene is not made with new: it comes from Scene.fromText"],
    [() => new Rollback(world, { gameData: [0] }, () => {}), /gameData: must be a typed array or an ArrayBuffer/],
    [() => ball.setVelocity({ x: NaN, y: 0 }), /^velocity: /],
    [() => world.step(), "dt: must be a number, not undefined"],
    [() => world.restore(null), "snapshot: must be a Snapshot, not null"],
    [() => world.layer("a\0b"), /^name: must be a text without NUL/],
  ]) {
    assert.throws(call, { name: "CaromError", message });
  }
  assert.equal(world.hash(), before);
  const untouched = yard().world;
  run(world, 60);
  run(untouched, 60);
  assert.equal(world.hash(), untouched.hash());
});

test("definitions come back whole, and can be added again", () => {
  const world = new World(pixels);
  const ladders = world.layer("ladders");
  const points = [0, 1, 2].map((i) => ({ x: 30 * i, y: 30 * (i % 2) }));
  const tilemap = {
    type: "tilemap",
    cellSize: { x: 16, y: 16 },
    columns: 2,
    cells: new Uint16Array([0, 1]),
    tiles: [{ shapes: [{ shape: circle(4) }] }],
  };
  const body = world.add(
    { type: "arcade", arcade: { platformer: { ladders } } },
    { shape: polygon(points), mask: ~ladders, solidSides: side.top },
  );
  const map = world.add({ type: "static" }, { shape: tilemap });
  assert.equal(body.definition().arcade.platformer.ladders, ladders);
  assert.equal(body.definition().arcade.car, null);
  assert.equal(body.colliders()[0].definition().mask, allLayers ^ ladders);
  assert.deepEqual(map.colliders()[0].definition().shape.cells, [0, 1]);
  const copy = new World(world.definition());
  copy.layer("ladders");
  for (const each of world.bodies())
    copy.add(
      each.definition(),
      each.colliders().map((collider) => collider.definition()),
    );
  run(world, 5);
  run(copy, 5);
  assert.equal(copy.hash(), world.hash());
});

test("bulk reads agree with single ones, also after the memory has grown", () => {
  const world = new World({ gravity: { x: 0, y: 0 } });
  const first = world.add({ position: { x: 7, y: 8 }, angle: 0.5 });
  const early = world.poses();
  const bodies = Array.from({ length: 60000 }, (_, i) => world.add({ position: { x: i % 300, y: i / 300 } }));
  assert.deepEqual([...early], [7, 8, 0.5]);
  world.setVelocities([first], [60, 0, 0]);
  world.step(dt);
  const into = new Float32Array(200000);
  const poses = world.poses(null, 1, into);
  assert.equal(poses.buffer, into.buffer);
  assert.equal(poses.length, 3 * 60001);
  assert.equal(poses[3 * 60000 + 1], bodies.at(-1).position().y);
  assert.ok(Math.abs(poses[0] - 8) < 1e-5);
  assert.deepEqual([...world.velocities([first])], [60, 0, 0]);
  assert.equal(world.poses([]).length, 0);
  assert.throws(() => world.poses(null, 1, new Float32Array(3)), /into: must be a Float32Array of at least 180003/);
  world.free();
});

test("queries take filters, whose callbacks may read the world", () => {
  const { world, floor, ball } = yard();
  const [from, to] = [10, -10].map((y) => ({ x: 0, y }));
  assert.equal(world.castRay(from, to).body, ball);
  assert.equal(world.castRay(from, to, { accept: (party) => party.body.type() === "static" }).body, floor);
  assert.equal(world.castRay(from, to, { mask: 0n }), null);
  assert.deepEqual(
    world.castRayAll(from, to).map((hit) => hit.point.y),
    [5.5, 0],
  );
  assert.throws(() => world.castRay(from, to, { accept: () => ball.remove() }), CaromError);
  assert.throws(() => world.castRay(from, to, { accept: () => 1 }), /answer: must be true or false/);
});

test("a pre-solve callback changes its contact, and what it throws leaves step", () => {
  const { world, ball } = yard();
  world.setPreSolve((contact) => (contact.material.restitution = 1));
  const impact = run(world, 70).find((each) => each.type === "enter");
  assert.ok(impact && ball.velocity().y > 5);
  const own = new RangeError("mine");
  world.setPreSolve(() => {
    throw own;
  });
  assert.throws(
    () => run(world, 200),
    (error) => error === own,
  );
  world.setPreSolve(null);
  run(world, 400);
  assert.ok(Math.abs(ball.position().y - 0.5) < 0.01);
});

test("a freed world refuses calls, even if it was freed in its own callback", () => {
  const { world, ball } = yard();
  world.setPreSolve(() => world.free());
  assert.throws(() => run(world, 90), /this World has been freed/);
  assert.throws(() => ball.position(), /this World has been freed/);
  world.free();
});

test("figures say whose they are, and a timer names the stages", () => {
  const profiler = new StageTimer();
  const world = new World(undefined, { profiler, threads: 4 });
  const ball = world.add({}, { shape: circle(2) });
  assert.deepEqual(
    world.figures().map((each) => [each.type, each.owner.body === ball, each.radius]),
    [["circle", true, 2]],
  );
  world.step(dt);
  assert.ok(profiler.take().length > 1);
  assert.throws(() => profiler.free(), /a world still uses it/);
  assert.equal(world.statistics().lanes, 4);
});

test("the statistics say how many colliders were in thinned crowds", () => {
  const world = new World();
  for (let i = 0; i < 400; i++) world.add({}, { shape: circle(0.5) });
  assert.equal(world.statistics().crowded, 0);
  world.step(dt);
  assert.equal(world.statistics().crowded, 400);
});

test("verbs work on handles and on plain values", () => {
  const { ball } = yard();
  verbs.moveToward(ball, { x: 3, y: 9 }, 10);
  assert.deepEqual(ball.velocity(), { x: 6, y: 8 });
  const flight = { position: { x: 0, y: 0 }, velocity: { x: 2, y: 0 } };
  verbs.stepFlight(flight, 8, 0.5);
  assert.deepEqual(flight, { position: { x: 1, y: -2 }, velocity: { x: 2, y: -4 } });
});

test("a callback that recurses for ever, or is async, is an error that the world survives", () => {
  const { world, ball } = yard();
  const cast = (accept) => world.castRay({ x: 0, y: 9 }, { x: 0, y: -9 }, { accept });
  const again = () => cast(again) !== null;
  assert.throws(again, /nest at most 32 deep/);
  assert.throws(() => cast(async () => true), /cannot be async/);
  assert.equal(cast(() => true).body, ball);
});

test("the presets cannot be changed, and classes keep their names", () => {
  assert.throws(() => (pixels.gravity.y = 1), TypeError);
  assert.equal(yard().ball.constructor.name, "Body");
  assert.throws(() => new World().add({}, circle(1)), /a shape goes in \{ shape \}/);
});

test("a hinge without an anchor is at its body, and one at the origin has to say so", () => {
  const { world, ball } = yard();
  assert.deepEqual(world.addJoint({ b: ball }).definition().anchor, { x: 0, y: 5 });
  assert.deepEqual(world.addJoint({ b: ball, anchor: unspecified }).definition().anchor, { x: 0, y: 5 });
  assert.deepEqual(world.addJoint({ b: ball, anchor: { x: 0, y: 0 } }).definition().anchor, { x: 0, y: 0 });
});

test("setShape keeps the offset and the angle that it is not given", () => {
  const collider = yard().ball.add({ shape: box(1, 1), offset: { x: 2, y: 3 }, angle: 0.5 });
  const placing = () => [collider.offset(), collider.angle()];
  collider.setShape(box(2, 1));
  assert.equal(collider.shape().width, 2);
  assert.deepEqual(placing(), [{ x: 2, y: 3 }, 0.5]);
  collider.setShape(box(2, 1), { x: 0, y: 0 });
  assert.deepEqual(placing(), [{ x: 0, y: 0 }, 0.5]);
  collider.setShape(box(2, 1), undefined, 0);
  assert.deepEqual(placing(), [{ x: 0, y: 0 }, 0]);
});

test("a gear turns its second wheel by its ratio", () => {
  const world = new World();
  const [a, b] = [0, 3].map((x) => world.add({ position: { x, y: 0 } }, { shape: circle(1) }));
  world.addJoint({ b: a, motor: { speed: 2 } });
  world.addJoint({ b });
  assert.equal(world.addJoint({ type: "gear", a, b, ratio: -0.25 }).ratio(), -0.25);
  run(world, 60);
  assert.ok(Math.abs(a.angle() - 2) < 0.01 && Math.abs(b.angle() + 0.5) < 0.01, `${a.angle()}, ${b.angle()}`);
});

test("a landing is one hit, unless it is slower than the world's hitSpeed", () => {
  const hits = (world) => run(world, 120).filter((each) => each.type === "hit");
  const { world, floor, ball } = yard();
  const [hit, ...others] = hits(world);
  assert.deepEqual(others, []);
  assert.ok([floor, ball].every((body) => body === hit.a.body || body === hit.b.body));
  assert.ok(Math.abs(hit.speed - Math.sqrt(2 * 9.8 * 4.5)) < 0.2, `${hit.speed}`);
  const deaf = yard().world;
  deaf.setHitSpeed(10);
  assert.deepEqual(hits(deaf), []);
});
