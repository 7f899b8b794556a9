// Finds where a hero can stand in a world that nobody has seen before.
import { type Bounds, box, type Filter, type Vec2, verbs, type World } from "carom";

import { minus, vec } from "../../kit/index.js";

/** A larger level is searched more coarsely, so that this takes a moment whatever its size. */
const [mostColumns, mostRows] = [200, 400];
/** The cosine of the steepest slope that counts as a floor, which is a little over 45 degrees. */
const leastFlatness = 0.7;

const scenery: Filter = { accept: ({ body }) => body?.type() === "static" };

export class Floors {
  /** The sign of y that is down. */
  readonly #down: number;

  /** `size` is the hero's. All of it must be within the bounds, or it would stand on the level's roof. */
  constructor(
    private readonly world: World,
    private readonly bounds: Bounds,
    private readonly size: Vec2,
  ) {
    this.#down = world.definition().up === "positiveY" ? -1 : 1;
  }

  isFree(position: Vec2): boolean {
    return this.world.overlapShape(box(this.size.x, this.size.y), { position }).length === 0;
  }

  /** Where the hero comes to stand if it falls from here. */
  under(position: Vec2): Vec2 | null {
    const landing = this.#fall(position);
    return landing?.isFloor ? landing.position : null;
  }

  nearest(position: Vec2): Vec2 | null {
    const distance = (spot: Vec2): number => verbs.length(minus(spot, position));
    const spots = this.#columns().flat();
    return spots.sort((a, b) => distance(a) - distance(b))[0] ?? null;
  }

  /** Near the left end of the longest floor, since a short one may be a ledge or a sealed pocket. */
  best(): Vec2 | null {
    let longest: Vec2[] = [];
    let runs: Vec2[][] = [];
    for (const column of this.#columns()) {
      runs = column.map((spot) => {
        const isBeside = (run: Vec2[]): boolean => Math.abs((run.at(-1)?.y ?? NaN) - spot.y) < 1.1 * this.size.y;
        return [...(runs.find(isBeside) ?? []), spot];
      });
      for (const run of runs) if (run.length > longest.length) longest = run;
    }
    return longest[Math.min(2, Math.floor(longest.length / 2))] ?? null;
  }

  #fall(from: Vec2): { position: Vec2; isFloor: boolean } | null {
    const { min, max } = this.bounds;
    const depth = (this.#down > 0 ? max.y - from.y : from.y - min.y) + this.size.y;
    if (depth <= 0 || !this.isFree(from)) return null;
    const shape = box(this.size.x, this.size.y);
    const hit = this.world.castShape(shape, { position: from }, vec(0, this.#down * depth), scenery);
    if (!hit) return null;
    const position = vec(from.x, from.y + this.#down * hit.distance);
    return { position, isFloor: -this.#down * hit.normal.y >= leastFlatness };
  }

  /** The places to stand in each column, from left to right. */
  #columns(): Vec2[][] {
    const { min, max } = this.bounds;
    const extent = minus(max, min);
    const stride = vec(Math.max(this.size.x, extent.x / mostColumns), Math.max(this.size.y / 2, extent.y / mostRows));
    const top = this.#down > 0 ? min.y : max.y;
    const columns: Vec2[][] = [];
    for (let x = min.x + 0.6 * this.size.x; x < max.x; x += stride.x) {
      const spots: Vec2[] = [];
      for (let depth = this.size.y / 2; depth < extent.y; depth += stride.y) {
        const from = vec(x, top + this.#down * depth);
        if (!this.isFree(from)) continue;
        const landing = this.#fall(from);
        if (!landing) break;
        if (landing.isFloor && this.isFree(landing.position)) spots.push(landing.position);
        depth = this.#down * (landing.position.y - top);
      }
      columns.push(spots);
    }
    return columns;
  }
}
