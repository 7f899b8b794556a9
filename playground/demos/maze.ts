// prettier-ignore
import {
  type Body, circle, NavigationGrid, Pathfinder, pixels, type Vec2,
  verbs, World,
} from "carom";
// prettier-ignore
import {
  amber, demo, dt, met, place, plus, points, red, slider, teal,
  tiles, vec,
} from "../kit/index.js";

const plan = `
  ####################
  #.....#......#.....#
  #.###.#.####.#.###.#
  #.#.....#........#.#
  #.#.#####.######.#.#
  #...#.....#....#...#
  ###.#.###.#.##.###.#
  #...#...#...#......#
  #.#####.#####.####.#
  #.....#.....#....#.#
  #####.#.###.####.#.#
  #.....#...#......#.#
  #.#######.########.#
  #..................#
  ####################`;
const prizes = points("540,220 300,300 60,460 740,60 380,460");
const [home, lair] = [vec(60, 60), vec(740, 540)];
const ways = [
  ["left", vec(-40, 0)],
  ["right", vec(40, 0)],
  ["up", vec(0, -40)],
  ["down", vec(0, 40)],
] as const;

export default demo({
  title: "Maze",
  summary:
    "A* finds the way over the tilemap, and a path walks it. The chaser searches again twice a second. Get the gold.",
  buttons: { left: "West", right: "East", up: "North", down: "South" },
  pointer: "Tap where to go",
  tuning: {
    speed: slider("Your speed", 160, 40, 400, "px/s"),
    chaser: slider("Chaser's speed", 104, 20, 300, "px/s"),
  },
  start(tuning, runtime) {
    const world = new World(pixels, runtime);
    const grid = NavigationGrid.fromTilemap(
      tiles(world, 40, { "#": {} }, plan),
    );
    const finder = new Pathfinder();
    const token = (position: Vec2, radius: number, tag: number) =>
      world.add(
        { type: "kinematic", position },
        { shape: circle(radius), trigger: true, tag },
      );
    const gold = token(vec(220, 140), 9, amber);
    const [hero, chaser] = [token(home, 14, teal), token(lair, 14, red)];
    world.addTimer({ seconds: 0.5, repeat: true });
    // The keys that were pressed while the hero was between two cells.
    const taps: Vec2[] = [];
    const state = { hero, chaser, taps, isSent: false, found: 0, caught: 0 };

    const pathOf = (body: Body) =>
      world.animations().find((path) => path.body() === body);
    function send(body: Body, goal: Vec2, speed: number) {
      const target = grid.cellCenter(grid.cellAt(goal));
      const way = finder.find(grid, body.position(), target, {
        diagonals: false,
      });
      if (!way || way.cells.length < 2) return;
      pathOf(body)?.remove();
      world.addPath({ body, points: way.points, speed, smoothing: 12 });
    }

    return {
      world,
      state,
      step({ held, pressed, pointer }) {
        for (const [key, way] of ways) if (pressed[key]) state.taps.push(way);
        if (pointer.pressed) {
          send(hero, pointer, tuning.speed);
          Object.assign(state, { taps: [], isSent: true });
        }
        // A key does not wait for the end of a long way.
        if (!pathOf(hero) || (state.isSent && state.taps.length > 0)) {
          const holding = ways.flatMap(([key, way]) => (held[key] ? way : []));
          const tap = state.taps.splice(0, 1);
          const next = [...tap, ...(state.taps.length > 0 ? [] : holding)]
            .map((way) => plus(hero.position(), way))
            .find((spot) => !grid.blocked(grid.cellAt(spot)));
          if (next) send(hero, next, tuning.speed);
          state.isSent &&= !next;
        }
        world.step(dt);

        if (world.eventsOf("timer").length > 0)
          send(chaser, hero.position(), tuning.chaser);
        if (met(world, teal, amber))
          gold.setPosition(prizes[state.found++ % prizes.length] ?? home);
        if (met(world, teal, red)) {
          for (const path of world.animations()) path.remove();
          place(hero, home);
          place(chaser, lair);
          state.taps = [];
          state.caught++;
        }
      },
      free() {
        grid.free();
        finder.free();
      },
      draw(pen) {
        pen.world(world);
        for (const body of [hero, chaser]) {
          pen.on(body, () =>
            pen.eyes(vec(0, -3), 4, verbs.normalized(body.velocity())),
          );
        }
      },
      status: () => ({ Gold: state.found, Caught: state.caught }),
    };
  },
});
