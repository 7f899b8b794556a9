// Paints what `world.figures()` lists, between the last two steps.
import type { Body, Figure, Ink, Pose, Vec2, World } from "carom";

import { amber, blue, brown, css, gray, isColor, rainbow, red, slate, teal, unseen, white } from "./colors.js";
import { paintFluid, paintSoftBody } from "./matter-painter.js";
import type { Pen } from "./pen.js";
import { mix, plus, times, vec } from "./vectors.js";

const inks: Partial<Record<Ink, number>> = { static: slate, kinematic: gray, arcade: teal, trigger: blue };

function colorOf({ owner, ink }: Figure): number {
  if (isColor(owner.colliderTag) || owner.colliderTag === unseen) return owner.colliderTag;
  return inks[ink] ?? rainbow(owner.body?.index ?? 0);
}

/** Takes a body's figures from its present pose back to the one at which it is drawn. */
function carryBack(figure: Figure, now: Pose, then: Pose): void {
  const turn = then.angle - now.angle;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  figure.angle += turn;
  for (const point of figure.points) {
    const [x, y] = [point.x - now.position.x, point.y - now.position.y];
    point.x = then.position.x + cos * x - sin * y;
    point.y = then.position.y + sin * x + cos * y;
  }
}

function interpolate(figures: Figure[], world: World, fraction: number): void {
  if (fraction === 1) return;
  const posesAt = (share: number): Map<Body | null, Pose> =>
    new Map(world.movedBodies(share).map(({ body, pose }) => [body, pose]));
  const [present, drawn] = [posesAt(1), posesAt(fraction)];
  for (const figure of figures) {
    const [now, then] = [present.get(figure.owner.body), drawn.get(figure.owner.body)];
    if (now && then) carryBack(figure, now, then);
  }
}

/** The outline of the points, grown by the radius. They wind by positive angles. */
function trace(context: CanvasRenderingContext2D, { points, radius }: Figure): void {
  points.forEach((point, index) => {
    if (radius === 0) {
      if (index === 0) context.moveTo(point.x, point.y);
      else context.lineTo(point.x, point.y);
      return;
    }
    const [before = point, after = point] = [points.at(index - 1), points[(index + 1) % points.length]];
    const from = Math.atan2(before.x - point.x, point.y - before.y);
    const to = points.length === 1 ? from + 2 * Math.PI : Math.atan2(point.x - after.x, after.y - point.y);
    if (index === 0) context.moveTo(point.x + radius * Math.cos(from), point.y + radius * Math.sin(from));
    context.arc(point.x, point.y, radius, from, to);
  });
  // Closing a path costs Chromium as much as the path is long, and a tilemap's is long.
  const [first] = points;
  if (first && radius === 0) context.lineTo(first.x, first.y);
  else context.closePath();
}

/** The outline goes under the fill, which hides it between the pieces of a polygon or a tilemap. */
function paintShape(pen: Pen, pieces: [Figure, ...Figure[]], color: number): void {
  const { context, unit } = pen;
  const [{ ink, type, owner, points, radius, angle }] = pieces;
  const isPlainTrigger = ink === "trigger" && !isColor(owner.colliderTag);
  const isThin = type === "line" && radius === 0;
  context.beginPath();
  for (const piece of pieces) trace(context, piece);
  if (!isPlainTrigger) {
    const isScenery = ink === "static" || isThin;
    context.strokeStyle = css(color, 1, isScenery ? 0.2 : -0.45);
    context.lineWidth = (isScenery ? 3 : 2) * unit;
    context.stroke();
  }
  context.fillStyle = css(color, isPlainTrigger ? 0.22 : 1, ink === "asleep" ? -0.18 : 0);
  context.fill();

  const [center] = points;
  if (type === "circle" && center && (ink === "awake" || ink === "asleep")) {
    const spoke = (share: number): Vec2 => plus(center, times(vec(Math.cos(angle), Math.sin(angle)), share * radius));
    pen.line([spoke(0.35), spoke(0.75)], slate, { alpha: 0.55, width: 0.16 * radius });
  }
}

/** Widens an upright box over its neighbour to the right, if they make one box: a row of tiles is then one piece. */
function stretch(run: Figure | undefined, tile: Figure): boolean {
  const isBox = ({ points, radius }: Figure): boolean =>
    radius === 0 &&
    points.length === 4 &&
    points.every(({ x, y }, i) => x === points.at(i - 1)?.x || y === points.at(i - 1)?.y);
  if (!run || !isBox(run) || !isBox(tile)) return false;
  const xs = tile.points.map(({ x }) => x);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const shared = run.points.filter(({ x, y }) => x === left && tile.points.some((corner) => corner.y === y));
  if (shared.length !== 2 || run.points.some(({ x }) => x > left)) return false;
  for (const corner of shared) corner.x = right;
  return true;
}

function paintShapes(pen: Pen, figures: Figure[]): void {
  const shapes = new Map<string, [Figure, ...Figure[]]>();
  for (const figure of figures) {
    // Scenery of one colour is one shape, however many colliders make it up.
    const isScenery = figure.ink === "static" && figure.type !== "line";
    const key = `${isScenery ? "" : (figure.owner.collider?.index ?? 0)} ${colorOf(figure)} ${figure.ink}`;
    const pieces = shapes.get(key);
    if (!pieces) shapes.set(key, [figure]);
    else if (!figure.owner.cell || !stretch(pieces.at(-1), figure)) pieces.push(figure);
  }
  for (const pieces of shapes.values()) {
    const color = colorOf(pieces[0]);
    if (color !== unseen) paintShape(pen, pieces, color);
  }
}

function paintMarks(pen: Pen, figures: Figure[], color: number, size: number, alpha = 1): void {
  for (const { type, points } of figures) {
    if (type === "point" && points[0]) pen.circle(points[0], size * pen.unit, color);
    else pen.line(points, color, { alpha, width: 0.5 * size * pen.unit });
  }
}

export function paintWorld(pen: Pen, world: World, joints: boolean): void {
  const { fraction, contacts } = pen.options;
  const { view, unit } = pen;
  const tagged = (tag: number, otherwise: number): number => (isColor(tag) ? tag : otherwise);
  const paintedApart = { ropes: false, particles: false, fluids: false, softBodies: false };
  const figures = world.figures({ view, contacts, joints, ...paintedApart });
  const inked = (ink: Ink): Figure[] => figures.filter((figure) => figure.ink === ink);
  const shapes = figures.filter((figure) => figure.owner.collider);
  interpolate(shapes, world, fraction);

  paintMarks(pen, inked("path"), blue, 3, 0.5);
  for (const rope of world.ropes()) {
    const nodes = rope.nodes().map((node) => mix(node.previous, node.position, fraction));
    pen.line(nodes, tagged(rope.tag(), brown), { width: 4 * unit });
  }
  for (const fluid of world.fluids()) paintFluid(pen, fluid, world.definition().unitsPerMeter);
  for (const body of world.softBodies()) paintSoftBody(pen, body);
  paintShapes(pen, shapes);
  for (const emitter of world.emitters()) {
    const color = tagged(emitter.tag(), amber);
    for (const { position, velocity, scale, opacity } of emitter.particles()) {
      pen.circle(plus(position, times(velocity, (fraction - 1) / 60)), Math.abs(3 * scale * unit), color, opacity);
    }
  }
  paintMarks(pen, inked("joint"), white, 2.5, 0.35);
  // The white edge shows them on a red body too.
  paintMarks(pen, inked("contact"), white, 5.5);
  paintMarks(pen, inked("contact"), red, 4);
}
