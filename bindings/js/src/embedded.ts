// A module travels inside its script, so that no bundler or server has to know about a second file.
import { inflateSync } from "fflate";

/** The bytes that build.ts deflated and wrote in base64. */
export function embedded({ size, base64 }: { size: number; base64: string }): Uint8Array<ArrayBuffer> {
  const characters = atob(base64);
  const deflated = new Uint8Array(characters.length);
  for (let i = 0; i < deflated.length; i++) deflated[i] = characters.charCodeAt(i);
  const out = new Uint8Array(size);
  inflateSync(deflated, { out });
  return out;
}
