// prettier-ignore
import {
  type Body, box, circle, pixels, polygon, regionFromHeights, type Vec2,
  verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, area, brown, burst, clamp, demo, dt, dusk, gray, green, minus, night,
  orange, type Pen, plus, points, random, range, red, rgb, slate, slider, teal,
  times, unseen, vec, white,
} from "../kit/index.js";

const EARTH = 1;
const gravity = 500;
const heights = range(101).map(
  (i) =>
    470 -
    70 * Math.exp(-(((i - 50) / 13) ** 2)) -
    24 * Math.cos((i - 11) / 6.2),
);
/** It stands on a thin neck. */
const crag = points(
  "378,410 391,366 388,338 352,322 340,296 366,274 420,268 456,286 452,316 413,338 409,366 424,410",
);
const skyline = heights.map((y, i) => vec(8 * i, y));
const strata = [0x96663f, 0x7b5236, 0x5f402f].map(rgb);

/** A piece keeps the coordinates of the hill, so it keeps its paint too. */
function paintEarth(pen: Pen) {
  strata.forEach((color, layer) => {
    const top = skyline.map(({ x, y }) =>
      vec(x, y + 30 + 36 * layer + 5 * Math.sin(x / 31 + layer)),
    );
    pen.polygon([...top, vec(800, 640), vec(0, 640)], color);
  });
  pen.line(skyline, green, { width: 14 });
  pen.polygon(crag, gray);
  pen.line(crag.slice(4, 8), green, { width: 12 });
}

