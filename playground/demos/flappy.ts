import { box, circle, pixels, World } from "carom";
// prettier-ignore
import {
  amber, area, block, clamp, demo, dt, dusk, green, met, moss,
  night, orange, place, points, random, range, red, slider, unseen,
  vec,
} from "../kit/index.js";

const [BIRD, PIPE, GAP] = [amber, green, unseen];
/** In steps. A player goes on tapping for a moment after a crash. */
const mourning = 60;
const wrap = { mode: "scroll", area: area(-60, 0, 960, 0) } as const;

export default demo({
  title: "Flappy",
  summary:
    "A flap replaces the vertical speed, so each one rises as far as the last. Three pipes scroll past and wrap round.",
  buttons: { action: "Flap" },
  pointer: "Or tap the picture",
  tuning: {
    gravity: slider("Gravity", 1140, 400, 2400, "px/s²"),
    flap: slider("Flap", 360, 150, 700, "px/s"),
    scroll: slider("Scroll", 200, 80, 400, "px/s"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    const pipes = range(3).map(() =>
      world.add({ type: "kinematic", wrap }, [
        { shape: box(70, 500, 8), offset: vec(0, -335), tag: PIPE },
        { shape: box(70, 500, 8), offset: vec(0, 335), tag: PIPE },
        { shape: box(2, 170), offset: vec(35, 0), trigger: true, tag: GAP },
      ]),
    );
    block(world, 400, 600, 900, 80, { tag: moss });
    block(world, 400, -50, 900, 100, { tag: unseen });
    const bird = world.add(
      { type: "arcade" },
      { shape: circle(15), tag: BIRD },
    );
    const state = {
      bird,
      pipes,
      phase: "ready",
      score: 0,
      last: 0,
      best: 0,
      wait: 0,
      travel: 0,
      seed: 2,
    };

    function reset() {
      place(bird, vec(200, 300));
      pipes.forEach((pipe, i) => place(pipe, vec(520 + 320 * i, 300 - 40 * i)));
      Object.assign(state, { phase: "ready", score: 0 });
    }
    reset();

    return {
      world,
      state,
      step({ pressed, pointer }) {
        if (state.wait > 0) state.wait--;
        else if (pressed.action || pointer.pressed) {
          if (state.phase === "over") reset();
          state.phase = "flying";
          bird.setVelocity(vec(0, -tuning.flap));
        }
        const speed = state.phase === "flying" ? tuning.scroll : 0;
        world.setGravity(vec(0, state.phase === "ready" ? 0 : tuning.gravity));
        for (const pipe of pipes) pipe.setVelocity(vec(-speed, 0));
        state.travel += speed * dt;
        const before = pipes.map((pipe) => pipe.position().x);
        world.step(dt);

        pipes.forEach((pipe, i) => {
          const { x } = pipe.position();
          const hasWrapped = x > (before[i] ?? x);
          if (hasWrapped) pipe.setPosition(vec(x, random(state, 170, 400)));
        });
        if (state.phase !== "flying") return;
        if (met(world, BIRD, GAP)) state.score++;
        state.best = Math.max(state.best, state.score);
        if (met(world, BIRD, PIPE) || met(world, BIRD, moss))
          Object.assign(state, {
            phase: "over",
            last: state.score,
            wait: mourning,
          });
      },
      draw(pen) {
        pen.hills(440, state.travel / 4, dusk);
        pen.world(world);
        const lift = clamp(bird.velocity().y / 60, -6, 6);
        pen.on(bird, () => {
          pen.polygon(points("12,-3 25,2 12,7"), orange);
          pen.polygon([vec(0, -2), vec(0, 8), vec(-20, 2 - lift)], orange);
          pen.circle(vec(6, -5), 3, night);
        });
        if (state.phase === "ready") pen.banner("Ready", "Flap to start");
        if (state.phase === "over")
          pen.banner(
            `Score ${state.score}`,
            state.wait ? "Ouch" : "Flap again, or rewind",
            red,
          );
      },
      status: () => ({
        Score: state.score,
        Last: state.last,
        Best: state.best,
      }),
    };
  },
});
