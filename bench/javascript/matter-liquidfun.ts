// Builds a scene of water in LiquidFun's SIMD build, with its default settings.
/// <reference types="liquidfun-wasm" />
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import { stepSeconds } from "./engine.js";
import { type Body, gravity, type MatterScene, type MatterSimulation, pointAt } from "./matter-scene.js";
import { segmentsOf, type Solid, type Spout } from "./matter-scene.js";
import { colliderDefaults, degree, type Point } from "./scene.js";

// The package's types are declared under another name, and it would load its WebAssembly with fetch.
const require = createRequire(import.meta.url);
const load = require("liquidfun-wasm/dist/umd/Box2D.simd.js") as typeof import("box2d-wasm");
const wasm = readFileSync(require.resolve("liquidfun-wasm/dist/umd/Box2D.simd.wasm"));
const b2 = await load({ wasmBinary: new Uint8Array(wasm).buffer });

const bodyTypes = { dynamic: b2.b2_dynamicBody, static: b2.b2_staticBody, kinematic: b2.b2_kinematicBody };

/** LiquidFun's particles rest three quarters of a diameter apart. */
const spacingInRadii = 1.5;

export class LiquidFunSimulation implements MatterSimulation {
  readonly iterations: number;
  private readonly owned: Box2D.WrapperObject[] = [];
  private readonly world = this.own(new b2.b2World(this.vector([0, gravity])));
  private readonly particle = this.own(new b2.b2ParticleDef());
  private readonly water: Box2D.b2ParticleSystem;
  private readonly spacing: number;
  private readonly spouts: (Spout & { poured: number })[];

  /** Without `iterations` it takes as many as LiquidFun recommends. */
  constructor({ name, bodies, fluids }: MatterScene, particles: Float32Array, iterations?: number) {
    if (!fluids) throw new Error(`${name} has no fluid`);
    const [{ spacing, spouts = [] }] = fluids;
    this.spacing = spacing;
    this.spouts = spouts.map((spout) => ({ ...spout, poured: 0 }));
    for (const body of bodies) this.addBody(body);
    const definition = this.own(new b2.b2ParticleSystemDef());
    definition.radius = spacing / spacingInRadii;
    this.water = this.world.CreateParticleSystem(definition);
    for (let i = 0; i < particles.length / 2; i++) this.addParticle(pointAt(particles, i), [0, 0]);
    this.iterations = iterations ?? this.world.CalculateReasonableParticleIterations(stepSeconds);
  }

  step(): void {
    for (const spout of this.spouts) this.pour(spout);
    this.world.Step(stepSeconds, 8, 3, this.iterations);
  }

  points(): Float32Array[] {
    const first = b2.getPointer(this.water.GetPositionBuffer()) / Float32Array.BYTES_PER_ELEMENT;
    return [b2.HEAPF32.slice(first, first + 2 * this.water.GetParticleCount())];
  }

  free(): void {
    for (const value of this.owned) b2.destroy(value);
  }

  private own<T extends Box2D.WrapperObject>(value: T): T {
    this.owned.push(value);
    return value;
  }

  private vector([x, y]: Point): Box2D.b2Vec2 {
    return this.own(new b2.b2Vec2(x, y));
  }

  private addParticle(position: Point, velocity: Point): void {
    this.particle.position.Set(...position);
    this.particle.velocity.Set(...velocity);
    this.water.CreateParticle(this.particle);
  }

  /** Adds a row of particles for each spacing that the jet has advanced. */
  private pour(spout: Spout & { poured: number }): void {
    const { position, velocity, width } = spout;
    const speed = Math.hypot(...velocity);
    const [dx, dy] = [velocity[0] / speed, velocity[1] / speed];
    const count = Math.round(width / this.spacing);
    for (spout.poured += speed * stepSeconds; spout.poured >= this.spacing; spout.poured -= this.spacing) {
      const along = spout.poured - this.spacing;
      for (let i = 0; i < count; i++) {
        const across = (i - (count - 1) / 2) * this.spacing;
        this.addParticle([position[0] + along * dx - across * dy, position[1] + along * dy + across * dx], velocity);
      }
    }
  }

  private addBody({ type = "dynamic", position = [0, 0], angular_velocity = 0, colliders }: Body): void {
    const definition = this.own(new b2.b2BodyDef());
    definition.type = bodyTypes[type];
    definition.position = this.vector(position);
    definition.angularVelocity = angular_velocity * degree;
    const body = this.world.CreateBody(definition);
    for (const solid of colliders) {
      const { density, friction } = { ...colliderDefaults, ...solid };
      for (const shape of this.shapesOf(solid)) body.CreateFixture(shape, density).SetFriction(friction);
    }
  }

  private shapesOf(solid: Solid): Box2D.b2Shape[] {
    const [x, y] = solid.offset ?? [0, 0];
    if ("chain" in solid) {
      return segmentsOf(solid.chain).map(([a, b]) => {
        const edge = this.own(new b2.b2EdgeShape());
        edge.SetTwoSided(this.vector([x + a[0], y + a[1]]), this.vector([x + b[0], y + b[1]]));
        return edge;
      });
    }
    if ("circle" in solid) {
      return [Object.assign(this.own(new b2.b2CircleShape()), { m_radius: solid.circle, m_p: this.vector([x, y]) })];
    }
    const box = this.own(new b2.b2PolygonShape());
    box.SetAsBox(solid.box[0] / 2, solid.box[1] / 2, this.vector([x, y]), 0);
    return [box];
  }
}
