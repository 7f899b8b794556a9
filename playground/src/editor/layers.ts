// Which layers of a level are solid, and the rules that change that.
import type { Collider, PlacedLevel } from "carom";
import { applyEdits, modify } from "jsonc-parser";

import { examine, type LevelEntry, levelEntries, type RuleList, withEveryLayer } from "./level-entries.js";
import type { SceneFile } from "./scene-file.js";

/** The most that anything in a layer does. */
export type Role = "no shapes" | "not solid" | "trigger" | "solid";

function blocks(collider: Collider): boolean {
  if (collider.trigger()) return false;
  const shape = collider.shape();
  return shape.type !== "tilemap" || shape.cells.some((tile) => tile > 0 && !shape.tiles[tile - 1]?.trigger);
}

/** Layers of one name are one layer to a rule, in however many levels. */
function rolesIn({ tilemaps, objects }: PlacedLevel): Map<string, Role> {
  const found = new Map<string, Role>();
  const things = [...tilemaps.map(({ layer, collider }) => ({ layer, colliders: [collider] })), ...objects];
  for (const { layer, colliders } of things) {
    const before = found.get(layer) ?? "no shapes";
    if (before === "solid") continue;
    found.set(layer, colliders.some(blocks) ? "solid" : colliders.length > 0 ? "trigger" : before);
  }
  return found;
}

/** Every layer that holds anything. */
export function layersOf(file: SceneFile, entry: LevelEntry): Map<string, Role> {
  const actual = examine(file, entry, rolesIn);
  const layers = examine(file, withEveryLayer(entry), rolesIn);
  for (const [name, possible] of layers) {
    const role = actual.get(name) ?? "no shapes";
    layers.set(name, role === "no shapes" && possible !== "no shapes" ? "not solid" : role);
  }
  return layers;
}

const entryIn = (text: string, index: number): LevelEntry | undefined =>
  levelEntries(text).find((each) => each.index === index);

function solidLayers(file: SceneFile, index: number): string[] {
  const entry = entryIn(file.text, index);
  return [...(entry ? examine(file, entry, rolesIn) : [])].flatMap(([name, role]) => (role === "solid" ? name : []));
}

/** The scene's text with the fewest rules that make the layer solid or not, or null where other rules forbid that. */
function withRules(file: SceneFile, index: number, layer: string, solid: boolean): string | null {
  const change = (text: string, list: RuleList, edit: (rules: string[]) => string[]): string => {
    const before = entryIn(text, index)?.keys[list] ?? [];
    const after = edit(before);
    if (after.length === before.length) return text;
    return applyEdits(text, modify(text, ["tilemaps", index, list], after.length > 0 ? after : undefined, {}));
  };
  const rule = `layer:${layer}`;
  // A rule that names only a layer leaves its ladders and coins passable. If it holds nothing else, they are meant.
  const forceful = `${rule}+name:*`;
  const isOther = (each: string): boolean =>
    ![layer, rule, forceful].some((own) => own.toLowerCase() === each.toLowerCase());
  const contrary: RuleList[] = solid ? ["ignore", "trigger"] : ["solid", "one_way"];
  const bare = contrary.reduce((text, list) => change(text, list, (rules) => rules.filter(isOther)), file.text);
  const adding = (list: RuleList, added: string): string => change(bare, list, (rules) => [...rules, added]);
  const attempts = solid ? [bare, adding("solid", rule), adding("solid", forceful)] : [bare, adding("ignore", rule)];
  return attempts.find((text) => solidLayers({ ...file, text }, index).includes(layer) === solid) ?? null;
}

/** The same, and the other layers stay as they are, although the engine may have judged them by this one. */
export function switched(file: SceneFile, index: number, layer: string, solid: boolean): string | null {
  let text = withRules(file, index, layer, solid);
  if (text === null) return null;
  const [before, after] = [solidLayers(file, index), solidLayers({ ...file, text }, index)];
  for (const other of new Set([...before, ...after])) {
    const isChanged = other.toLowerCase() !== layer.toLowerCase() && before.includes(other) !== after.includes(other);
    if (isChanged) text = withRules({ ...file, text }, index, other, before.includes(other)) ?? text;
  }
  return text;
}
