// Paints fluids and soft bodies, between the last two steps.
import type { Fluid, SoftBody, Vec2 } from "carom";

import { amber, blue, css, isColor, pink, white } from "./colors.js";
import { dt } from "./demo.js";
import type { Pen } from "./pen.js";
import { range, vec } from "./vectors.js";

const grainShades = [-0.22, -0.1, 0, 0.2];

function paintWater(pen: Pen, water: Fluid, color: number, meter: number): void {
  const outlines = water.outlines();
  const spacing = water.definition().spacing ?? 0;
  const { context } = pen;
  // Under the fill, the line leaves a bright rim, and reaches the walls.
  for (const { points } of outlines) pen.line(points, color, { width: spacing, closed: true, light: 0.55 });
  pen.region(outlines, color);

  // What moves fast shows as foam.
  const foaming = 2.5 * meter;
  context.beginPath();
  for (const { position, velocity } of water.particles()) {
    const radius = Math.min(Math.hypot(velocity.x, velocity.y) / foaming - 0.5, 1) * 0.4 * spacing;
    if (radius <= 0) continue;
    context.moveTo(position.x + radius, position.y);
    context.arc(position.x, position.y, radius, 0, 2 * Math.PI);
  }
  context.fillStyle = css(white, 0.4);
  context.fill();
}

function paintSand(pen: Pen, sand: Fluid, color: number): void {
  const { context } = pen;
  const back = (pen.options.fraction - 1) * dt;
  const radius = 0.66 * (sand.definition().spacing ?? 0);
  const grains = sand.particles();
  grainShades.forEach((light, shade) => {
    context.beginPath();
    grains.forEach(({ position, velocity }, index) => {
      // Two bits of a hash, since grains are added in rows and would make stripes.
      if (Math.imul(index * index, 0x9e3779b1) >>> 30 !== shade) return;
      const [x, y] = [position.x + back * velocity.x, position.y + back * velocity.y];
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    });
    context.fillStyle = css(color, 1, light);
    context.fill();
  });
}

export function paintFluid(pen: Pen, fluid: Fluid, meter: number): void {
  const { kind, tag } = fluid.definition();
  if (kind === "sand") paintSand(pen, fluid, isColor(tag) ? tag : amber);
  else paintWater(pen, fluid, isColor(tag) ? tag : blue, meter);
}

/** The corners of each triangle: where they are drawn, and where they were in the shape that it was made from. */
function trianglesOf(pen: Pen, body: SoftBody): { at: Vec2; place: Vec2 }[][] {
  const back = (pen.options.fraction - 1) * dt;
  const nodes = body.nodes();
  const { places, triangles } = body.mesh();
  const corners = places.map((place, node) => {
    const [x = 0, y = 0, vx = 0, vy = 0] = nodes.subarray(4 * node, 4 * node + 4);
    return { at: vec(x + back * vx, y + back * vy), place };
  });
  return range(triangles.length / 3).map((i) =>
    triangles.slice(3 * i, 3 * i + 3).flatMap((node) => corners[node] ?? []),
  );
}

export function paintSoftBody(pen: Pen, body: SoftBody): void {
  const color = isColor(body.tag()) ? body.tag() : pink;
  const triangles = trianglesOf(pen, body).map((corners) => ({ points: corners.map(({ at }) => at) }));
  // The mesh's lines go under the fill, which leaves the outer edge, and faintly over it.
  const { context, unit } = pen;
  context.beginPath();
  for (const { points } of triangles) {
    points.forEach(({ x, y }, index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
    context.closePath();
  }
  context.strokeStyle = css(color, 1, 0.45);
  context.lineWidth = 4 * unit;
  context.stroke();
  context.fillStyle = css(color);
  context.fill();
  context.strokeStyle = css(white, 0.14);
  context.lineWidth = unit;
  context.stroke();
}

/** Gives the function that tells where a point of a soft body's first shape is drawn, for paint that bends with it. */
export function skinOf(pen: Pen, body: SoftBody): (place: Vec2) => Vec2 {
  const triangles = trianglesOf(pen, body);
  const spanned = (p: Vec2, a: Vec2, b: Vec2): number => (a.x - p.x) * (b.y - p.y) - (a.y - p.y) * (b.x - p.x);
  return (place) => {
    // By its barycentric weights in the triangle that it is deepest in.
    let best = { depth: -Infinity, at: place };
    for (const [a, b, c] of triangles) {
      if (!a || !b || !c) continue;
      const whole = spanned(a.place, b.place, c.place);
      const [u, v] = [spanned(place, b.place, c.place) / whole, spanned(place, c.place, a.place) / whole];
      const w = 1 - u - v;
      const depth = Math.min(u, v, w);
      if (depth <= best.depth) continue;
      best = { depth, at: vec(u * a.at.x + v * b.at.x + w * c.at.x, u * a.at.y + v * b.at.y + w * c.at.y) };
    }
    return best.at;
  };
}
