// Finds what can be opened among the user's files, by what they hold.
import { parse } from "jsonc-parser";

import type { GivenFiles } from "../page/file-drop.js";
import { bytesOf } from "./linked-files.js";
import { folderOf, matchesOf } from "./paths.js";

/** From the first to be opened to the last. A scene wins over a level only if it names one of the files. */
const kinds = ["scene of a level", "world", "level", "scene", "recording", "save", "other json"] as const;
export type Kind = (typeof kinds)[number];

export interface Choice {
  path: string;
  file: Blob;
  kind: Kind;
}

export async function textOf(file: Blob): Promise<string> {
  const bytes = await bytesOf(file);
  const encoding = { 0xfffe: "utf-16le", 0xfeff: "utf-16be" }[((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0)];
  return new TextDecoder(encoding).decode(bytes);
}

const fieldsOf = (value: unknown): Record<string, unknown> => (typeof value === "object" ? { ...value } : {});
const itemsOf = (value: unknown): Record<string, unknown>[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

function kindOfJson(text: string, isGiven: (path: string) => boolean): Kind | null {
  const json = fieldsOf(parse(text));
  const has = (...keys: string[]): boolean => keys.every((key) => key in json);
  if (itemsOf(json.tilemaps).some(({ file }) => typeof file === "string" && isGiven(file))) return "scene of a level";
  if (itemsOf(json.maps).some((map) => "fileName" in map)) return "world";
  if (has("layers", "tilewidth") || has("defs", "levels") || has("defs", "worlds")) return "level";
  if (Array.isArray(json.bodies) || Array.isArray(json.tilemaps)) return "scene";
  // A tileset, a template, or a level of an LDtk project.
  return has("tilecount") || has("object") || has("layerInstances") ? null : "other json";
}

async function kindOf(path: string, file: Blob, files: GivenFiles): Promise<Kind | null> {
  if (/\.world$/i.test(path)) return "world";
  if (/\.(tmx|tmj|ldtk)$/i.test(path)) return "level";
  if (/^(image|audio|video|font)\//.test(file.type)) return null;
  if (/\.jsonc?$/i.test(path)) {
    return kindOfJson(await textOf(file), (level) => matchesOf(level, folderOf(path), files.keys()).length > 0);
  }
  const head = await textOf(file.slice(0, 512));
  if (head.startsWith("CAROMREC")) return "recording";
  if (head.startsWith("CAROMSAV")) return "save";
  return /\.xml$/i.test(path) && /<map\s[^>]*tilewidth/.test(head) ? "level" : null;
}

/** The likeliest first: by kind, then those nearest the top of their folder, and level 2 before level 10. */
export async function choicesAmong(files: GivenFiles): Promise<Choice[]> {
  const choices: Choice[] = [];
  for (const [path, file] of files) {
    // In a folder, a file that cannot be read or parsed must not keep the others from opening.
    const kind = await (folderOf(path) ? kindOf(path, file, files).catch(() => null) : kindOf(path, file, files));
    if (kind) choices.push({ path, file, kind });
  }
  const depthOf = ({ path }: Choice): number => path.split("/").length;
  choices.sort(
    (a, b) =>
      kinds.indexOf(a.kind) - kinds.indexOf(b.kind) ||
      depthOf(a) - depthOf(b) ||
      a.path.localeCompare(b.path, "en", { numeric: true }),
  );
  // Any other JSON may be a scene with a mistake, if the user has picked it and nothing better.
  const known = choices.filter(({ kind }) => kind !== "other json");
  return known.length > 0 ? known : choices.filter(({ path }) => !folderOf(path));
}
