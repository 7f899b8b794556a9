// The demos, in the gallery's order. Each id is the name of a file in demos/.
import type { Demo } from "../kit/index.js";

export const groups = {
  Games: ["platformer", "asteroids", "lunar-lander", "flappy", "skate", "flip", "top-down", "racing", "volley", "pool"],
  "Rigid bodies and rollback": ["pyramid", "ragdolls", "cart", "clockwork", "tank", "rollback"],
  "Breaking, flowing and wobbling": ["artillery", "siege", "dam", "hourglass", "jelly-car"],
  "Arcade motion": ["plinko", "drum", "slopes", "wind", "swept", "world-wrap"],
  "Ropes, paths and effects": ["rope", "puppet", "maze", "paths", "rhythm", "particles"],
};

const demos = import.meta.glob<Demo>("../demos/*.ts", { eager: true, import: "default" });
const sources = import.meta.glob<string>("../demos/*.ts", { query: "?raw", import: "default" });

export const findDemo = (id: string): Demo | undefined => demos[`../demos/${id}.ts`];

export async function readSource(id: string): Promise<string> {
  const source = (await sources[`../demos/${id}.ts`]?.()) ?? "";
  return source.replaceAll("// prettier-ignore\n", "");
}
