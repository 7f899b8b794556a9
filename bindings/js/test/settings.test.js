// A setter changes only what it names.
import assert from "node:assert/strict";
import { test } from "node:test";

import { box, circle, load, World } from "carom";

import { read } from "./project.js";

function workshop() {
  const world = new World();
  const crate = world.add({ position: { x: 2, y: 0 } }, { shape: box(1, 1), friction: 0.25, restitution: 0.5 });
  const arcade = { maxFallSpeed: 7, character: { snap: 0.25 }, platformer: { runSpeed: 3, jumpHeight: 2 } };
  const hero = world.add({ type: "arcade", position: { x: 9, y: 0 }, arcade }, { shape: box(1, 1) });
  const pond = world.add({ type: "static" }, { shape: circle(1), zone: { density: 900, drag: 2 } }).colliders()[0];
  const wheel = world.add({ position: { x: 20, y: 0 } }, { shape: circle(1) });
  const hinge = world.addJoint({
    b: wheel,
    motor: { speed: 2, maxForce: 50 },
    limits: { low: -1, high: 1 },
    spring: { hertz: 2, dampingRatio: 0.5 },
  });
  const head = { point: { x: 0, y: 3 } };
  const rope = world.addRope({
    head,
    tail: { body: crate, point: { x: 0, y: 0.5 } },
    maxLength: 4,
    tag: 2n ** 53n - 1n,
  });
  const emitter = world.addEmitter({ body: crate, rate: 30, lifetime: 2, seed: 5 });
  for (let step = 0; step < 10; step++) world.step(1 / 60);
  return { world, crate, collider: crate.colliders()[0], hero, pond, hinge, rope, emitter };
}

const changes = [
  ["rope", "definition", { iterations: 10 }],
  ["emitter", "definition", { rate: 5 }],
  ["hero", "arcade", { thrust: 1 }],
  ["hinge", "motor", { speed: -1 }],
  ["hinge", "limits", { high: 0.5 }],
  ["hinge", "spring", { hertz: 4 }],
  ["collider", "material", { friction: 0.75 }],
  ["pond", "zone", { drag: 1 }],
];

for (const [thing, getter, change] of changes) {
  const setter = `set${getter[0].toUpperCase()}${getter.slice(1)}`;

  test(`${setter} of the ${thing} keeps every other key`, () => {
    const handle = workshop()[thing];
    const before = handle[getter]();
    handle[setter](change);
    assert.notDeepEqual(handle[getter](), before);
    assert.deepEqual(handle[getter](), { ...before, ...change });
  });

  test(`${setter} of the ${thing} with no key, or with a wrong one, leaves the world on its course`, () => {
    const [plain, touched] = [workshop(), workshop()];
    touched[thing][setter]({});
    assert.throws(() => touched[thing][setter]({ ...change, wrong: 1 }), /unknown key "wrong"/);
    for (const { world } of [plain, touched]) for (let step = 0; step < 30; step++) world.step(1 / 60);
    assert.equal(touched.world.hash(), plain.world.hash());
  });
}

test("settings within settings are kept too, null removes them, and new ones start from their defaults", () => {
  const { world, hero, hinge } = workshop();
  const before = hero.arcade();
  hero.setArcade({
    // An accessor may call the engine while the settings are being read.
    get character() {
      return { stepHeight: world.figures().length / 1024 };
    },
    platformer: { runSpeed: 5, jumpHeight: undefined },
  });
  assert.deepEqual(hero.arcade().platformer, { ...before.platformer, runSpeed: 5 });
  assert.equal(hero.arcade().character.snap, 0.25);
  hero.setArcade({ platformer: null, maxFallSpeed: null });
  assert.deepEqual([hero.arcade().platformer, hero.arcade().maxFallSpeed], [null, null]);

  hinge.setMotor(null);
  assert.equal(hinge.motor(), null);
  hinge.setMotor({ speed: 1 });
  assert.ok(hinge.motor().maxForce > 50);
});

test("a rope's end stays tied until it is let go, and is tied again by naming a body", () => {
  const { crate, rope } = workshop();
  const tail = () => [rope.definition().tail.body, rope.definition().tail.loose];
  rope.setDefinition({ tail: { point: { x: 0.5, y: 0 } } });
  assert.deepEqual(tail(), [crate, false]);
  rope.setDefinition({ tail: { loose: true, point: { x: 0, y: 0 } } });
  assert.equal(tail()[1], true);
  rope.setDefinition({ tail: { body: crate } });
  assert.deepEqual(tail(), [crate, false]);
});

test("a tag from another language's save keeps the bits that a number cannot hold", () => {
  const world = new World();
  // One rope, with the tag 2^63 + 1.
  world.restore(load(read("bindings/js/test/large_tag.save")));
  const [[rope], before] = [world.ropes(), world.hash()];
  assert.equal(rope.definition().tag, 2 ** 63);
  rope.setDefinition({});
  assert.equal(world.hash(), before);
});

test("the getters and methods of a class are settings too, and its other members are not", () => {
  const { world, hinge, crate } = workshop();
  class Heavy {
    #tons = 9;
    angle = 0.5;
    get mass() {
      return 1000 * this.#tons;
    }
    get label() {
      return "heavy";
    }
  }
  const body = world.add(new Heavy());
  assert.deepEqual([body.mass(), body.angle()], [9000, 0.5]);
  class Reverse {
    get speed() {
      return -2;
    }
  }
  hinge.setMotor(new Reverse());
  assert.deepEqual(hinge.motor(), { speed: -2, maxForce: 50 });
  class AllButTheCrate {
    #crate = crate;
    accept({ body }) {
      return body !== this.#crate;
    }
  }
  const found = (filter) => world.overlapPoint(crate.position(), filter).length;
  assert.deepEqual([found({}), found(new AllButTheCrate())], [1, 0]);
});

test("an end that is tied anew keeps nothing of where it was", () => {
  const { world, crate, rope } = workshop();
  const post = world.add({ type: "static", position: { x: 0, y: 3 } });
  rope.setDefinition({ tail: { body: crate } });
  assert.deepEqual(rope.definition().tail.point, { x: 0, y: 0.5 });
  rope.setDefinition({ tail: { loose: true, held: true } });
  rope.setDefinition({ head: { body: post }, tail: { point: { x: 1, y: 3 } } });
  world.step(1 / 60);
  const ends = [0, -1].map((i) => rope.nodes().at(i).position);
  assert.deepEqual(ends, [post.position(), { x: 1, y: 3 }]);
  assert.equal(rope.definition().tail.held, true);
});

test("undefined is refused where null would remove", () => {
  const { world, hinge, pond } = workshop();
  const before = world.hash();
  for (const call of [() => hinge.setMotor(), () => hinge.setLimits(undefined), () => pond.setZone(undefined)]) {
    assert.throws(call, /must be an object, not undefined/);
  }
  assert.equal(world.hash(), before);
});
