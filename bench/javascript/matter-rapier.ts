// Builds a scene of soft bodies in Rapier, from the very nodes and triangles that Carom has.
import Rapier from "@dimforge/rapier2d-compat";

import { stepSeconds } from "./engine.js";
import { cellsOf, gravity, type MatterScene, type MatterSimulation, type Mesh } from "./matter-scene.js";
import { bodyTypes, shapeOf } from "./rapier.js";
import { colliderDefaults, degree } from "./scene.js";

export interface Setting {
  /** Rapier's third model, `Volume`, ignores the modulus. */
  model: keyof typeof Rapier.SoftBodyCellModel;
  solver: keyof typeof Rapier.SoftBodySolver;
  /** Further iterations in each sub-step. Rapier's default is 3. */
  iterations: number;
}

export const methods = (["Constraints", "Fem"] as const).flatMap((solver) =>
  (["Corotational", "NeoHookean"] as const).map((model) => ({ model, solver })),
);

/** Carom's moduli are of plane stress and Rapier's of plane strain. These give the same Lamé parameters. */
function materialOf({ stiffness, poisson }: Mesh["material"]): Rapier.SoftBodyMaterial {
  const material = new Rapier.SoftBodyMaterial();
  material.youngModulus = (stiffness * (1 + 2 * poisson)) / (1 + poisson) ** 2;
  material.poissonRatio = poisson / (1 + poisson);
  return material;
}

function describe({ nodes, triangles, material }: Mesh, setting: Setting): Rapier.SoftBodyDesc {
  const masses = new Float32Array(nodes.length / 2);
  for (const { corners, area } of cellsOf(triangles, nodes)) {
    for (const node of corners) masses[node] = (masses[node] ?? 0) + (material.density * area) / 3;
  }
  return new Rapier.SoftBodyDesc(nodes)
    .setCells(triangles)
    .setMasses(masses)
    .setMaterial(materialOf(material))
    .setSurfaceCollider(Rapier.ColliderDesc.ball(1).setFriction(material.friction))
    .setCellModel(Rapier.SoftBodyCellModel[setting.model])
    .setSolver(Rapier.SoftBodySolver[setting.solver])
    .setAdditionalPgsIterations(setting.iterations)
    .setCanSleep(false);
}

export function buildInRapier({ bodies }: MatterScene, meshes: Mesh[], setting: Setting): MatterSimulation {
  const world = new Rapier.World({ x: 0, y: gravity });
  world.timestep = stepSeconds;
  for (const { type = "dynamic", position, angular_velocity = 0, colliders } of bodies) {
    const description = new Rapier.RigidBodyDesc(bodyTypes[type]).setTranslation(...(position ?? [0, 0]));
    const body = world.createRigidBody(description.setAngvel(angular_velocity * degree).setCanSleep(false));
    for (const solid of colliders) {
      if ("chain" in solid) throw new Error("the benchmark does not yet give Rapier chains");
      const { offset, friction, density } = { ...colliderDefaults, ...solid };
      const shape = shapeOf(solid).setTranslation(...offset);
      world.createCollider(shape.setFriction(friction).setDensity(density), body);
    }
  }
  const softBodies = meshes.map((mesh) => world.createSoftBody(describe(mesh, setting)));
  return {
    step: () => world.step(),
    points: () => softBodies.map((body) => body.particlePositions()),
    free: () => world.free(),
  };
}
