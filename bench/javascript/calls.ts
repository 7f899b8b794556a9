// Times the common calls beside Rapier's, and weighs their garbage. Run by `make bench-js-calls`.
import { getHeapStatistics } from "node:v8";

import Rapier from "@dimforge/rapier2d-compat";
import { box, circle, Clock, type Event, World } from "carom";

/** Makes its call once for each body. Each has a loop of its own, as it would in a game. */
type Sweep = () => void;

const count = 1000;
const timedRounds = 1000;
const weighedRounds = 9;
const each = <T>(make: (x: number, y: number) => T): T[] =>
  Array.from({ length: count }, (_, i) => make(2 * (i % 50), 2 * Math.floor(i / 50)));
const places = each((x, y) => ({ x: x + 0.125, y: y + 0.125 }));
const starts = places.map(({ x, y }) => ({ x, y: y - 1 }));
const push = { x: 0.001, y: 0.002 };
const angle = 0.7;
const nowhere = { x: 0, y: 0 };
const vector = { x: 0.5, y: 0.5 };
/** What is read goes here, so that the compiler cannot drop the read. */
const sink = new Float32Array(3 * count);

function caromSweeps(): Record<string, Sweep> {
  const world = new World({ up: "positiveY", gravity: nowhere });
  const bodies = places.map((position) => world.add({ position, angle, velocity: push }, { shape: circle(0.5) }));
  const joints = bodies.map((b) => world.addJoint({ type: "revolute", b, motor: { maxForce: 10 } }));
  world.step(1 / 60);
  const motor = { speed: 1.5 };
  const hit = {};
  return {
    "position()": () => {
      for (const body of bodies) sink[0] = body.position().x;
    },
    "position(into)": () => {
      for (const body of bodies) sink[0] = body.position(vector).x;
    },
    "angle()": () => {
      for (const body of bodies) sink[0] = body.angle();
    },
    "velocity(into)": () => {
      for (const body of bodies) sink[0] = body.velocity(vector).x;
    },
    setVelocity: () => {
      for (const body of bodies) body.setVelocity(push);
    },
    applyForce: () => {
      for (const body of bodies) body.applyForce(push);
    },
    applyImpulse: () => {
      for (const body of bodies) body.applyImpulse(push);
    },
    setMotor: () => {
      for (const joint of joints) joint.setMotor(motor);
    },
    castRay: () => {
      for (let i = 0; i < count; i++) world.castRay(starts[i] ?? nowhere, places[i] ?? nowhere, undefined, hit);
    },
    "poses, a body": () => void world.poses(bodies, 1, sink),
  };
}

function rapierSweeps(): Record<string, Sweep> {
  const world = new Rapier.World(nowhere);
  const ground = world.createRigidBody(Rapier.RigidBodyDesc.fixed());
  const bodies = places.map(({ x, y }) => {
    const description = Rapier.RigidBodyDesc.dynamic().setTranslation(x, y).setRotation(angle);
    const body = world.createRigidBody(description.setLinvel(push.x, push.y));
    world.createCollider(Rapier.ColliderDesc.ball(0.5), body);
    return body;
  });
  const joints = bodies
    .map((body) => {
      const hinge = Rapier.JointData.revolute(body.translation(), nowhere);
      return world.createImpulseJoint(hinge, ground, body, true);
    })
    .filter((joint) => joint instanceof Rapier.RevoluteImpulseJoint);
  world.step();
  const rays = starts.map((start) => new Rapier.Ray(start, { x: 0, y: 1 }));
  const hit = world.castRayAndGetNormal(new Rapier.Ray(nowhere, vector), 1, true) ?? undefined;
  const no = undefined;
  return {
    "position()": () => {
      for (const body of bodies) sink[0] = body.translation().x;
    },
    "position(into)": () => {
      for (const body of bodies) sink[0] = body.translation(vector).x;
    },
    "angle()": () => {
      for (const body of bodies) sink[0] = body.rotation();
    },
    "velocity(into)": () => {
      for (const body of bodies) sink[0] = body.linvel(vector).x;
    },
    setVelocity: () => {
      for (const body of bodies) body.setLinvel(push, true);
    },
    applyForce: () => {
      for (const body of bodies) body.addForce(push, true);
    },
    applyImpulse: () => {
      for (const body of bodies) body.applyImpulse(push, true);
    },
    setMotor: () => {
      for (const joint of joints) joint.configureMotorVelocity(1.5, 10);
    },
    castRay: () => {
      const { broadPhase, narrowPhase, bodies, colliders } = world;
      for (const ray of rays) {
        broadPhase.castRayAndGetNormal(narrowPhase, bodies, colliders, ray, 1, true, no, no, no, no, no, hit);
      }
    },
    "poses, a body": () => {
      let at = 0;
      for (const body of bodies) {
        body.translation(vector);
        sink[at++] = vector.x;
        sink[at++] = vector.y;
        sink[at++] = body.rotation();
      }
    },
  };
}

