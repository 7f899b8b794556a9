// Draws what the simulation sees, over the scene.
import type { Bounds, DrawOptions, Figure, Ink, Vec2, World } from "carom";
import type Phaser from "phaser";

type Graphics = Phaser.GameObjects.Graphics;

const colors: Partial<Record<Ink, number>> = {
  static: 0x7ee787,
  kinematic: 0x79c0ff,
  awake: 0xff7bd5,
  asleep: 0xa0a8b4,
  arcade: 0xffa657,
  trigger: 0xf2e85c,
  water: 0x58a6f7,
  sand: 0xf0c070,
  softBody: 0xa58af8,
  contact: 0xff4d4d,
};
const otherColor = 0xffffff;
/** In pixels. */
const markRadius = 2;

/** The direction out of an edge of a figure that winds by positive angles. */
const outward = (from: Vec2, to: Vec2): number => Math.atan2(from.x - to.x, to.y - from.y);

/** A polygon or a line, grown by its radius. */
function trace(graphics: Graphics, { points, radius }: Figure): void {
  points.forEach((point, i) => {
    const [before = point, after = point] = [points.at(i - 1), points[(i + 1) % points.length]];
    if (radius > 0) {
      const [start, end] = [outward(before, point), outward(point, after)];
      graphics.arc(point.x, point.y, radius, start, end < start ? end + 2 * Math.PI : end);
    } else if (i === 0) graphics.moveTo(point.x, point.y);
    else graphics.lineTo(point.x, point.y);
  });
  if (radius > 0 || points.length > 2) graphics.closePath();
}

function draw(graphics: Graphics, figure: Figure): void {
  const { type, radius, angle } = figure;
  const { x, y } = figure.points[0] ?? { x: 0, y: 0 };
  const color = colors[figure.ink] ?? otherColor;
  graphics.lineStyle(1, color).fillStyle(color);
  if (type === "point") graphics.fillRect(x - markRadius, y - markRadius, 2 * markRadius, 2 * markRadius);
  else if (type === "circle") {
    graphics.strokeCircle(x, y, radius).lineBetween(x, y, x + radius * Math.cos(angle), y + radius * Math.sin(angle));
  } else {
    trace(graphics.beginPath(), figure);
    graphics.strokePath();
  }
}

/** What the cameras saw in the last frame, with room for them to have moved or turned. */
function viewOf(cameras: Phaser.Cameras.Scene2D.Camera[]): Bounds | null {
  if (cameras.length === 0 || cameras.some(({ worldView }) => worldView.width === 0)) return null;
  const squares = cameras.map(({ worldView: { centerX, centerY, width, height } }) => ({
    x: centerX,
    y: centerY,
    reach: (width + height) / 2,
  }));
  const ends = (axis: "x" | "y"): number[] =>
    squares.flatMap((each) => [each[axis] - each.reach, each[axis] + each.reach]);
  const [xs, ys] = [ends("x"), ends("y")];
  return { min: { x: Math.min(...xs), y: Math.min(...ys) }, max: { x: Math.max(...xs), y: Math.max(...ys) } };
}

export class DebugView {
  private graphics: Graphics | null = null;

  constructor(private readonly scene: Phaser.Scene) {}

  draw(world: World, options: boolean | DrawOptions): void {
    this.graphics?.clear();
    if (options === false) return;
    const { add, cameras } = this.scene.sys;
    // The game may have destroyed it with the rest of its children.
    if (!this.graphics?.active) this.graphics = add.graphics().setDepth(Number.MAX_VALUE);
    const figures = world.figures({ view: viewOf(cameras.cameras), ...(options === true ? {} : options) });
    for (const figure of figures) draw(this.graphics, figure);
  }

  destroy(): void {
    this.graphics?.destroy();
  }
}
