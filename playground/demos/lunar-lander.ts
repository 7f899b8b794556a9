import { capsule, pixels, polygon, verbs, World } from "carom";
// prettier-ignore
import {
  amber, block, blue, demo, dt, dusk, green, orange, place, points,
  red, slider, vec, white,
} from "../kit/index.js";

const ground =
  points(`-400,700 -400,380 0,400 70,350 150,440 230,470 300,410 370,450 440,530
  660,530 710,440 760,460 800,390 1200,420 1200,700`);
const home = vec(400, 110);
const safeSpeed = 70;

export default demo({
  title: "Lunar Lander",
  summary:
    "Set down upright on the pad, below 70 px/s. The impact event has the speed from before the ground stopped you.",
  buttons: { left: "Tilt", right: "Tilt", up: "Burn", action: "Again" },
  tuning: {
    gravity: slider("Gravity", 60, 10, 200, "px/s²"),
    thrust: slider("Thrust", 170, 50, 500, "px/s²"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    world.add({ type: "static" }, { shape: polygon(ground) });
    const pad = block(world, 550, 524, 150, 12, { tag: green });
    const lander = world.add(
      { type: "arcade", arcade: { impactThreshold: 0 } },
      [
        {
          shape: polygon(points("-8,-20 8,-20 15,-8 15,6 -15,6 -15,-8")),
          tag: white,
        },
        { shape: capsule(vec(-11, 6), vec(-20, 20), 2), tag: amber },
        { shape: capsule(vec(11, 6), vec(20, 20), 2), tag: amber },
      ],
    );
    const flame = world.addEmitter({
      body: lander,
      position: vec(0, 10),
      angle: Math.PI,
      spread: 0.5,
      speed: 260,
      lifetime: 0.35,
      tag: orange,
    });
    const state = { lander, fuel: 0, outcome: "", touchdown: 0 };

    function launch() {
      place(lander, home);
      lander.setVelocity(vec(40, 0));
      Object.assign(state, { fuel: 100, outcome: "" });
    }
    launch();

    return {
      world,
      state,
      tune: () => world.setGravity(vec(0, tuning.gravity)),
      step({ held, pressed, stick }) {
        if (state.outcome && pressed.action) launch();
        const burns = held.up && state.fuel > 0 && !state.outcome;
        lander.setThrust(burns ? tuning.thrust : 0);
        lander.setAngularVelocity(state.outcome ? 0 : 1.6 * stick.x);
        if (burns) {
          state.fuel = Math.max(0, state.fuel - 10 * dt);
          flame.burst(3);
        }
        world.step(dt);

        if (state.outcome) return;
        const [impact] = world.eventsOf("impact");
        if (impact) {
          const isUpright = Math.abs(lander.angle()) < 0.25;
          const isSafe =
            impact.b.body === pad && impact.speed < safeSpeed && isUpright;
          state.outcome = isSafe ? "Landed" : "Crashed";
          state.touchdown = impact.speed;
          verbs.stop(lander);
        } else if (verbs.distanceTo(lander, home) > 650) {
          state.outcome = "Lost in space";
        }
      },
      draw(pen) {
        pen.stars();
        pen.circle(vec(680, 110), 34, blue, 0.8);
        pen.hills(400, 300, dusk);
        pen.world(world);
        pen.on(lander, () => pen.circle(vec(0, -7), 5, blue));
        const color = state.outcome === "Landed" ? green : red;
        if (state.outcome)
          pen.banner(state.outcome, "Press Again, or rewind", color);
      },
      status: () => ({
        Fuel: `${Math.ceil(state.fuel)}%`,
        Descent: `${Math.round(state.outcome ? state.touchdown : lander.velocity().y)} px/s`,
      }),
    };
  },
});
