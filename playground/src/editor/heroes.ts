// The platformers of a user's world: the keys steer them, and one that falls out of the world is brought back.
import { type Body, type Bounds, type Vec2, verbs, type World } from "carom";

import { type Demo, type Input, isArcade, isDynamic, minus, place, vec } from "../../kit/index.js";
import { Floors } from "./floors.js";
import { boundsOf, cornersOf } from "./framing.js";

/** In its own heights: how far a hero falls beyond everything else before it is brought back. */
const longestFall = 4;

export const isLoose = (body: Body): boolean => isDynamic(body) || isArcade(body);
export const heroesOf = (world: World): Body[] => world.bodies().filter((body) => body.arcade().platformer);

export const buttonsFor = (world: World): Demo["buttons"] =>
  heroesOf(world).length > 0 ? { left: "Left", right: "Right", up: "Up", down: "Down", action: "Jump" } : {};

function sizeOf(body: Body): Vec2 {
  const { min, max } = boundsOf(cornersOf(body));
  return minus(max, min);
}

/** How far the point is beyond the bounds, in a direction. */
function beyond({ min, max }: Bounds, point: Vec2, direction: Vec2): number {
  const edge = vec(direction.x > 0 ? max.x : min.x, direction.y > 0 ? max.y : min.y);
  return direction.x * (point.x - edge.x) + direction.y * (point.y - edge.y);
}

export function directHeroes(world: World) {
  const heroes = heroesOf(world);
  const starts = heroes.map((hero) => hero.position());
  const atFirst = boundsOf(heroes.length > 0 ? world.bodies().flatMap(cornersOf) : []);
  const state = { heroes, wasSteered: false, falls: 0 };

  function steer({ held, stick }: Input): void {
    // While no key is held, the scene's script has the controls.
    const isSteered = Object.values(held).includes(true);
    for (const hero of isSteered || state.wasSteered ? heroes : []) {
      if (hero.exists()) hero.control({ move: stick.x, jump: held.action, up: held.up, down: held.down });
    }
    state.wasSteered = isSteered;
  }

  function rescue(hero: Body, start: Vec2): void {
    if (!hero.exists() || hero.colliders().length === 0 || hero.joints().length > 0) return;
    const down = verbs.normalized(world.gravity());
    const size = sizeOf(hero);
    const isOutOf = (bounds: Bounds): boolean =>
      hero.gravityScale() > 0 && beyond(bounds, hero.position(), down) > longestFall * size.y;
    if (!isOutOf(atFirst) || hero.arcadeStatus().grounded) return;
    // The ground may have moved or grown since.
    const ground = world.bodies().filter((body) => !isLoose(body) || body.joints().length > 0);
    const bounds = boundsOf([atFirst.min, atFirst.max, ...ground.flatMap(cornersOf)]);
    if (!isOutOf(bounds)) return;
    // A start that has nothing under it would make it fall for ever.
    const floors = new Floors(world, bounds, size);
    const offset = minus(hero.position(), boundsOf(cornersOf(hero)).min);
    const [dx, dy] = [size.x / 2 - offset.x, size.y / 2 - offset.y];
    const middle = vec(start.x + dx, start.y + dy);
    const home = floors.under(middle) ?? floors.nearest(middle) ?? middle;
    place(hero, vec(home.x - dx, home.y - dy));
    state.falls++;
  }

  return {
    state,
    /** Runs before each step. */
    direct(input: Input): void {
      steer(input);
      starts.forEach((start, index) => heroes[index] && rescue(heroes[index], start));
    },
    status: (): Record<string, number> => (state.falls > 0 ? { Falls: state.falls } : {}),
  };
}
