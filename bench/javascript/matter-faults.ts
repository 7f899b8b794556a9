// How far a fluid or a soft body is from its size at rest, measured alike for every engine.
import { cellsOf, type Mesh, pointAt } from "./matter-scene.js";

export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: number[]): number => sum(values) / values.length;

/**
 * The mean excess of the density over that at rest, at every fifth particle. The kernel is Wendland's, and is wide, so
 * that it sees the volume and not the pattern in which an engine packs its particles.
 */
export function compressionOf(particles: Float32Array, spacing: number): number {
  const reach = 4 * spacing;
  const weight = (7 / Math.PI) * (spacing / reach) ** 2;
  const points = Array.from({ length: particles.length / 2 }, (_, i) => pointAt(particles, i));
  const columns = new Map<number, typeof points>();
  for (const point of points) {
    const key = Math.floor(point[0] / reach);
    const column = columns.get(key) ?? [];
    column.push(point);
    columns.set(key, column);
  }
  const samples = points.filter((_, i) => i % 5 === 0);
  return mean(
    samples.map(([x, y]) => {
      let density = 0;
      for (const side of [-1, 0, 1]) {
        for (const other of columns.get(Math.floor(x / reach) + side) ?? []) {
          const q = Math.sqrt((other[0] - x) ** 2 + (other[1] - y) ** 2) / reach;
          if (q < 1) density += weight * (1 - q) ** 4 * (1 + 4 * q);
        }
      }
      return Math.max(density - 1, 0);
    }),
  );
}

/** The mean share by which a body's area differs from that at rest. */
export function areaErrorOf(bodies: Float32Array[], meshes: Mesh[]): number {
  return mean(
    meshes.map(({ triangles, nodes }, i) => {
      const areaOf = (points: Float32Array): number => sum(cellsOf(triangles, points).map(({ area }) => area));
      return Math.abs(areaOf(bodies[i] ?? new Float32Array()) / areaOf(nodes) - 1);
    }),
  );
}
