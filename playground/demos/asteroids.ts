// prettier-ignore
import {
  type Body, circle, pixels, polygon, type Vec2, verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, demo, dt, gray, isDynamic, meetings, orange, plus, points,
  random, range, screen, slider, teal, vec,
} from "../kit/index.js";

const [SHIP, SHOT, ROCK] = [teal, amber, gray];
/** In steps. A rock's pieces are born on the ship that struck it. */
const shieldTime = 120;
const wrap = { mode: "screen", area: screen } as const;

export default demo({
  title: "Asteroids",
  summary:
    "Thrust adds speed along the nose, and turning leaves the speed alone. Shots inherit the ship's velocity, and everything wraps.",
  buttons: { left: "Turn", right: "Turn", up: "Thrust", action: "Fire" },
  pointer: "Drag a rock",
  tuning: {
    thrust: slider("Thrust", 540, 100, 1200, "px/s²"),
    turn: slider("Turn rate", 220, 60, 500, "°/s"),
    damping: slider("Damping", 0, 0, 3, "/s"),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, gravity: vec(0, 0) }, runtime);
    const ship = world.add(
      {
        type: "arcade",
        position: vec(400, 300),
        wrap,
        arcade: { maxSpeed: 540 },
      },
      {
        shape: polygon(points("0,-20 14,15 0,8 -14,15")),
        trigger: true,
        tag: SHIP,
      },
    );
    const shots: { body: Body; until: number }[] = [];
    const state = {
      ship,
      shots,
      score: 0,
      crashes: 0,
      rocks: 0,
      shield: 0,
      seed: 4,
    };

    // A rock's own tag holds its radius.
    function addRock(position: Vec2, radius: number) {
      const corners = range(9).map((i) =>
        verbs.rotated(vec(radius * random(state, 0.75, 1.1), 0), i * 0.7),
      );
      const velocity = verbs.rotated(
        vec(random(state, 36, 96), 0),
        random(state, 0, 6.3),
      );
      const angularVelocity = random(state, -1, 1);
      world.add(
        { position, velocity, angularVelocity, wrap, tag: radius },
        { shape: polygon(corners), restitution: 1, tag: ROCK },
      );
      state.rocks++;
    }

    function shatter(rock: Body) {
      const [position, radius] = [rock.position(), rock.tag()];
      const dust = world.addEmitter({ body: rock, speed: 220, tag: orange });
      dust.burst(24);
      rock.remove();
      state.rocks--;
      if (radius < 20) return;
      for (const x of [-radius / 2, radius / 2])
        addRock(plus(position, vec(x, 0)), radius / 2);
    }

    return {
      world,
      state,
      drags: isDynamic,
      tune: () => ship.setLinearDamping(tuning.damping),
      step({ held, pressed, stick }) {
        if (state.rocks === 0) {
          for (const at of points("400,70 110,120 690,150 140,490 670,500"))
            addRock(at, 52);
        }
        ship.setAngularVelocity((stick.x * tuning.turn * Math.PI) / 180);
        ship.setThrust(held.up ? tuning.thrust : 0);
        if (pressed.action) {
          const body = world.add(
            {
              type: "arcade",
              position: ship.toWorld(vec(0, -22)),
              velocity: ship.muzzleVelocity(720),
              wrap,
            },
            { shape: circle(3), trigger: true, tag: SHOT },
          );
          state.shots.push({ body, until: world.time() + 0.8 });
        }
        world.step(dt);

        for (const { a: shot, b: rock } of meetings(world, SHOT, ROCK)) {
          shot.body.remove();
          shatter(rock.body);
          state.score += 10;
        }
        state.shield = Math.max(state.shield - 1, 0);
        for (const { b: rock } of meetings(world, SHIP, ROCK)) {
          if (state.shield > 0) continue;
          shatter(rock.body);
          state.crashes++;
          state.shield = shieldTime;
        }
        for (const { body, until } of state.shots) {
          if (body.exists() && world.time() > until) body.remove();
        }
        state.shots = state.shots.filter(({ body }) => body.exists());
      },
      draw(pen) {
        pen.stars();
        if (ship.arcade().thrust > 0)
          pen.on(ship, () => pen.polygon(points("-6,10 6,10 0,32"), orange));
        pen.world(world);
        const alpha = Math.min(state.shield / 30, 1);
        pen.on(ship, () => pen.ring(vec(0, 0), 28, teal, { alpha }));
      },
      status: () => ({ Score: state.score, Crashes: state.crashes }),
    };
  },
});
