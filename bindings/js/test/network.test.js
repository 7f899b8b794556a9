import assert from "node:assert/strict";
import { test } from "node:test";

import { box, circle, Predictor, Recorder, Replay, Rollback, Session, SyncTest, World } from "carom";

const dt = 1 / 60;

function table() {
  const world = new World();
  world.add({ type: "static", position: { x: 0, y: -1 } }, { shape: box(100, 2) });
  const ball = world.add({ position: { x: 0, y: 2 } }, { shape: circle(0.5), restitution: 0.5 });
  return { world, ball };
}

/** A peer whose game has a total in an array, and a log that grows. */
function peerOf(peer, settings = {}) {
  const game = { ...table(), total: new Int32Array(1), log: [], inbox: [], notices: [], events: [] };
  const definition = { match: 5, peer, inputWords: 2, checkInterval: 10, gameData: game.total, ...settings };
  game.session = new Session(game.world, definition, (frame, [a, b, c, d]) => {
    game.total[0] += a + b + c + d;
    if (a > c) game.log.push(frame);
    game.ball.applyForce({ x: a - c + (game.total[0] % 3), y: b - d });
    game.world.step(dt);
  });
  game.session.keepGame(
    () => JSON.stringify(game.log),
    (bytes) => (game.log = JSON.parse(new TextDecoder().decode(bytes))),
  );
  return game;
}

/** Packets take four ticks. Peer 1 is switched on at the tick `arrival`. */
function play(peers, frames, arrival = 0) {
  for (let tick = 0; tick < 3 * frames; tick++) {
    for (const [me, { session, inbox, notices, events }] of peers.entries()) {
      if (me === 1 && tick < arrival) continue;
      while (inbox[0]?.due <= tick) session.receive(1 - me, inbox.shift().bytes);
      session.setWideInput(me, [(tick >> (2 + me)) % 4, tick % 2]);
      session.advance(frames);
      for (const { peer, bytes } of session.packets()) peers[peer].inbox.push({ due: tick + 4, bytes });
      notices.push(...session.notices().map((notice) => notice.type));
      events.push(...session.newEvents());
    }
  }
}

function assertAgree([host, guest], frames) {
  const outcome = ({ session, world, total, log }) => [session.confirmed(), world.hash(), total[0], log];
  assert.deepEqual(outcome(guest), outcome(host));
  assert.equal(host.session.confirmed(), frames);
  assert.ok(host.total[0] > 0 && host.log.length > 0 && !host.notices.includes("desync"));
}

test("two sessions end with one hash and one game, which a recording in pieces has too", () => {
  const peers = [peerOf(0), peerOf(1)];
  const [{ session, world, ball, events }, guest] = peers;
  const recorder = Recorder.ofSession(session);
  const pieces = [];
  recorder.flush((piece) => pieces.push(piece));
  play(peers, 80);
  assertAgree(peers, 80);
  assert.ok(events.some((event) => [event.a.body, event.b.body].includes(ball)));
  assert.deepEqual(session.smoothedPose(ball), ball.pose());
  assert.throws(() => session.smoothedPose(guest.ball), /unrelated world/);

  assert.throws(() => recorder.flush(() => assert.fail("the disk is full")), /the disk is full/);
  recorder.flush((piece) => pieces.push(piece));
  const replay = new Replay(Buffer.concat(pieces));
  replay.seek(80);
  assert.equal(replay.world().hash(), world.hash());
  world.free();
  assert.throws(() => session.advance(), /this Session has been freed/);
});

test("a latecomer's game data becomes the host's, even before it has simulated a frame", () => {
  for (const arrival of [40, 120]) {
    const peers = [0, 1].map((peer) => peerOf(peer, { latecomers: [1] }));
    play(peers, 80, arrival);
    assertAgree(peers, 80);
  }
});

test("game data that is written before the first tick is part of the starting state", () => {
  const peers = [peerOf(0), peerOf(1)];
  peers[1].total[0] = 9;
  play(peers, 10);
  assert.equal(peers[1].session.state(), "refused");
});

test("a sync test rewinds the game's data, and finds what is not in it", () => {
  for (const isKept of [true, false]) {
    const { world, ball } = table();
    const fuel = new Int32Array([50]);
    const sync = new SyncTest(world, { players: 1, window: 4, gameData: isKept ? fuel : undefined }, (_, [input]) => {
      ball.setMass((fuel[0] -= input));
      world.step(dt);
    });
    for (let frame = 0; frame < 6; frame++) assert.equal(sync.advance([1]), isKept);
    if (isKept) assert.equal(fuel[0], 44);
    else assert.match(sync.report(), /Frame 0 came out differently/);
  }
});

test("a rollback is recorded once its frames are final, and draws a correction smoothly", () => {
  const { world, ball } = table();
  const rollback = new Rollback(world, { players: 1, inputWords: 2, smoothing: 6 }, (_, [x, y]) => {
    ball.setVelocity({ x, y });
    world.step(dt);
  });
  const recorder = Recorder.ofRollback(rollback);
  for (let frame = 0; frame < 5; frame++) rollback.advance();
  for (let frame = 0; frame < 5; frame++) rollback.setWideInput(0, frame, [6, 0]);
  rollback.correct();
  assert.ok(ball.position().x > 0.4 && Math.abs(rollback.smoothedPose(ball).position.x) < 1e-5);
  const replay = new Replay(recorder.bytes());
  replay.seek(replay.length());
  assert.deepEqual([replay.length(), replay.world().hash()], [5, world.hash()]);
});

test("an aiming line is the same for a body and for its definition", () => {
  const { world, ball } = table();
  const predictor = new Predictor();
  const { path, hits } = predictor.aim(world, ball, 50, dt);
  assert.equal(hits[0].a.body, ball);
  ball.remove();
  const again = predictor.aimNew(world, { position: { x: 0, y: 2 } }, { shape: circle(0.5), restitution: 0.5 }, 50, dt);
  assert.deepEqual(again.path, path);
  assert.equal(again.hits[0].a.body, null);
});