export default demo({
  title: "Artillery duel",
  summary:
    "Each shell carves the hill, and earth that no longer hangs on the bedrock falls: try the neck of the crag. Rewind, and the craters close.",
  buttons: {
    left: "Raise",
    right: "Lower",
    up: "Harder",
    down: "Softer",
    action: "Fire",
  },
  pointer: "Point, and let go",
  tuning: {
    crater: slider("Crater", 32, 16, 70, "px"),
    wind: slider("Strongest wind", 60, 0, 150, "px/s²"),
    error: slider("Computer's error", 140, 0, 300, "px"),
  },
  start(tuning, runtime) {
    const world = new World({ ...pixels, gravity: vec(0, gravity) }, runtime);
    world.add(
      { type: "static", tag: EARTH },
      {
        shape: { type: "region", ...regionFromHeights(heights, 8, 620) },
        breakable: { anchors: [area(0, 600, 800, 20)] },
        density: 8,
        friction: 1,
        tag: unseen,
      },
    );
    world.fill(polygon(crag), {});
    const addTank = (column: number, angle: number, color: number) => ({
      body: world.add(
        {
          position: vec(8 * column, (heights[column] ?? 0) - 9),
          centerOfMass: vec(0, 7),
          mass: 4,
          angularDamping: 4,
        },
        { shape: box(44, 16, 7), friction: 2, tag: unseen },
      ),
      color,
      angle,
      power: 560,
      health: 100,
    });
    const state = {
      you: addTank(11, -1, teal),
      foe: addTank(89, 1 - Math.PI, red),
      shell: null as Body | null,
      trail: [] as Vec2[],
      blast: { at: vec(0, 0), time: -9 },
      shots: 0,
      /** Steps until the next turn. */
      wait: 0,
      /** The velocity that the computer means to give its shell. */
      plan: vec(0, 0),
      /** As a share of the strongest. */
      wind: 0.3,
      seed: 5,
      carved: 0,
      fallen: 0,
      result: "",
    };
    type Tank = typeof state.you;

    const tanks = () => [state.you, state.foe];
    const acceleration = () => vec(state.wind * tuning.wind, gravity);
    const along = ({ angle }: Tank, length: number) =>
      verbs.rotated(vec(length, 0), angle);
    const turret = ({ body }: Tank) => body.toWorld(vec(0, -11));
    const muzzle = (tank: Tank) => plus(turret(tank), along(tank, 28));
    const isReady = () => !state.result && !state.shell && state.wait === 0;
    const isYourTurn = () => state.shots % 2 === 0;

    function fire(tank: Tank) {
      state.shell = world.add(
        {
          position: muzzle(tank),
          velocity: along(tank, tank.power),
          mass: 0.05,
          ccd: true,
        },
        { shape: circle(4), tag: white },
      );
      state.trail = [];
      state.shots++;
    }

    /** A lob that takes `time`, at a spot that is nearer with every shot. */
    function plan(time = 2.3) {
      const miss = (random(state, -1, 1) * tuning.error) / state.shots ** 0.5;
      const target = plus(state.you.body.position(), vec(miss, 0));
      const way = minus(target, muzzle(state.foe));
      return minus(times(way, 1 / time), times(acceleration(), time / 2));
    }

    function explode(at: Vec2) {
      const { area, pieces } = world.carve(circle(tuning.crater), {
        position: at,
      });
      state.carved += area;
      state.fallen += pieces.length;
      const radius = tuning.crater + 36;
      world.explode({ center: at, radius, impulsePerLength: 10 });
      for (const tank of tanks()) {
        const distance = verbs.length(minus(tank.body.position(), at));
        const damage = Math.round(70 * Math.max(1 - distance / radius, 0));
        tank.health = Math.max(tank.health - damage, 0);
      }
      const spray = { speed: 300, spread: 2, gravity, seed: state.shots };
      burst(world, at, 50, { ...spray, lifetime: 1.1, tag: brown });
      burst(world, at, 24, { speed: 200, lifetime: 0.4, tag: amber });
      state.blast = { at, time: world.time() };
    }

    function follow(shell: Body) {
      const at = shell.position();
      const hit = world
        .eventsOf("enter")
        .find(({ a, b }) => a.body === shell || b.body === shell);
      state.trail.push(at);
      if (!hit && at.y < 640) return;
      shell.remove();
      if (hit) explode(hit.point);
      state.shell = null;
      state.wait = 70;
    }

    function drawTank(pen: Pen, tank: Tank) {
      const color = tank.health > 0 ? tank.color : slate;
      pen.line([turret(tank), muzzle(tank)], white, { width: 5 });
      pen.on(tank.body, () => {
        pen.circle(vec(0, -9), 10, color);
        pen.box(vec(0, -4), 40, 10, color, { radius: 4 });
        pen.box(vec(0, 3), 46, 12, night, { radius: 6 });
        for (const i of range(5)) pen.circle(vec(8.5 * i - 17, 3), 3.2, gray);
      });
      const x = tank === state.you ? 120 : 680;
      pen.text(tank === state.you ? "You" : "Computer", vec(x, 28));
      pen.box(vec(x, 52), 164, 14, night, { radius: 7 });
      pen.box(vec(x, 52), 1.6 * tank.health, 10, color, { radius: 5 });
    }

    return {
      world,
      state,
      step({ stick, pressed, pointer }) {
        const { you, foe } = state;
        if (isReady() && isYourTurn()) {
          if (pointer.moved) {
            const reach = minus(pointer, turret(you));
            you.angle = verbs.angleOf(vec(reach.x, Math.min(reach.y, -1)));
            you.power = 2.5 * verbs.length(reach);
          }
          you.angle = clamp(you.angle + 0.01 * stick.x, -Math.PI, 0);
          you.power = clamp(you.power - 3 * stick.y, 150, 900);
          if (pressed.action || pointer.released) fire(you);
        } else if (isReady()) {
          const error = verbs.angleOf(verbs.rotated(state.plan, -foe.angle));
          foe.angle += clamp(error, -0.015, 0.015);
          foe.power = verbs.length(state.plan);
          if (Math.abs(error) < 0.015) fire(foe);
        }
        state.shell?.applyForce(vec(state.shell.mass() * acceleration().x, 0));
        world.step(dt);

        if (state.shell) follow(state.shell);
        else if (state.wait > 0 && --state.wait === 0) {
          if (isYourTurn()) state.wind = random(state, -1, 1);
          else state.plan = plan();
        }
        for (const tank of tanks())
          if (tank.body.position().y > 640) tank.health = 0;
        if (you.health === 0)
          state.result ||= foe.health === 0 ? "A draw" : "The computer wins";
        if (foe.health === 0) state.result ||= "You win";
      },
      draw(pen) {
        pen.stars();
        pen.circle(vec(700, 150), 34, white, 0.85);
        pen.hills(370, 200, dusk);
        for (const collider of world.bodies().flatMap((b) => b.colliders())) {
          if (collider.body().tag() !== EARTH) continue;
          pen.on(collider.body(), () =>
            pen.shifted(collider.offset(), () =>
              pen.region(collider.outlines(), brown, () => paintEarth(pen)),
            ),
          );
        }
        pen.line(state.trail, white, { alpha: 0.3, dashed: true });
        pen.world(world);
        for (const tank of tanks()) drawTank(pen, tank);

        // Only the start of the flight is given away.
        for (const i of range(isReady() && isYourTurn() ? 10 : 0)) {
          const time = 0.05 * (i + 1);
          const mean = plus(
            along(state.you, state.you.power),
            times(acceleration(), time / 2),
          );
          const at = plus(muzzle(state.you), times(mean, time));
          pen.circle(at, 3, teal, 1 - i / 11);
        }
        const age = (world.time() - state.blast.time) / 0.35;
        if (age < 1) {
          const { at } = state.blast;
          pen.circle(at, tuning.crater * (1 + age), orange, 0.7 * (1 - age));
          pen.circle(at, tuning.crater * (1 - age), white, 0.9);
        }
        const tip = acceleration().x / 1.5;
        const barb = tip - 8 * Math.sign(tip);
        pen.text("Wind", vec(400, 28));
        pen.shifted(vec(400, 52), () => {
          const arrow = `${-tip},0 ${tip},0 ${barb},-6 ${tip},0 ${barb},6`;
          pen.line(points(arrow), amber, { width: 3 });
        });
        if (state.result) pen.banner(state.result, "Restart, or rewind");
      },
      status: () => ({
        Angle: `${Math.round((-180 * state.you.angle) / Math.PI)}°`,
        Power: `${Math.round(state.you.power)} px/s`,
        Wind: `${Math.round(acceleration().x)} px/s²`,
      }),
    };
  },
});
