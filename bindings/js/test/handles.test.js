import assert from "node:assert/strict";
import { test } from "node:test";

import { circle, load, Predictor, Rollback, Scene, verbs, World } from "carom";

const idOf = ({ index, generation }) => ({ index, generation });
const makers = {
  body: (world) => world.add({}),
  collider: (world, post) => post.add({ shape: circle(1) }),
  joint: (world, post) => world.addJoint({ b: post }),
  timer: (world) => world.addTimer({}),
  emitter: (world) => world.addEmitter({}),
};

test("a handle from a cancelled future does not act on the thing that gets its id", () => {
  for (const [kind, make] of Object.entries(makers)) {
    const world = new World();
    const post = world.add({}, { shape: circle(1) });
    const before = world.snapshot();
    const bullet = make(world, post);
    const withBullet = world.snapshot();
    world.restore(before);
    const boss = make(world, post);
    assert.deepEqual(idOf(boss), idOf(bullet));
    assert.notEqual(boss, bullet);
    assert.throws(() => bullet.remove(), /stale handle/);
    assert.throws(() => world[kind](bullet), /id: stale handle/);
    assert.deepEqual([bullet.exists(), boss.exists(), post.exists()], [false, true, true]);
    assert.equal(world[kind](idOf(bullet)), boss);

    world.restore(withBullet);
    assert.deepEqual([bullet.exists(), boss.exists()], [true, false]);
    assert.equal(world[kind](idOf(boss)), bullet);
  }
});

test("a frame that is simulated again makes new handles, and the old are refused wherever they are passed", () => {
  const world = new World();
  const made = [];
  const rollback = new Rollback(world, { players: 1 }, () => made.push(world.add({})));
  rollback.advance();
  rollback.setInput(0, 0, 1);
  rollback.correct();
  const [bullet, boss] = made;
  assert.throws(() => world.poses([boss, bullet]), /bodies\[1\]: stale handle/);
  assert.throws(() => world.add({ parent: bullet }), /parent: stale handle/);
  assert.throws(() => verbs.stop(bullet), /stale handle/);
  const fork = world.fork();
  assert.throws(() => fork.body(bullet), /stale handle/);
  const twin = fork.body(boss);
  fork.restore(fork.snapshot());
  assert.ok(twin.exists());
});

test("a removed body keeps its handle after its slot has been taken again", () => {
  const world = new World();
  world.restore(world.snapshot());
  const first = world.add({});
  first.remove();
  assert.equal(world.add({}).index, first.index);
  assert.equal(world.body(idOf(first)), first);
});

test("a handle is refused by an unrelated world, until that has restored something", () => {
  const [world, other] = [new World(), new World()];
  const [ball, stranger] = [world.add({}), other.add({})];
  assert.throws(() => other.body(ball), /id: this Body belongs to an unrelated world/);
  assert.throws(() => other.add({ parent: ball }), /parent: this Body belongs to an unrelated world/);
  assert.throws(() => new Predictor().predictIf(other, () => ball, 1, 0.1), /unrelated world/);
  assert.equal(other.body(idOf(ball)), stranger);
  assert.equal(world.body(world.fork().fork().body(ball)), ball);
  other.restore(load(world.save()));
  assert.ok(other.body(ball).exists() && other.fork().body(ball).exists());
});

test("a scene that resumes cancels its handles too", () => {
  const scene = Scene.fromText("{}");
  const saved = scene.save();
  const bullet = scene.world().add({});
  scene.resume(saved);
  assert.deepEqual(idOf(scene.world().add({})), idOf(bullet));
  assert.equal(bullet.exists(), false);
});
