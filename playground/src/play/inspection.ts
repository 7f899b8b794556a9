// The body that the user has clicked, and what there is to know about it.
import { type Body, type Cell, type Collider, type Id, type Party, type Vec2, verbs, type World } from "carom";

import { type Game, isColor, type Pen, unseen, vec, white } from "../../kit/index.js";

/** By ids, since a rewind makes handles stale. */
export interface Selection {
  collider: Id;
  cell: Cell | null;
}

/** `reach` is how far the point may miss. What moves comes before scenery, and that before triggers. */
export function select(world: World, point: Vec2, reach: number): Selection | null {
  const isSeen = ({ colliderTag }: Party): boolean => colliderTag !== unseen;
  const hit =
    world.nearest(point, reach, { accept: (party) => isSeen(party) && party.body?.type() !== "static" }) ??
    world.nearest(point, reach, { accept: isSeen }) ??
    world.nearest(point, reach, { accept: isSeen, triggers: true });
  return hit && { collider: { index: hit.collider.index, generation: hit.collider.generation }, cell: hit.cell };
}

const short = (value: number): string => String(Number(value.toFixed(3)));
const pair = ({ x, y }: Vec2): string => `${short(x)}, ${short(y)}`;
const degrees = (radians: number): string => `${short((radians * 180) / Math.PI)}°`;

function stateOf(body: Body): string[] {
  if (body.type() === "static") return [];
  const status = body.type() === "arcade" ? Object.entries(body.arcadeStatus()) : [];
  const flags = status.filter(([, value]) => value === true).map(([name]) => name);
  return [body.enabled() ? (body.awake() ? "awake" : "asleep") : "disabled", ...flags];
}

/** What a body that cannot move does not have is left out. */
function motionOf(body: Body): Record<string, string> {
  if (body.type() === "static") return {};
  return {
    Velocity: pair(body.velocity()),
    Spin: `${degrees(body.angularVelocity())}/s`,
    Mass: `${Number(body.mass().toPrecision(4))} kg`,
  };
}

export function factsOf({ world, scene }: Game, selection: Selection): Record<string, string | number> {
  const collider = world.collider(selection.collider);
  if (!collider.exists()) return { Body: "not there at this moment" };
  const body = collider.body();
  const nameOf = (each: Body): string => scene?.bodyName(each) || `#${each.index}`;
  const others = body.contacts().map(({ a, b }) => (a.body === body ? b.body : a.body));
  const touching = [...new Set(others)].flatMap((other) => (other?.exists() ? [nameOf(other)] : []));
  const { friction, restitution } = collider.material();
  const { cell } = selection;
  const tag = body.tag() || collider.tag();
  return {
    Body: nameOf(body),
    Type: [body.type(), ...stateOf(body)].join(", "),
    Position: pair(body.position()),
    Angle: degrees(body.angle()),
    ...motionOf(body),
    // A tile may have a material of its own, and a tilemap's shape is too large to read in every frame.
    ...(cell
      ? { Cell: `${cell.column}, ${cell.row}` }
      : {
          Shape: `${collider.shape().type}${collider.trigger() ? ", trigger" : ""}`,
          Friction: short(friction),
          Restitution: short(restitution),
        }),
    ...(tag !== 0 && !isColor(tag) && { Tag: tag }),
    Joints: body.joints().length,
    Touching: touching.join(", ") || "nothing",
  };
}

function outline(pen: Pen, collider: Collider): void {
  const { min, max } = collider.bounds();
  const body = collider.body();
  const [now, drawn] = [body.position(), pen.pose(body).position];
  const grown = verbs.grow({ min, max }, vec(4 * pen.unit, 4 * pen.unit));
  const corners = [grown.min, vec(grown.max.x, grown.min.y), grown.max, vec(grown.min.x, grown.max.y)];
  pen.shifted(vec(drawn.x - now.x, drawn.y - now.y), () => pen.line(corners, white, { closed: true, dashed: true }));
}

export function markSelection(pen: Pen, world: World, selection: Selection): void {
  const collider = world.collider(selection.collider);
  if (!collider.exists()) return;
  if (selection.cell) pen.ring(collider.cellCenter(selection.cell), 7 * pen.unit, white);
  else outline(pen, collider);
}
