// Writes a scene around a level that came by itself: a hero to walk it, and balls to show what is solid.
import { type Bounds, type LevelObject, loadLevel, type PlacedLevel, type Vec2, verbs, type World } from "carom";
import { applyEdits, type Edit, findNodeAtLocation, type Node, parseTree } from "jsonc-parser";

import { clamp, minus, plus, random, range, vec } from "../../kit/index.js";
import type { LinkedFiles } from "../files/linked-files.js";
import { Floors } from "./floors.js";
import { examine, levelEntries, withEveryLayer } from "./level-entries.js";
import type { SceneFile } from "./scene-file.js";

const mostBalls = 12;
const tries = 200;
/** In pixels, for a level without tiles. */
const usualCell = 32;
/** From the surest to the least sure. The last must not be an enemy's. */
const startWords = [/player|hero/i, /start/i, /^(spawn|entry|entrance)[\W_]*(point)?[\W_\d]*$/i];

function startOf(objects: LevelObject[]): Vec2 | undefined {
  const isCalled = (word: RegExp) => (object: LevelObject) =>
    [object.name, ...object.classes].some((each) => word.test(each));
  return startWords.flatMap((word) => objects.find(isCalled(word)) ?? [])[0]?.center;
}

function cellOf({ tilemaps }: PlacedLevel): number | undefined {
  const map = tilemaps[0]?.collider;
  return map && verbs.length(minus(map.cellCenter({ column: 1, row: 0 }), map.cellCenter({ column: 0, row: 0 })));
}

const holds = ({ min, max }: Bounds, { x, y }: Vec2): boolean => x >= min.x && x <= max.x && y >= min.y && y <= max.y;

/** On the floor under the level's own start or nearest to it, or else on the best floor of the first area with one. */
function homeIn({ areas, objects }: PlacedLevel, world: World, size: Vec2): { home: Vec2; bounds: Bounds } | null {
  const start = startOf(objects);
  const all = areas.map(({ bounds }) => bounds);
  const ordered = [...all.filter((bounds) => start && holds(bounds, start)), ...all];
  for (const bounds of ordered) {
    const floors = new Floors(world, bounds, size);
    const home = start ? (floors.under(start) ?? floors.nearest(start)) : floors.best();
    if (home) return { home, bounds };
  }
  const [bounds] = ordered;
  return bounds ? { home: start ?? vec((bounds.min.x + bounds.max.x) / 2, bounds.min.y + size.y), bounds } : null;
}

function bodiesIn(level: PlacedLevel, world: World, cell: number): string[] {
  const size = Math.round(clamp(cell, 8, 128));
  const heroSize = vec(0.75 * size, size - 1);
  const found = homeIn(level, world, heroSize);
  if (!found) return [];
  const { home, bounds } = found;
  const extent = minus(bounds.max, bounds.min);
  const floors = new Floors(world, bounds, heroSize);

  const chance = { seed: 1 };
  const anywhere = (): Vec2 =>
    plus(bounds.min, vec(random(chance, 0.05, 0.95) * extent.x, random(chance, 0.05, 0.8) * extent.y));
  const free = range(tries)
    .map(anywhere)
    .filter((spot) => Math.abs(spot.x - home.x) > 2 * size && floors.isFree(spot));
  const spots = [...free.filter((spot) => floors.under(spot)), ...free.filter((spot) => !floors.under(spot))];

  const at = (x: number, y: number): string => `"position": [${Number(x.toFixed(2))}, ${Number(y.toFixed(2))}]`;
  const hero =
    `{"name": "hero", "type": "arcade", ${at(home.x, home.y)},\n` +
    `     "platformer": {"run_speed": ${7 * size}, "jump_height": ${3.25 * size}},\n` +
    `     "colliders": [{"box": [${heroSize.x}, ${heroSize.y}], "radius": ${size / 8}}]}`;
  const ball = ({ x, y }: Vec2): string =>
    `{${at(Math.round(x), Math.round(y))}, "colliders": [{"circle": ${(3 * size) / 8}}]}`;
  // A ball to every eighth column, so that a small level is not buried.
  const count = Math.min(mostBalls, Math.ceil(extent.x / size / 8));
  return [hero, ...spots.slice(0, count).map(ball)];
}

/** For the first level of a scene, as its rules make it. */
function bodiesFor(file: SceneFile): string[] {
  const [entry] = levelEntries(file.text);
  if (!entry) return [];
  return examine(file, entry, (level, world) =>
    bodiesIn(level, world, cellOf(level) ?? examine(file, withEveryLayer(entry), cellOf) ?? usualCell),
  );
}

const sceneText = (
  level: string,
  bodies: string[],
): string => `// The switches under the picture add rules to the level,
// such as "solid": ["layer:Ground"].
{
  "world": {"units": "pixels"},
  "tilemaps": [{"name": "level", "file": ${JSON.stringify(level)}}],
  "bodies": [
    ${bodies.join(",\n    ")}
  ]
}
`;

export async function sceneAround(level: string, files: LinkedFiles): Promise<string> {
  const [name, text] = [`${level}.json`, sceneText(level, [])];
  // The user has not seen this scene, so an error is to name only the level.
  const [, linked] = await files.load(async (read) =>
    (await loadLevel(await read(level), { name: level, read })).free(),
  );
  return sceneText(level, bodiesFor({ name, text, linked }));
}

/**
 * The text of `after`, whose rules differ from those of `before`. The bodies that `sceneAround` wrote move to where it
 * would now put them, so that none is left in a wall or over nothing. What the user has written stays.
 */
export function withBodiesMoved(before: SceneFile, after: SceneFile): string {
  const [old, fresh] = [bodiesFor(before), bodiesFor(after)];
  const nodeIn = (text: string, ...path: (string | number)[]): Node | undefined => {
    const tree = parseTree(text);
    return tree && findNodeAtLocation(tree, path);
  };
  const cut = (text: string, node: Node | undefined): string | undefined =>
    node && text.slice(node.offset, node.offset + node.length);
  const edits = old.flatMap((was, index): Edit[] => {
    const now = fresh[index] ?? was;
    for (const path of [[], ["position"]]) {
      const node = nodeIn(after.text, "bodies", index, ...path);
      const content = cut(now, nodeIn(now, ...path));
      if (!node || !content || cut(after.text, node) !== cut(was, nodeIn(was, ...path))) continue;
      return [{ offset: node.offset, length: node.length, content }];
    }
    return [];
  });
  return applyEdits(after.text, edits);
}
