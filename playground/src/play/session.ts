// One run of a demo: its game, and all that is needed to take that back to an earlier moment.
import { type Bounds, type Snapshot, StageTimer, type Vec2 } from "carom";

import { type Demo, type Game, type Input, mix, screen, white } from "../../kit/index.js";
import { Pen } from "../../kit/pen.js";
import { drag, draggableAt, type Grip } from "./hand.js";

export type Tuning = Readonly<Record<string, number>>;

/** All that comes into one step from outside. */
export interface Turn {
  input: Input;
  tuning: Tuning;
}

/**
 * The view stands still while a body is dragged. One that followed the body would carry the pointer along, and that
 * the body, without end.
 */
interface HeldView {
  view: Bounds;
  /** Until it has caught up with the game's again. */
  steps: number;
}

const catchUpSteps = 20;

export interface Moment {
  snapshot: Snapshot;
  state: object;
  tuning: Tuning;
  grip: Grip | null;
  held: HeldView | null;
}

/** A deep copy of plain data. Handles are ids, so they are shared. */
function copied<T>(value: T): T {
  if (Array.isArray(value)) return value.map(copied) as T;
  if (typeof value !== "object" || value?.constructor !== Object) return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copied(each)])) as T;
}

export const defaultTuning = (demo: Demo): Tuning =>
  Object.fromEntries(Object.entries(demo.tuning).map(([key, { value }]) => [key, value]));

export class Session {
  readonly game: Game;
  readonly timer = new StageTimer();
  readonly yUp: boolean;
  /** The object that the game reads. */
  readonly #liveTuning: Record<string, number>;
  #tuning: Tuning;
  #grip: Grip | null = null;
  #held: HeldView | null = null;
  readonly #demo: Demo;

  constructor(demo: Demo, tuning: Tuning) {
    this.#demo = demo;
    this.#tuning = tuning;
    this.#liveTuning = { ...tuning };
    this.game = demo.start(this.#liveTuning, { profiler: this.timer });
    this.game.tune?.();
    this.yUp = this.game.world.definition().up === "positiveY";
  }

  get dragging(): boolean {
    return this.#grip !== null;
  }

  canGrab(point: Vec2): boolean {
    return draggableAt(this.game, point) !== undefined;
  }

  /** Whether the user does something that this demo has a use for. */
  heeds({ held, pointer }: Input): boolean {
    const usesKeys = Object.keys(this.#demo.buttons).length > 0;
    const usesPointer = this.#demo.pointer !== undefined || this.game.drags !== undefined;
    return (usesKeys && Object.values(held).includes(true)) || (usesPointer && (pointer.down || pointer.pressed));
  }

  step({ input, tuning }: Turn): void {
    if (tuning !== this.#tuning) {
      this.#adopt(tuning);
      this.game.tune?.();
    }
    this.#grip = drag(this.game, this.#grip, input.pointer);
    const held = this.#held;
    if (this.#grip) this.#held = { view: this.view(1), steps: catchUpSteps };
    else this.#held = held && held.steps > 0 ? { view: held.view, steps: held.steps - 1 } : null;
    this.game.step(input, this.#grip?.body ?? null);
  }

  keep(): Moment {
    const { world, state } = this.game;
    return {
      snapshot: world.snapshot(),
      state: copied(state),
      tuning: this.#tuning,
      grip: this.#grip,
      held: this.#held,
    };
  }

  restore(moment: Moment): void {
    const { world, state } = this.game;
    world.restore(moment.snapshot);
    Object.assign(state, copied(moment.state));
    this.#adopt(moment.tuning);
    this.#grip = moment.grip;
    this.#held = moment.held;
    this.game.rewound?.();
  }

  view(fraction: number): Bounds {
    const wanted = this.game.view?.(fraction) ?? screen;
    if (!this.#held) return wanted;
    const { view, steps } = this.#held;
    const share = Math.min((steps + 1 - fraction) / catchUpSteps, 1) ** 2;
    return { min: mix(wanted.min, view.min, share), max: mix(wanted.max, view.max, share) };
  }

  draw(context: CanvasRenderingContext2D, view: Bounds, fraction: number, contacts: boolean): Pen {
    const pen = new Pen(context, view, { fraction, contacts, yUp: this.yUp });
    if (this.game.draw) this.game.draw(pen);
    else pen.world(this.game.world);
    const grip = this.#grip;
    if (grip?.body.exists()) pen.on(grip.body, () => pen.ring(grip.anchor, 7 * pen.unit, white));
    return pen;
  }

  free(): void {
    this.game.free?.();
    (this.game.replay ?? this.game.world).free();
    this.timer.free();
  }

  #adopt(tuning: Tuning): void {
    this.#tuning = tuning;
    Object.assign(this.#liveTuning, tuning);
  }
}
