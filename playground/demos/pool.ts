import { type Body, circle, pixels, type Vec2, verbs, World } from "carom";
// prettier-ignore
import {
  amber, block, brown, clamp, demo, dt, minus, moss, night, place,
  plus, points, rainbow, range, setMaterial, slider, unseen, vec,
  white,
} from "../kit/index.js";

const POCKET = unseen;
const pockets = points("62,132 400,124 738,132 62,468 400,476 738,468");
const head = vec(230, 300);

const isStill = (table: World, balls: Body[]) =>
  table
    .velocities(balls.filter((ball) => ball.enabled()))
    .every((v) => v === 0);

/** One step of the rules, for the real table and for its copies. */
function roll(table: World) {
  // A hard shot would go a ball's width in a whole step.
  for (const half of [dt / 2, dt / 2]) {
    table.step(half);
    for (const { a, b } of table.eventsOf("enter")) {
      if (a.colliderTag === POCKET) b.body?.setEnabled(false);
      if (b.colliderTag === POCKET) a.body?.setEnabled(false);
    }
  }
}

export default demo({
  title: "Pool",
  summary:
    "The aiming lines are no estimate: a fork of the world plays the shot first, and the real balls follow it bit for bit.",
  buttons: {
    left: "Aim",
    right: "Aim",
    up: "Harder",
    down: "Softer",
    action: "Shoot",
  },
  pointer: "Point, and let go",
  tuning: {
    damping: slider("Damping", 0.9, 0.3, 2.5, "/s"),
    bounce: slider("Restitution", 0.96, 0.3, 1),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, gravity: vec(0, 0) }, runtime);
    for (const y of [110, 490]) block(world, 400, y, 760, 40, { tag: brown });
    for (const x of [40, 760]) block(world, x, 300, 40, 420, { tag: brown });
    for (const position of pockets)
      world.add(
        { type: "static", position },
        { shape: circle(17), trigger: true, tag: POCKET },
      );
    const addBall = (position: Vec2, tag: number) =>
      world.add(
        { type: "arcade", position },
        { shape: circle(12), response: "push", tag },
      );
    const cue = addBall(head, white);
    const rack = range(5).flatMap((row) =>
      range(row + 1).map((i) =>
        vec(530 + 20.9 * row, 300 + 24.1 * (i - row / 2)),
      ),
    );
    const balls = [cue, ...rack.map((spot, i) => addBall(spot, rainbow(i)))];
    const state = {
      cue,
      angle: 0.008,
      power: 1300,
      shots: 0,
      promised: [] as Vec2[][],
    };

    const potted = () =>
      balls.filter((ball) => ball !== cue && !ball.enabled()).length;
    const isCleared = () => potted() === rack.length;
    const isReady = () => !isCleared() && isStill(world, balls);
    const shot = () => verbs.rotated(vec(state.power, 0), state.angle);

    /** Where each ball will be after each step, until all have stopped. */
    function foresee() {
      const copy = world.fork();
      const twins = balls.map((ball) => copy.body(ball));
      const paths = twins.map((twin) => [twin.position()]);
      copy.body(cue).setVelocity(shot());
      while (!isStill(copy, twins)) {
        roll(copy);
        twins.forEach((twin, i) => paths[i]?.push(twin.position()));
      }
      copy.free();
      return paths;
    }
    let aim = { of: "", paths: state.promised };

    return {
      world,
      state,
      tune() {
        for (const ball of balls) ball.setLinearDamping(tuning.damping);
        setMaterial(balls, { restitution: tuning.bounce });
      },
      step({ stick, pressed, pointer }) {
        if (isReady()) {
          if (!cue.enabled()) place(cue, head);
          cue.setEnabled(true);
          if (pointer.moved) {
            const reach = minus(pointer, cue.position());
            state.angle = verbs.angleOf(reach);
            state.power = 3 * verbs.length(reach);
          }
          state.angle += 0.008 * stick.x;
          state.power = clamp(state.power - 12 * stick.y, 60, 1600);
          if (pressed.action || pointer.released) {
            state.promised = foresee();
            state.shots++;
            cue.setVelocity(shot());
          }
        }
        roll(world);
      },
      draw(pen) {
        const isAiming = isReady() && cue.enabled();
        const of = JSON.stringify([shot(), tuning, ...world.poses(balls)]);
        if (isAiming && of !== aim.of) aim = { of, paths: foresee() };
        pen.box(vec(400, 300), 700, 360, moss);
        (isAiming ? aim.paths : state.promised).forEach((path, i) => {
          const style = {
            alpha: i === 0 ? 0.9 : 0.4,
            width: i === 0 ? 2.5 : 1.5,
          };
          pen.line(path, i === 0 ? white : rainbow(i - 1), style);
        });
        pen.world(world);
        for (const pocket of pockets) pen.circle(pocket, 21, night);
        if (isCleared())
          pen.banner(
            `Cleared in ${state.shots} shot${state.shots === 1 ? "" : "s"}`,
            "Restart, or rewind",
          );
        if (!isAiming) return;
        const behind = (length: number) =>
          plus(
            cue.position(),
            verbs.rotated(vec(-length - state.power / 50, 0), state.angle),
          );
        pen.line([behind(16), behind(190)], amber, { width: 6 });
      },
      status: () => ({
        Shots: state.shots,
        Potted: potted(),
        Power: `${Math.round(state.power)} px/s`,
      }),
    };
  },
});
