// A scene with the files that it refers to as one zip, and that as a link.
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";

import type { GivenFiles } from "../page/file-drop.js";
import type { Contents } from "./linked-files.js";
import { partsOf } from "./paths.js";

/** Firefox follows no address of more than 2²⁰ characters. */
const longestLink = 1_000_000;
const mostUnpackedBytes = 256 * 2 ** 20;

/** The scene comes first. Unpacked, it finds each file where it looks for it. */
export function zipOf(name: string, text: string, linked: Contents): Uint8Array {
  const climbs = [...linked.keys()].map((path) => path.split("/").filter((part) => part === "..").length);
  const folder = "scene/".repeat(Math.max(0, ...climbs));
  const files = [[name, strToU8(text)] as const, ...linked];
  return zipSync(Object.fromEntries(files.map(([path, bytes]) => [partsOf(folder + path).join("/"), bytes])));
}

export function unzipped(bytes: Uint8Array): GivenFiles {
  let size = 0;
  const files = unzipSync(bytes, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > mostUnpackedBytes) throw new Error(`it holds more than ${mostUnpackedBytes / 2 ** 20} MB`);
      return !name.endsWith("/") && !name.startsWith("__MACOSX/");
    },
  });
  return new Map(Object.entries(files).map(([path, content]) => [path, new Blob([content])]));
}

/** What follows `#scene=` in a link. */
export function encodeLink(zip: Uint8Array): string {
  const code = btoa(strFromU8(zip, true)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (code.length > longestLink) throw new Error("This scene is too large for a link. Download it instead.");
  return code;
}

export function decodeLink(code: string): GivenFiles {
  return unzipped(strToU8(atob(code.replaceAll("-", "+").replaceAll("_", "/")), true));
}
