// prettier-ignore
import {
  type Body, box, circle, pixels, Predictor, type Vec2, verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, block, brown, burst, clamp, demo, dt, dusk, gray, green, minus, moss,
  night, plus, range, red, rgb, slider, times, vec, white,
} from "../kit/index.js";

const ground = 540;
const fork = vec(140, 430);
const [longestPull, stones] = [90, 4];
const stone = { shape: circle(13), density: 12, rollingResistance: 0.2 };

// A strength is the impulse that shatters, in kg px/s.
const glass = { tag: rgb(0x9fdcf5), density: 1, strength: 30, pieces: 8 };
const wood = { tag: brown, density: 1, strength: 65, pieces: 5 };
const rock = { tag: gray, density: 5, strength: 300, pieces: 4 };
const towers = [
  { x: 430, floors: [wood, glass] },
  { x: 560, floors: [rock, wood, glass, wood] },
  { x: 690, floors: [rock, rock, wood] },
];

export default demo({
  title: "Siege",
  summary:
    "Glass, wood and rock each shatter at their own strength, and take no more than that from the stone, which flies on. Hit all the guards.",
  buttons: {
    left: "Raise",
    right: "Lower",
    up: "Harder",
    down: "Softer",
    action: "Shoot",
  },
  pointer: "Drag back, and let go",
  tuning: {
    speed: slider("Fastest shot", 950, 600, 1600, "px/s"),
    weight: slider("Stone", 0.8, 0.1, 3, "kg"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    block(world, 400, ground + 50, 1000, 100, { friction: 1, tag: moss });
    const guards = towers.flatMap(({ x, floors }) => {
      floors.forEach(({ tag, density, ...breakable }, floor) => {
        const y = ground - 72 * floor;
        const material = { tag, density, breakable, friction: 0.7 };
        for (const side of [-32, 32])
          world.add(
            { position: vec(x + side, y - 30) },
            { shape: box(13, 60), ...material },
          );
        world.add(
          { position: vec(x, y - 66) },
          { shape: box(92, 12), ...material },
        );
      });
      return (floors.length > 2 ? [1, floors.length] : [1]).map((floor) =>
        world.add(
          { position: vec(x, ground - 72 * floor - 15) },
          { shape: circle(15), rollingResistance: 0.3, tag: green },
        ),
      );
    });
    const predictor = new Predictor();
    const state = {
      guards,
      stone: null as Body | null,
      /** Where the drag began. */
      grip: null as Vec2 | null,
      angle: -0.5,
      pull: 70,
      shots: 0,
      /** Steps since the last shot. */
      since: 999,
      shards: 0,
      result: "",
    };

    const isLoaded = () =>
      !state.result && state.shots < stones && state.since > 60;
    const along = (length: number) =>
      verbs.rotated(vec(length, 0), state.angle);
    const pouch = () => minus(fork, along(state.pull));
    const shot = () => ({
      position: pouch(),
      velocity: along((tuning.speed * state.pull) / longestPull),
      mass: tuning.weight,
      ccd: true,
    });

    function defeat(guard: Body) {
      const puff = { speed: 220, lifetime: 0.6, startScale: 2, endScale: 0.3 };
      burst(world, guard.position(), 24, { ...puff, tag: green });
      guard.remove();
      state.guards = state.guards.filter((other) => other !== guard);
    }

    return {
      world,
      state,
      free: () => predictor.free(),
      step({ stick, pressed, pointer }) {
        // A drag may begin anywhere, so that a finger does not hide the stone.
        if (pointer.pressed) state.grip = vec(pointer.x, pointer.y);
        const drag = minus(state.grip ?? pointer, pointer);
        const isPulled = verbs.length(drag) > 12;
        if (isLoaded()) {
          if (isPulled) {
            state.angle = verbs.angleOf(drag);
            state.pull = verbs.length(drag);
          }
          state.angle += 0.01 * stick.x;
          state.pull = clamp(state.pull - 0.6 * stick.y, 12, longestPull);
          if (pressed.action || (pointer.released && isPulled)) {
            state.stone = world.add(shot(), { ...stone, tag: red });
            state.shots++;
            state.since = 0;
          }
        }
        if (!pointer.down) state.grip = null;
        world.step(dt);

        state.since++;
        state.shards += world.eventsOf("split").length;
        const struck = world
          .eventsOf("hit")
          .filter(({ speed }) => speed > 260)
          .flatMap(({ a, b }) => [a.body, b.body]);
        for (const guard of state.guards)
          if (
            struck.includes(guard) ||
            Math.abs(guard.position().x - 400) > 400
          )
            defeat(guard);
        if (state.guards.length === 0) state.result = "The fort has fallen";
        if (state.shots === stones && state.since > 300)
          state.result ||= "The fort holds";
      },
      draw(pen) {
        pen.stars();
        pen.circle(vec(110, 110), 34, white, 0.85);
        pen.hills(420, 500, dusk);
        const twang = Math.cos(state.since) * Math.exp(-state.since / 8);
        const held = isLoaded() ? pouch() : plus(fork, along(40 * twang));
        const drawProng = (side: number) => {
          const tip = plus(fork, vec(16 * side, 0));
          const crotch = plus(fork, vec(0, 48));
          const bend = plus(tip, vec(0, 28));
          pen.line([vec(fork.x, ground), crotch, bend, tip], brown, {
            width: 9,
          });
          pen.line([tip, held], amber, { width: 4 });
        };
        drawProng(1);
        if (isLoaded()) {
          const { path, hits } = predictor.aimNew(world, shot(), stone, 45, dt);
          const end = hits[0]?.point;
          for (const [i, { position }] of path.entries()) {
            if (end && verbs.length(minus(position, end)) < 26) break;
            if (i % 2 === 0) pen.circle(position, 3, white, 0.9 - i / 60);
          }
          pen.circle(held, 13, red);
        }
        drawProng(-1);
        pen.world(world);
        pen.box(vec(400, ground + 3), 800, 6, green, { alpha: 0.6 });
        for (const i of range(stones - state.shots - Number(isLoaded())))
          pen.circle(vec(95 - 30 * i, ground - 13), 13, red);
        for (const guard of state.guards) {
          const way = minus(state.stone?.position() ?? fork, guard.position());
          const gaze = times(way, 1 / Math.max(verbs.length(way), 1));
          pen.on(guard, () => {
            pen.circle(vec(0, 0), 13, green);
            pen.eyes(vec(0, -3), 4.5, gaze);
            pen.box(vec(0, 7), 8, 2.5, night, { radius: 1 });
          });
        }
        if (state.result) pen.banner(state.result, "Restart, or rewind");
      },
      status: () => ({
        Stones: stones - state.shots,
        Guards: state.guards.length,
        Shards: state.shards,
      }),
    };
  },
});
