import { capsule, chain, pixels, type Vec2, verbs, World } from "carom";
// prettier-ignore
import {
  demo, dt, dusk, gray, moss, night, points, range, red, slate,
  slider, vec, white,
} from "../kit/index.js";

/** An oval with a dent in its top, `out` from the middle of the road. */
const loop = (out: number) =>
  range(96).map((i) => {
    const { x, y } = verbs.rotated(vec(1, 0), (i * Math.PI) / 48);
    const dent = y < 0 ? 75 * Math.max(0, 1 - 2 * x * x) ** 2 : 0;
    return vec(400 + (312 + out) * x, 305 + (215 + out) * y + dent);
  });
const [outer, middle, inner] = [loop(62), loop(0), loop(-62)];

/** In laps from the finish line, as seen from the infield: -0.5 to 0.5. */
const bearing = ({ x, y }: Vec2) =>
  Math.atan2(x - 400, y - 305) / (2 * Math.PI);

export default demo({
  title: "Racing",
  summary:
    "The arcade car: throttle, steering, drag and grip. Lower the grip and it drifts through the bends.",
  buttons: { left: "Steer", right: "Steer", down: "Brake", up: "Throttle" },
  tuning: {
    speed: slider("Top speed", 400, 150, 700, "px/s"),
    turn: slider("Turn rate", 210, 80, 400, "°/s"),
    grip: slider("Grip", 3.2, 0.5, 12, "/s"),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, gravity: vec(0, 0) }, runtime);
    world.add(
      { type: "static" },
      [outer, inner].map((edge) => ({ shape: chain(edge, true), tag: gray })),
    );
    const car = world.add(
      { type: "arcade", position: vec(430, 520), angle: Math.PI / 2 },
      { shape: capsule(vec(0, -9), vec(0, 9), 10), restitution: 0.3, tag: red },
    );
    const marks: Vec2[] = [];
    const turned = bearing(car.position());
    const state = { car, marks, turned, laps: 0, lapStart: 0, best: Infinity };

    return {
      world,
      state,
      tune() {
        const turnRate = (tuning.turn * Math.PI) / 180;
        car.setArcade({
          maxSpeed: tuning.speed,
          car: {
            enginePower: 1.1 * tuning.speed,
            turnRate,
            grip: tuning.grip,
            drag: 0.8,
            drift: true,
          },
        });
      },
      step({ stick }) {
        car.drive(-stick.y, stick.x);
        world.step(dt);
        if (car.arcadeStatus().skidding) {
          const wheels = [-8, 8].map((x) => car.toWorld(vec(x, 11)));
          state.marks = [...state.marks.slice(-400), ...wheels];
        }
        // The way round is summed with its sign, so driving backward undoes it.
        const turn = bearing(car.position()) - state.turned;
        state.turned += turn - Math.round(turn);
        // Whole laps that were driven backward need not be made up.
        if (state.turned <= -1) state.turned++;
        if (state.turned >= 1) {
          state.turned--;
          state.laps++;
          state.best = Math.min(state.best, world.time() - state.lapStart);
          state.lapStart = world.time();
        }
      },
      draw(pen) {
        pen.box(vec(400, 300), 800, 600, moss, { alpha: 0.6 });
        pen.polygon(outer, dusk);
        pen.polygon(inner, moss);
        pen.line(middle, slate, { width: 3, dashed: true, closed: true });
        for (const i of range(12))
          pen.box(vec(395 + 10 * (i % 2), 465 + 10 * i), 10, 10, white);
        for (const mark of state.marks) pen.circle(mark, 2.5, night, 0.5);
        pen.on(car, () => {
          for (const wheel of points("-10,-10 10,-10 -10,10 10,10"))
            pen.box(wheel, 7, 10, night);
        });
        pen.world(world);
        pen.on(car, () => pen.box(vec(0, -4), 13, 7, white, { radius: 3 }));
      },
      status: () => ({
        Laps: state.laps,
        Lap: `${(world.time() - state.lapStart).toFixed(1)} s`,
        Best: state.laps > 0 ? `${state.best.toFixed(2)} s` : "–",
      }),
    };
  },
});