/** A frame of a platformer among bouncing balls: input, a step, events, a ray and every pose. */
function caromFrame(): Sweep {
  const world = new World({ up: "positiveY" });
  world.add({ type: "static", position: { x: 50, y: -1.5 } }, { shape: box(200, 1) });
  const balls = places.slice(0, 50).map((position) => world.add({ position }, { shape: circle(0.5), restitution: 1 }));
  const hero = world.add(
    { type: "arcade", position: { x: -9, y: 0 }, arcade: { platformer: {} } },
    { shape: box(1, 1) },
  );
  const clock = new Clock();
  const [input, status, hit, events] = [{ move: 0, jump: false }, {}, {}, [] as Event[]];
  const [below, filter] = [{ x: -9, y: -9 }, { ignore: hero }];
  const control = (): void => hero.control(input);
  return () => {
    input.jump = hero.arcadeStatus(status).grounded;
    clock.advance(world, 1 / 60, control);
    sink[0] = clock.events(events).length;
    world.castRay(hero.position(vector), below, filter, hit);
    world.poses(balls, clock.fraction(), sink);
  };
}

/** In nanoseconds. A sweep is so short that, of many, some are never interrupted even on a busy machine. */
function time(sweep: Sweep): number {
  const start = performance.now();
  sweep();
  return 1e6 * (performance.now() - start);
}

function growth(sweep: Sweep, sweeps: number): number {
  const before = getHeapStatistics().used_heap_size;
  for (let i = 0; i < sweeps; i++) sweep();
  return getHeapStatistics().used_heap_size - before;
}

/** In bytes for one sweep. The median leaves out the rounds in which the collector ran. */
function garbage(sweep: Sweep, sweeps: number): number {
  const growths = Array.from({ length: weighedRounds }, () => growth(sweep, sweeps) - growth(sweep, 0)).sort(
    (a, b) => a - b,
  );
  return Math.max(growths[weighedRounds >> 1] ?? NaN, 0) / sweeps;
}

await Rapier.init();
const engines = [caromSweeps(), rapierSweeps()];
const frame = caromFrame();
// First of all, so that the calls are timed after the package has seen a game's variety.
for (let i = 0; i < 20_000; i++) frame();
const row = (name: string, ...cells: string[]): void =>
  console.log(name.padEnd(16) + cells.map((cell) => cell.padStart(14)).join(""));

row("call", "Carom ns", "Rapier ns", "speed-up", "Carom bytes", "Rapier bytes");
for (const name of Object.keys(engines[0] ?? {})) {
  const sweeps = engines.flatMap((engine) => engine[name] ?? []);
  const times = Array.from({ length: timedRounds }, () => sweeps.map(time));
  const [own = NaN, peer = NaN] = sweeps.map((_, i) => Math.min(...times.map((round) => round[i] ?? NaN)) / count);
  const bytes = sweeps.map((sweep) => (garbage(sweep, 2) / count).toFixed(0));
  row(name, own.toFixed(1), peer.toFixed(1), `${(peer / own).toFixed(2)}x`, ...bytes);
}
console.log(`A whole frame of Carom's makes ${garbage(frame, 1000).toFixed(0)} bytes of garbage.`);
