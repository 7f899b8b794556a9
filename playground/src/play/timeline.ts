// The recent past of a session. It keeps a snapshot every few steps, and the input of each: the engine is
// deterministic, so any frame between two snapshots can be played again.
import { dt } from "../../kit/index.js";
import type { Moment, Session, Turn } from "./session.js";

/** What the transport moves along. Frames count the steps since the start. */
export interface Track {
  readonly first: number;
  readonly frame: number;
  readonly last: number;
  /** How much of the world's time a step takes. */
  readonly stepSeconds: number;
  /** Whether the user's earlier input lies ahead. */
  readonly hasInputAhead: boolean;
  /** Makes one step, or returns false where there can be no more. */
  advance(turn: Turn): boolean;
  seek(frame: number): void;
  /** Forgets the input that lies ahead. */
  cut(): void;
  free(): void;
}

const stretchSteps = 20;
/** A minute. */
const mostSteps = 3600;
/** Of the engine's memory, beyond what the world had at the start. */
const mostBytes = 64 * 2 ** 20;

export class Timeline implements Track {
  first = 0;
  frame = 0;
  readonly stepSeconds = dt;
  readonly #session: Session;
  /** One for each frame from `first` on. */
  #turns: Turn[] = [];
  /** One for each stretch from `first` on, as far as the turns have been played since they last changed. */
  readonly #moments: Moment[];
  readonly #byteLimit: number;

  constructor(session: Session) {
    this.#session = session;
    this.#byteLimit = this.#bytes() + mostBytes;
    this.#moments = [session.keep()];
  }

  get last(): number {
    return this.first + this.#turns.length;
  }

  get hasInputAhead(): boolean {
    return this.#turns.slice(this.frame - this.first).some(({ input }) => this.#session.heeds(input));
  }

  /** After a rewind the earlier input plays again, with the present tuning, until the user gives any other. */
  advance(turn: Turn): boolean {
    const offset = this.frame - this.first;
    if (this.#session.heeds(turn.input)) this.cut();
    const earlier = this.#turns[offset];
    if (!earlier) {
      this.#turns.push(turn);
    } else if (earlier.tuning !== turn.tuning) {
      this.#turns = this.#turns.map((each, index) => (index < offset ? each : { ...each, tuning: turn.tuning }));
      this.#forgetLaterMoments();
    }
    this.#playTo(this.frame + 1);
    return true;
  }

  seek(frame: number): void {
    const target = Math.min(Math.max(Math.round(frame), this.first), this.last);
    if (target !== this.frame) this.#replayTo(target);
  }

  cut(): void {
    this.#turns.length = this.frame - this.first;
    this.#forgetLaterMoments();
  }

  free(): void {
    for (const { snapshot } of this.#moments) snapshot.free();
  }

  #stretchOf(frame: number): number {
    return Math.floor((frame - this.first) / stretchSteps);
  }

  #forgetLaterMoments(): void {
    for (const { snapshot } of this.#moments.splice(this.#stretchOf(this.frame) + 1)) snapshot.free();
  }

  #replayTo(frame: number): void {
    const stretch = Math.min(this.#stretchOf(frame), this.#moments.length - 1);
    const moment = this.#moments[stretch];
    if (!moment) throw new RangeError(`frame ${frame} is not on the timeline`);
    this.#session.restore(moment);
    this.frame = this.first + stretch * stretchSteps;
    this.#playTo(frame);
  }

  /** A step that throws is undone, and the timeline ends before it. */
  #playTo(frame: number): void {
    for (const turn of this.#turns.slice(this.frame - this.first, frame - this.first)) {
      try {
        this.#session.step(turn);
      } catch (error) {
        this.cut();
        this.#replayTo(this.frame);
        throw error;
      }
      if (this.#stretchOf(++this.frame) === this.#moments.length) this.#keepMoment();
    }
  }

  #keepMoment(): void {
    this.#moments.push(this.#session.keep());
    while (this.#moments.length > 2 && (this.frame - this.first > mostSteps || this.#bytes() > this.#byteLimit)) {
      this.#moments.shift()?.snapshot.free();
      this.#turns.splice(0, stretchSteps);
      this.first += stretchSteps;
    }
  }

  #bytes(): number {
    return this.#session.game.world.statistics().bytes;
  }
}
