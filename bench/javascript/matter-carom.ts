import { Scene, type SoftBody } from "carom";

import { stepSeconds } from "./engine.js";
import type { MatterScene, MatterSimulation, Mesh } from "./matter-scene.js";

/** Each node has its position, and then its velocity. */
const positionsOf = (body: SoftBody): Float32Array => body.nodes().filter((_, i) => i % 4 < 2);

/** With the meshes as they are at the start. */
export function buildInCarom({ text }: MatterScene): MatterSimulation & { meshes: Mesh[] } {
  const scene = Scene.fromText(text);
  const world = scene.world();
  return {
    meshes: world.softBodies().map((body) => ({
      nodes: positionsOf(body),
      triangles: Uint32Array.from(body.mesh().triangles),
      material: body.material(),
    })),
    step: () => world.step(stepSeconds),
    points: () => [...world.fluids().map((fluid) => fluid.positions()), ...world.softBodies().map(positionsOf)],
    free: () => scene.free(),
  };
}
