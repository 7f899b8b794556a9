// prettier-ignore
import {
  type Body, box, circle, type ColliderDef, type Joint, pixels, type Vec2,
  verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, block, brown, burst, clamp, demo, dt, gray, green, minus, moss,
  night, orange, plus, points, range, red, slate, slider, teal, times, vec,
  white,
} from "../kit/index.js";

const [SHELL, CRATE, BARREL] = [white, brown, red];
/** The hull and its shells pass through each other. */
const group = -1;
const ahead = (body: Body, length: number) =>
  verbs.rotated(vec(length, 0), body.angle());

export default demo({
  title: "Tank",
  summary:
    "A drive joint is the tracks, and a friction joint is the floor under each crate. Each hit event throws sparks, by its speed. The barrels explode.",
  buttons: {
    left: "Turn",
    right: "Turn",
    up: "Drive",
    down: "Reverse",
    action: "Fire",
  },
  pointer: "Aim, and click to fire",
  tuning: {
    speed: slider("Speed", 170, 50, 400, "px/s"),
    pull: slider("Tracks pull", 90, 20, 300, "N"),
    friction: slider("Floor friction", 4, 0.5, 12, "m/s²"),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, gravity: vec(0, 0) }, runtime);
    for (const y of [-40, 640]) block(world, 400, y, 1000, 110);
    for (const x of [-40, 840]) block(world, x, 300, 110, 800);
    block(world, 300, 150, 150, 30);
    block(world, 500, 450, 150, 30);

    const start = vec(120, 300);
    const hull = world.add(
      { position: start, mass: 10 },
      { shape: box(64, 46, 5), group, tag: teal },
    );
    const tracks = world.addJoint({ type: "drive", b: hull });
    const turret = world.add({ position: start, mass: 1, inertia: 200 });
    const ring = world.addJoint({ a: hull, b: turret });

    const floors = new Map<Body, Joint>();
    function put(position: Vec2, collider: ColliderDef) {
      const body = world.add({ position, mass: 1 }, collider);
      floors.set(
        body,
        world.addJoint({ type: "friction", b: body, maxForce: 0 }),
      );
      return body;
    }
    const crates = [
      ...points("330,300 150,470 186,480 148,434 120,90 156,90"),
      ...points(
        "560,264 560,300 560,336 596,264 596,336 632,264 632,300 632,336",
      ),
      ...points("520,90 556,90 538,126 690,500 726,500 726,464"),
    ].map((at) => put(at, { shape: box(34, 34, 3), tag: CRATE }));
    for (const at of points("596,300 190,440 590,124 686,460"))
      put(at, { shape: circle(15), tag: BARREL });

    const state = {
      hull,
      turret,
      crates,
      aim: null as Vec2 | null,
      marks: [] as Vec2[][],
      flashes: [] as { at: Vec2; radius: number; time: number }[],
      ordered: false,
      firedAt: -1,
      hits: 0,
      barrels: 4,
    };

    function flash(at: Vec2, radius: number, tag: number) {
      state.flashes.push({ at, radius, time: world.time() });
      const sparks = { speed: 90 + 5 * radius, lifetime: 0.4, endScale: 0.2 };
      burst(world, at, Math.round(radius), {
        ...sparks,
        seed: state.hits,
        tag,
      });
    }

    function fire() {
      const position = plus(turret.position(), ahead(turret, 18));
      const shell = world.add(
        { position, velocity: ahead(turret, 900), mass: 0.4, ccd: true },
        { shape: circle(4), friction: 0, group, tag: SHELL },
      );
      hull.applyImpulse(times(shell.velocity(), -shell.mass()));
      state.firedAt = world.time();
      state.ordered = false;
    }

    return {
      world,
      state,
      tune() {
        // A newton is 100 kg px/s².
        tracks.setMaxForce(100 * tuning.pull);
        tracks.setMaxTorque(100 * tuning.pull * 20);
        for (const floor of floors.values()) {
          if (!floor.exists()) continue;
          floor.setMaxForce(100 * tuning.friction);
          floor.setMaxTorque(100 * tuning.friction * 13);
        }
      },
      step({ held, pressed, stick, pointer }) {
        tracks.setVelocity(ahead(hull, -stick.y * tuning.speed));
        tracks.setAngularVelocity(2.2 * stick.x);

        // The turret looks ahead until the pointer gives it an aim.
        if (pointer.moved || pointer.pressed)
          state.aim = vec(pointer.x, pointer.y);
        const toAim = state.aim
          ? minus(state.aim, turret.position())
          : ahead(hull, 1);
        const error = verbs.angleOf(verbs.rotated(toAim, -turret.angle()));
        ring.setMotor({ speed: clamp(20 * error, -9, 9), maxForce: 40000 });
        // A click's shot waits for the turret to come round.
        state.ordered ||= pointer.pressed;
        const isAimed =
          (state.ordered || pointer.down) && Math.abs(error) < 0.03;
        const isLoaded = world.time() > state.firedAt + 0.35;
        if (isLoaded && (isAimed || held.action || pressed.action)) fire();
        world.step(dt);

        for (const { a, b, point, speed } of world.eventsOf("hit")) {
          state.hits++;
          flash(point, Math.min(speed / 30, 26), amber);
          for (const { body, colliderTag } of [a, b]) {
            if (!body?.exists()) continue;
            if (colliderTag === SHELL) body.remove();
            if (colliderTag !== BARREL || speed < 350) continue;
            const center = body.position();
            body.remove();
            world.explode({ center, radius: 130, impulsePerLength: 14 });
            flash(center, 90, orange);
            state.barrels--;
          }
        }

        state.flashes = state.flashes.filter(
          ({ time }) => world.time() < time + 0.25,
        );
        const mark = points("-26,-21 -26,21").map((at) => hull.toWorld(at));
        const isNew = (at: Vec2, i: number) =>
          verbs.length(minus(at, state.marks.at(-1)?.[i] ?? vec(0, 0))) > 9;
        if (mark.some(isNew)) state.marks = [...state.marks.slice(-120), mark];
      },
      draw(pen) {
        pen.box(vec(400, 300), 800, 600, moss, { alpha: 0.55 });
        state.marks.forEach((mark, i) => {
          const alpha = (0.4 * (i + 121 - state.marks.length)) / 121;
          for (const at of mark) pen.circle(at, 4, night, alpha);
        });
        pen.world(world);
        for (const body of floors.keys()) {
          if (!body.exists()) continue;
          pen.on(body, () => {
            const style = { alpha: 0.35, width: 2.5 };
            if (!crates.includes(body)) pen.ring(vec(0, 0), 9, amber);
            else
              pen.line(
                points("-11,-11 11,-11 11,11 -11,11 -11,-11 11,11"),
                night,
                style,
              );
          });
        }
        pen.on(hull, () => {
          for (const y of [-19, 19]) {
            pen.box(vec(0, y), 68, 12, slate, { radius: 4 });
            for (const i of range(7)) pen.box(vec(9 * i - 27, y), 2, 10, gray);
          }
          for (const y of [-8, 8]) pen.circle(vec(28, y), 2.5, amber);
        });
        pen.on(turret, () => {
          const kick = Math.max(0, 1 - 6 * (world.time() - state.firedAt));
          pen.box(vec(26 - 8 * kick, 0), 40, 7, white, { radius: 2 });
          if (kick > 0.5) pen.polygon(points("40,0 50,-8 74,0 50,8"), amber);
          pen.circle(vec(0, 0), 16, night, 0.5);
          pen.circle(vec(0, 0), 14, green);
          pen.circle(vec(-3, 0), 6, moss);
        });
        for (const { at, radius, time } of state.flashes) {
          const age = (world.time() - time) / 0.25;
          pen.circle(at, radius * (0.5 + age), orange, 0.5 * (1 - age));
          pen.circle(at, radius * 0.6 * (1 - age), white, 0.9);
        }
        if (state.aim) pen.ring(state.aim, 9, white, { alpha: 0.5 });
      },
      status: () => ({ Hits: state.hits, Barrels: state.barrels }),
    };
  },
});
