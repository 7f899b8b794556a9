// Builds a scene in Rapier, with its default settings, no events, and Carom's rules for friction and restitution.
import Rapier from "@dimforge/rapier2d-compat";

import { type Engine, named, pointOf, type Simulation, type States, stepSeconds } from "./engine.js";
import { anchorsOf, type Body, type Collider, colliderDefaults, degree } from "./scene.js";
import type { Joint, Point, Scene } from "./scene.js";

const { CoefficientCombineRule, ColliderDesc, JointData, RigidBodyDesc, RigidBodyType } = Rapier;

export const bodyTypes = {
  dynamic: RigidBodyType.Dynamic,
  static: RigidBodyType.Fixed,
  kinematic: RigidBodyType.KinematicVelocityBased,
};

export function shapeOf(collider: Collider): Rapier.ColliderDesc {
  if ("box" in collider) return ColliderDesc.cuboid(collider.box[0] / 2, collider.box[1] / 2);
  if ("circle" in collider) return ColliderDesc.ball(collider.circle);
  if ("capsule" in collider) {
    const { a, b, radius } = collider.capsule;
    const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
    return ColliderDesc.capsule(Math.hypot(dx, dy) / 2, radius)
      .setTranslation(a[0] + dx / 2, a[1] + dy / 2)
      .setRotation(Math.atan2(dy, dx) - Math.PI / 2); // Rapier's capsule lies along y
  }
  const hull = ColliderDesc.convexHull(new Float32Array(collider.polygon.flat()));
  if (!hull) throw new Error("Rapier refused a polygon");
  return hull;
}

class RapierSimulation implements Simulation {
  private readonly world: Rapier.World;
  private readonly bodies = new Map<string, Rapier.RigidBody>();

  constructor(private readonly scene: Scene) {
    this.world = new Rapier.World(new Rapier.Vector2(...scene.gravity));
    this.world.lengthUnit = scene.unitsPerMeter;
    this.world.timestep = stepSeconds;
    for (const body of scene.bodies) this.addBody(body);
    for (const joint of scene.joints) this.addHinge(joint);
  }

  step(): void {
    this.world.step();
  }

  states(): States {
    const states: States = {};
    for (const [name, body] of this.bodies) {
      const [position, velocity] = [pointOf(body.translation()), pointOf(body.linvel())];
      states[name] = { position, angle: body.rotation() / degree, velocity };
    }
    return states;
  }

  free(): void {
    this.world.free();
  }

  private addBody(body: Body): void {
    const description = new RigidBodyDesc(bodyTypes[body.type ?? "dynamic"])
      .setTranslation(...body.position)
      .setRotation((body.angle ?? 0) * degree)
      .setLinvel(...(body.velocity ?? [0, 0]))
      .setAngvel((body.angular_velocity ?? 0) * degree)
      .setCanSleep(this.scene.sleep);
    const made = this.world.createRigidBody(description);
    for (const collider of body.colliders) this.addCollider(made, collider);
    if (body.name) this.bodies.set(body.name, made);
  }

  private addCollider(body: Rapier.RigidBody, collider: Collider): void {
    const { offset, friction, restitution, density, mask } = { ...colliderDefaults, ...collider };
    const description = shapeOf(collider);
    description
      .setTranslation(description.translation.x + offset[0], description.translation.y + offset[1])
      .setFriction(friction)
      .setFrictionCombineRule(CoefficientCombineRule.Average)
      .setRestitution(restitution)
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
      .setDensity(density / this.scene.unitsPerMeter ** 2);
    if (mask) description.setCollisionGroups(0);
    this.world.createCollider(description, body);
  }

  private addHinge(joint: Joint): void {
    if (joint.type !== "revolute") throw new Error(`the benchmark does not yet give Rapier ${joint.type} joints`);
    const [a, b] = [named(this.bodies, joint.a), named(this.bodies, joint.b)];
    const [anchorA, anchorB] = anchorsOf(joint);
    const local = (body: Rapier.RigidBody, [x, y]: Point): Rapier.Vector =>
      new Rapier.Vector2(x - body.translation().x, y - body.translation().y);
    const data = JointData.revolute(local(a, anchorA), local(b, anchorB));
    const hinge = this.world.createImpulseJoint(data, a, b, true);
    if (!(hinge instanceof Rapier.RevoluteImpulseJoint)) throw new Error("Rapier made another joint than a hinge");
    hinge.setContactsEnabled(false);
    if (joint.limits) hinge.setLimits(joint.limits[0] * degree, joint.limits[1] * degree);
  }
}

// It warns about its own use of a deprecated call.
const warn = console.warn.bind(console);
console.warn = () => undefined;
await Rapier.init();
console.warn = warn;

export const rapier: Engine = {
  name: "Rapier",
  files: [new URL(import.meta.resolve("@dimforge/rapier2d-compat"))],
  lacks({ joints }) {
    if (joints.some((joint) => joint.type === "wheel")) return "wheel joints";
    if (joints.some((joint) => joint.type === "distance")) return "rigid distance joints";
    return undefined;
  },
  build: (scene) => new RapierSimulation(scene),
};
