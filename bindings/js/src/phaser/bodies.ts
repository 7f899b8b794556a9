// Makes a body of a game object.
import { box, CaromError, circle } from "carom";
import type { Body, BodyDef, ColliderDef, Shape, Vec2, World } from "carom";
import type Phaser from "phaser";

import { copyOf } from "./settings.js";

/** A sprite, an image, a shape, a text, a zone, a container, or anything else that has a place. */
export type Sprite = Phaser.GameObjects.GameObject &
  Pick<Phaser.GameObjects.Components.Transform, "x" | "y" | "rotation" | "scaleX" | "scaleY"> &
  Partial<Record<"width" | "height" | "originX" | "originY", number>>;

/** Its place would be the container's, and not the world's. */
export function checkUncontained(object: Sprite): void {
  if (object.parentContainer as unknown) throw new CaromError("object", "is in a container: give that the body");
}

function outlineOf(type: string, width: number, height: number): Shape {
  if (!(width > 0 && height > 0)) throw new CaromError("object", "has no size: set one, or give a collider's shape");
  return (type === "Arc" || type === "Ellipse") && width === height ? circle(width / 2) : box(width, height);
}

/** What is no vector is passed on as it is, for the world to refuse. */
function shifted(offset: Vec2 | undefined, by: Vec2): Vec2 {
  if (offset === undefined) return by;
  const { x, y } = Object(offset) as Partial<Vec2>;
  return typeof x === "number" && typeof y === "number" ? { x: by.x + x, y: by.y + y } : offset;
}

export function bodyFor(world: World, object: Sprite, definition: BodyDef, colliders: readonly ColliderDef[]): Body {
  const { x, y, rotation, originX = 0.5, originY = 0.5 } = object;
  // A negative scale mirrors the picture about its origin.
  const [width, height] = [(object.width ?? 0) * object.scaleX, (object.height ?? 0) * object.scaleY];
  const placed = colliders.map(copyOf).map((collider) => ({
    ...collider,
    shape: collider.shape ?? outlineOf(object.type, Math.abs(width), Math.abs(height)),
    offset: shifted(collider.offset, { x: (0.5 - originX) * width, y: (0.5 - originY) * height }),
  }));
  const { parent, position, angle, ...rest } = copyOf(definition);
  const body = world.add({ ...rest, position: position ?? { x, y }, angle: angle ?? rotation }, placed);
  if (!parent) return body;
  // A child's definition is in its parent's units, and a picture is not. `setParent` keeps the place and the size.
  try {
    body.setParent(parent);
    if (position) body.setLocalPosition(position);
    if (angle !== undefined) body.setLocalAngle(angle);
  } catch (error) {
    body.remove();
    throw error;
  }
  return body;
}
