// Drags bodies with the pointer.
import type { Body, Joint, Vec2 } from "carom";

import { dt, type Game, minus, type Pointer, times } from "../../kit/index.js";

export interface Grip {
  body: Body;
  /** Where it is held, in its own coordinates. */
  anchor: Vec2;
  /** A dynamic body hangs from a joint. An arcade one is given a velocity. */
  joint: Joint | null;
}

/** In metres: how far a finger may miss a body. */
const reach = 0.12;
/** In m/s². */
const strongestPull = 1000;
/** The share of the way to the pointer that an arcade body goes in a step. */
const eagerness = 0.3;

export function draggableAt(game: Game, point: Vec2): Body | undefined {
  const accept = ({ body }: { body: Body | null }): boolean => body !== null && game.drags?.(body) === true;
  return game.world.nearest(point, reach * game.world.definition().unitsPerMeter, { accept })?.body;
}

function grab(game: Game, pointer: Vec2): Grip | null {
  const { world } = game;
  const meter = world.definition().unitsPerMeter;
  const body = draggableAt(game, pointer);
  if (!body) return null;
  const motor = { maxForce: strongestPull * meter * body.mass() };
  const joint = body.type() === "dynamic" ? world.addJoint({ type: "target", b: body, anchor: pointer, motor }) : null;
  return { body, anchor: body.toLocal(pointer), joint };
}

/** Runs before a step, and gives the grip for the next one. */
export function drag(game: Game, before: Grip | null, pointer: Pointer): Grip | null {
  const target = { x: pointer.x, y: pointer.y };
  const grip = before ?? (pointer.pressed && game.drags ? grab(game, target) : null);
  if (!grip?.body.exists() || grip.joint?.exists() === false) return null;
  if (!pointer.down) {
    grip.joint?.remove();
    return null;
  }
  if (grip.joint) grip.joint.setTarget(target);
  else grip.body.setVelocity(times(minus(target, grip.body.toWorld(grip.anchor)), eagerness / dt));
  return grip;
}
