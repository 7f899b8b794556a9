import { box, pixels, polygon, verbs, World } from "carom";
// prettier-ignore
import {
  blue, brown, count, demo, dt, range, rgb, slider, unseen, vec, white,
} from "../kit/index.js";

const center = vec(400, 300);
const turnSteps = 100;

export default demo({
  title: "Hourglass",
  summary:
    "Sand is a fluid with friction, so it holds a slope where water would lie flat. The glass is a kinematic body, and takes the sand round with it.",
  buttons: { action: "Turn it over" },
  pointer: "Click to turn it over",
  tuning: {
    friction: slider("Friction", 0.7, 0, 1.2),
    neck: count("Neck, in px", 20, 16, 60),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    /** One side of the glass from top to bottom, `out` beyond its inner face. */
    const side = (sign: number, out = 0) =>
      range(41).map((i) => {
        const swell = Math.sin(0.095 * (i - 20)) ** 2;
        const x = tuning.neck / 2 + (118 - tuning.neck / 2) * swell;
        return vec(sign * (x + out), 11.5 * (i - 20));
      });
    const glass = world.add({ type: "kinematic", position: center }, [
      ...[-1, 1].map((sign) => ({
        shape: polygon([
          ...side(sign),
          vec(150 * sign, 230),
          vec(150 * sign, -230),
        ]),
        friction: 0.3,
        tag: unseen,
      })),
      ...[-242, 242].map((y) => ({
        shape: box(310, 24, 6),
        offset: vec(0, y),
        friction: 1,
        tag: brown,
      })),
    ]);
    const sand = world.addFluid({
      kind: "sand",
      spacing: 4.5,
      tag: rgb(0xf0c070),
    });
    sand.fill(box(240, 180), { position: vec(400, 205) });
    const state = { glass, turning: 0, turns: 0, fallen: 0 };

    return {
      world,
      state,
      tune: () => sand.setDefinition({ friction: tuning.friction }),
      step({ pressed, pointer }) {
        if (state.turning === 0 && (pressed.action || pointer.pressed)) {
          state.turning = turnSteps;
          state.turns++;
        }
        if (state.turning > 0) state.turning--;
        // It starts and stops gently.
        const left = state.turning / turnSteps;
        const angle = Math.PI * (state.turns - left * left * (3 - 2 * left));
        const way = verbs.angleOf(
          verbs.rotated(vec(1, 0), angle - glass.angle()),
        );
        glass.setAngularVelocity(Math.abs(way) < 1e-4 ? 0 : way / dt);
        world.step(dt);

        const ys = sand.positions().filter((_, i) => i % 2 === 1);
        state.fallen = ys.filter((y) => y > center.y).length / ys.length;
      },
      draw(pen) {
        pen.on(glass, () => {
          pen.polygon([...side(-1, 3), ...side(1, 3).reverse()], blue, 0.12);
          for (const x of [-140, 140]) pen.box(vec(x, 0), 9, 470, brown);
        });
        pen.world(world);
        pen.on(glass, () => {
          for (const sign of [-1, 1]) {
            pen.line(side(sign, 3), white, { alpha: 0.6, width: 3 });
            const gleam = side(sign, -16).slice(18 + 14 * sign, 23 + 14 * sign);
            pen.line(gleam, white, { alpha: 0.25, width: 6 });
          }
        });
      },
      status: () => ({
        Grains: sand.positions().length / 2,
        Below: `${Math.round(100 * state.fallen)}%`,
      }),
    };
  },
});
