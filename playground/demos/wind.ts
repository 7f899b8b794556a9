import { type Body, circle, pixels, polygon, World } from "carom";
// prettier-ignore
import {
  block, demo, dt, dusk, gray, points, rainbow, random,
  range, screen, slider, teal, vec,
} from "../kit/index.js";

const leaf = polygon(points("-11,0 -4,-6 5,-5 12,0 5,5 -4,6"));
const wrap = { mode: "screen", area: screen } as const;

export default demo({
  title: "Wind",
  summary:
    "An arcade wind is a steady sideways acceleration. The leaves also fall; the puck has no gravity, and feels only the wind.",
  buttons: { left: "Gust", right: "Gust" },
  pointer: "Drag the puck",
  tuning: {
    wind: slider("Wind", 150, -900, 900, "px/s²"),
    gravity: slider("Leaves' gravity", 260, 0, 900, "px/s²"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    const rink = world.layer("rink");
    // Nothing would bring the puck down, so its rink has a lid.
    for (const y of [476, 560]) block(world, 400, y, 680, 12, { layer: rink });
    for (const x of [66, 734]) block(world, x, 524, 12, 84, { layer: rink });
    const puck = world.add(
      { type: "arcade", position: vec(200, 530), gravityScale: 0 },
      {
        shape: circle(22),
        restitution: 0.7,
        layer: rink,
        mask: rink,
        tag: teal,
      },
    );
    const state = { puck, leaves: [] as Body[], wind: 0, blown: 0, seed: 3 };
    state.leaves = range(50).map((i) =>
      world.add(
        {
          type: "arcade",
          position: vec(random(state, 0, 800), random(state, 0, 600)),
          angularVelocity: random(state, -4, 4),
          linearDamping: random(state, 1.5, 3),
          wrap,
        },
        { shape: leaf, mask: 0n, tag: rainbow(i % 4) },
      ),
    );

    return {
      world,
      state,
      drags: (body) => body === puck,
      tune: () => world.setGravity(vec(0, tuning.gravity)),
      step({ stick }) {
        state.wind = tuning.wind + 900 * stick.x;
        state.blown += state.wind * dt;
        const acceleration = vec(state.wind, 0);
        for (const body of [puck, ...state.leaves])
          body.setArcade({ acceleration });
        world.step(dt);
      },
      draw(pen) {
        pen.hills(430, 700, dusk);
        for (const i of range(14)) {
          const x = ((((331 * i + state.blown) % 1000) + 1000) % 1000) - 100;
          pen.line(
            [vec(x, 50 + 29 * i), vec(x - state.wind / 6, 50 + 29 * i)],
            gray,
            { alpha: 0.3 },
          );
        }
        pen.world(world);
      },
      status: () => ({ Wind: `${state.wind} px/s²` }),
    };
  },
});
