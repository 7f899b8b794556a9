// Makes a body of a game object.
import { type Body, type BodyDef, box, CaromError, circle, type ColliderDef, type Shape, type World } from "carom";
import type Phaser from "phaser";

/** A sprite, an image, a shape, a text, a zone, a container, or anything else that has a place. */
export type Sprite = Phaser.GameObjects.GameObject &
  Pick<Phaser.GameObjects.Components.Transform, "x" | "y" | "rotation" | "scaleX" | "scaleY"> &
  Partial<Record<"width" | "height" | "originX" | "originY", number>>;

function outlineOf(type: string, width: number, height: number): Shape {
  if (!(width > 0 && height > 0)) throw new CaromError("object", "has no size: set one, or give a collider's shape");
  return (type === "Arc" || type === "Ellipse") && width === height ? circle(width / 2) : box(width, height);
}

export function bodyFor(world: World, object: Sprite, definition: BodyDef, colliders: readonly ColliderDef[]): Body {
  const { x, y, rotation, originX = 0.5, originY = 0.5 } = object;
  // A negative scale mirrors the picture about its origin.
  const [width, height] = [(object.width ?? 0) * object.scaleX, (object.height ?? 0) * object.scaleY];
  const placed = colliders.map((collider) => ({
    ...collider,
    shape: collider.shape ?? outlineOf(object.type, Math.abs(width), Math.abs(height)),
    offset: {
      x: (0.5 - originX) * width + (collider.offset?.x ?? 0),
      y: (0.5 - originY) * height + (collider.offset?.y ?? 0),
    },
  }));
  // A child's definition is relative to its parent, and an object's place is not.
  const { parent } = definition;
  const position = definition.position ?? parent?.toLocal({ x, y }) ?? { x, y };
  const angle = definition.angle ?? rotation - (parent?.angle() ?? 0);
  return world.add({ ...definition, position, angle }, placed);
}
