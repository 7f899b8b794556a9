// The scenes in bench/matter, and what the benchmark asks of each engine that runs them.
import { readFileSync } from "node:fs";

import type { Point } from "./scene.js";

export type Solid = ({ box: Point } | { circle: number } | { chain: Point[] }) & { offset?: Point; density?: number };

export interface Body {
  type?: "dynamic" | "static" | "kinematic";
  position?: Point;
  angular_velocity?: number;
  colliders: Solid[];
}

export interface Spout {
  position: Point;
  velocity: Point;
  width: number;
}

export interface MatterScene {
  name: string;
  text: string;
  bodies: Body[];
  fluids?: [{ spacing: number; spouts?: Spout[] }];
}

/** A soft body at rest. Its nodes are x and y in turn. */
export interface Mesh {
  nodes: Float32Array;
  triangles: Uint32Array;
  material: { density: number; stiffness: number; poisson: number; friction: number };
}

export interface MatterSimulation {
  step(): void;
  /** For each fluid or soft body, the x and y of its particles or nodes in turn. */
  points(): Float32Array[];
  free(): void;
}

export const gravity = -9.8;

const keysRead = [
  ...["version", "world", "sleep", "bodies", "name", "type", "position", "angular_velocity"],
  ...["colliders", "box", "circle", "chain", "offset", "density"],
  ...["fluids", "spacing", "spouts", "velocity", "width", "soft_bodies", "stiffness"],
];

/** Throws at a key that the peers' builders do not know, so that no peer is timed on a simpler scene. */
export function readMatterScene(name: string): MatterScene {
  const text = readFileSync(new URL(`../matter/${name}.json`, import.meta.url), "utf8");
  const file = JSON.parse(text, function (this: unknown, key, value: unknown) {
    if (!key || Array.isArray(this) || keysRead.includes(key)) return value;
    throw new Error(`${name}: the benchmark does not yet give the peers the key "${key}"`);
  }) as Pick<MatterScene, "bodies" | "fluids">;
  return { ...file, name, text };
}

export function pointAt(points: Float32Array, index: number): Point {
  return [points[2 * index] ?? NaN, points[2 * index + 1] ?? NaN];
}

export function segmentsOf(chain: Point[]): [Point, Point][] {
  return chain.slice(1).map((end, i) => [chain[i] ?? end, end]);
}

export function cellsOf(triangles: Uint32Array, nodes: Float32Array): { corners: number[]; area: number }[] {
  return Array.from({ length: triangles.length / 3 }, (_, i) => {
    const [a = NaN, b = NaN, c = NaN] = triangles.subarray(3 * i, 3 * i + 3);
    const [[ax, ay], [bx, by], [cx, cy]] = [pointAt(nodes, a), pointAt(nodes, b), pointAt(nodes, c)];
    return { corners: [a, b, c], area: ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax)) / 2 };
  });
}
