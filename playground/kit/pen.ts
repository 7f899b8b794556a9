// Draws on a canvas, in the world's coordinates.
import type { Body, Bounds, Contour, Pose, Vec2, World } from "carom";

import { css, gray, night, white } from "./colors.js";
import { random } from "./props.js";
import { minus, mix, vec } from "./vectors.js";
import { paintWorld } from "./world-painter.js";

export interface PenOptions {
  /** How far the picture is through the last step. */
  fraction: number;
  contacts: boolean;
  yUp: boolean;
}

interface LineStyle {
  alpha?: number;
  /** In the world's units. */
  width?: number;
  /** As for `css`. */
  light?: number;
  dashed?: boolean;
  closed?: boolean;
}

const fontFamily = '"Inter Variable", system-ui, sans-serif';

export class Pen {
  /** One 800th of the picture's width, in the world's units. */
  readonly unit: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    public view: Bounds,
    readonly options: PenOptions,
  ) {
    const { width, height } = context.canvas;
    const sky = context.createLinearGradient(0, 0, 0, height);
    sky.addColorStop(0, "#10162b");
    sky.addColorStop(1, "#18223d");
    context.resetTransform();
    context.fillStyle = sky;
    context.fillRect(0, 0, width, height);

    this.unit = (view.max.x - view.min.x) / 800;
    const scale = width / (view.max.x - view.min.x);
    const [scaleY, top] = options.yUp ? [-scale, view.max.y] : [scale, view.min.y];
    context.setTransform(scale, 0, 0, scaleY, -view.min.x * scale, -top * scaleY);
    context.lineCap = context.lineJoin = "round";
  }

  /** Everything in it, each thing in the colour of its tag. */
  world(world: World, { joints = false } = {}): void {
    paintWorld(this, world, joints);
  }

  /** Where a body is drawn, which is between two steps. */
  pose(body: Body): Pose {
    return body.interpolatedPose(this.options.fraction);
  }

  /** Draws in a body's own coordinates. */
  on(body: Body, draw: () => void): void {
    const { position, angle } = this.pose(body);
    this.shifted(position, () => {
      this.context.rotate(angle);
      draw();
    });
  }

  shifted(offset: Vec2, draw: () => void): void {
    const { context, view } = this;
    context.save();
    context.translate(offset.x, offset.y);
    this.view = { min: minus(view.min, offset), max: minus(view.max, offset) };
    draw();
    this.view = view;
    context.restore();
  }

  circle(center: Vec2, radius: number, color: number, alpha = 1): void {
    this.context.beginPath();
    this.context.arc(center.x, center.y, radius, 0, 2 * Math.PI);
    this.#fill(color, alpha);
  }

  ring(center: Vec2, radius: number, color: number, style: LineStyle = {}): void {
    this.context.beginPath();
    this.context.arc(center.x, center.y, radius, 0, 2 * Math.PI);
    this.#stroke(color, style);
  }

  box(center: Vec2, width: number, height: number, color: number, { alpha = 1, radius = 0 } = {}): void {
    this.context.beginPath();
    this.context.roundRect(center.x - width / 2, center.y - height / 2, width, height, radius);
    this.#fill(color, alpha);
  }

  polygon(corners: readonly Vec2[], color: number, alpha = 1): void {
    this.#trace(corners);
    this.#fill(color, alpha);
  }

  /** Fills what the outlines enclose, and keeps whatever `decorate` draws within that. */
  region(outlines: readonly Contour[], color: number, decorate?: () => void, alpha = 1): void {
    const { context } = this;
    context.beginPath();
    for (const { points = [] } of outlines) {
      points.forEach(({ x, y }, index) => (index === 0 ? context.moveTo(x, y) : context.lineTo(x, y)));
    }
    this.#fill(color, alpha);
    if (!decorate) return;
    context.save();
    context.clip();
    decorate();
    context.restore();
  }

  line(points: readonly Vec2[], color: number, style: LineStyle = {}): void {
    this.#trace(points);
    if (style.closed) this.context.closePath();
    this.#stroke(color, style);
  }

  /** Centred and upright. The size is in 800ths of the picture's width. */
  text(text: string, center: Vec2, color = gray, size = 18): void {
    const { context } = this;
    const { x, y } = context.getTransform().transformPoint(center);
    context.save();
    context.resetTransform();
    context.font = `600 ${(size * context.canvas.width) / 800}px ${fontFamily}`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.fillStyle = css(color);
    context.fillText(text, x, y);
    context.restore();
  }

  banner(title: string, hint: string, color = white): void {
    const { x, y } = mix(this.view.min, this.view.max, 0.5);
    this.box(vec(x, y - 130), 440, 108, night, { alpha: 0.85, radius: 18 });
    this.text(title, vec(x, y - 147), color, 34);
    this.text(hint, vec(x, y - 106), gray, 20);
  }

  /** Two eyes about a point, which look toward `gaze`, from -1 to 1. */
  eyes(center: Vec2, size: number, gaze: Vec2): void {
    for (const side of [-1, 1]) {
      const eye = vec(center.x + size * (1.15 * side + 0.5 * gaze.x), center.y);
      this.circle(eye, size, white);
      this.circle(vec(eye.x + 0.4 * size * gaze.x, eye.y + 0.4 * size * gaze.y), 0.52 * size, night);
    }
  }

  stars(): void {
    const chance = { seed: 7 };
    for (let star = 0; star < 90; star++) {
      const at = vec(this.view.min.x + random(chance, 0, 800), this.view.min.y + random(chance, 0, 600));
      this.circle(at, random(chance, 0.5, 1.4), white, random(chance, 0.15, 0.6));
    }
  }

  /** A far skyline at about `height`, which has scrolled by `travel`. It repeats every 1,200 units. */
  hills(height: number, travel: number, color: number): void {
    const { min, max } = this.view;
    const skyline = [vec(min.x, max.y)];
    for (let x = 0; x <= 800; x += 10) {
      const turn = (2 * Math.PI * (x + travel)) / 1200;
      skyline.push(vec(min.x + x, height + 42 * Math.sin(2 * turn) + 20 * Math.sin(5 * turn + 1)));
    }
    this.polygon([...skyline, max], color);
  }

  #trace(points: readonly Vec2[]): void {
    this.context.beginPath();
    for (const { x, y } of points) this.context.lineTo(x, y);
  }

  #fill(color: number, alpha: number): void {
    this.context.fillStyle = css(color, alpha);
    this.context.fill();
  }

  #stroke(color: number, { alpha = 1, light = 0, width = 2 * this.unit, dashed = false }: LineStyle): void {
    const { context } = this;
    context.strokeStyle = css(color, alpha, light);
    context.lineWidth = width;
    if (dashed) context.setLineDash([2 * width, 4 * width]);
    context.stroke();
    if (dashed) context.setLineDash([]);
  }
}
