// The levels that a scene names, each loaded by itself to see what it holds.
import type { PlacedLevel, World } from "carom";
import { parse } from "jsonc-parser";

import { type SceneFile, sceneOf } from "./scene-file.js";

export type RuleList = "solid" | "one_way" | "trigger" | "ignore";

/** An item of a scene's `tilemaps` that has a `file`. */
export interface LevelEntry {
  index: number;
  keys: { file: string } & Partial<Record<RuleList, string[]>>;
  /** The scene's `world`. */
  settings: unknown;
}

/** The text must be that of a scene which loads. */
export function levelEntries(text: string): LevelEntry[] {
  const { world, tilemaps } = parse(text) as { world?: unknown; tilemaps?: Partial<LevelEntry["keys"]>[] | null };
  return (tilemaps ?? []).flatMap(({ file, ...keys }, index) =>
    file === undefined ? [] : [{ index, keys: { file, ...keys }, settings: world }],
  );
}

/** A level tells only of the layers that collide. With these rules that is all of them. */
export function withEveryLayer(entry: LevelEntry): LevelEntry {
  return { ...entry, keys: { ...entry.keys, trigger: ["layer:*"], ignore: [] } };
}

export function examine<T>(file: SceneFile, entry: LevelEntry, look: (level: PlacedLevel, world: World) => T): T {
  const text = JSON.stringify({ world: entry.settings, tilemaps: [{ ...entry.keys, name: "level" }] });
  const scene = sceneOf({ ...file, text });
  try {
    const level = scene.level("level");
    if (!level) throw new Error(`${entry.keys.file} is not a level`);
    return look(level, scene.world());
  } finally {
    scene.free();
  }
}
