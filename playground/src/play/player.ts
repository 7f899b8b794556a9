// Plays a demo against the wall clock. The page's parts read it, and tell it what the user did.
import { type Bounds, Clock, type Vec2 } from "carom";

import { type Demo, dt } from "../../kit/index.js";
import { Camera, spotIn } from "./camera.js";
import { Controls } from "./controls.js";
import { select, type Selection } from "./inspection.js";
import { RecordedTrack } from "./recorded-track.js";
import { defaultTuning, Session, type Tuning } from "./session.js";
import { Timeline, type Track } from "./timeline.js";

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const trackOf = (session: Session): Track =>
  session.game.replay ? new RecordedTrack(session.game.replay) : new Timeline(session);

export class Player {
  readonly controls = new Controls();
  // More steps would only make a slow machine's frames longer still.
  readonly clock = new Clock({ maxSteps: 4 });
  camera = new Camera();
  demo: Demo;
  tuning: Tuning;
  session: Session;
  timeline: Track;
  selection: Selection | null = null;
  readonly overlays = { contacts: false, timings: false };
  /** What the user is to be told: why a step or a file was refused. */
  notice = "";
  /** The steps that were made for the first time, and what they took. Whoever shows it sets it back. */
  work = { steps: 0, milliseconds: 0 };
  /** Whether the page is behind. */
  stale = true;

  constructor(demo: Demo) {
    this.demo = demo;
    this.tuning = defaultTuning(demo);
    this.session = new Session(demo, this.tuning);
    this.timeline = trackOf(this.session);
  }

  get paused(): boolean {
    return this.clock.paused();
  }

  get fraction(): number {
    return this.paused ? 1 : this.clock.fraction();
  }

  view(fraction = this.fraction): Bounds {
    return this.camera.apply(this.session.view(fraction), this.session.yUp);
  }

  /** The place in the world that is at a spot of the picture. */
  pointAt(spot: Vec2): Vec2 {
    return spotIn(this.view(1), spot, this.session.yUp);
  }

  /** Chooses the body at a spot, or none. `reach` is a share of the picture's width. */
  inspect(spot: Vec2 | null, reach = 0): void {
    const { min, max } = this.view();
    this.selection = spot && select(this.session.game.world, this.pointAt(spot), reach * (max.x - min.x));
    this.stale = true;
  }

  open(demo: Demo, tuning = defaultTuning(demo)): void {
    const session = new Session(demo, tuning);
    this.timeline.free();
    this.session.free();
    Object.assign(this, { demo, tuning, session, timeline: trackOf(session), selection: null });
    this.controls.flush();
    this.tell("");
  }

  restart(): void {
    this.open(this.demo, this.tuning);
  }

  tune(changes: Tuning): void {
    const rebuilds = Object.entries(changes).some(
      ([key, value]) => this.demo.tuning[key]?.rebuilds && value !== this.tuning[key],
    );
    this.tuning = { ...this.tuning, ...changes };
    if (rebuilds) this.restart();
    this.stale = true;
  }

  tell(notice: string): void {
    this.notice = notice;
    this.stale = true;
  }

  toggle(overlay: "contacts" | "timings"): void {
    this.overlays[overlay] = !this.overlays[overlay];
    this.stale = true;
  }

  setPaused(paused: boolean): void {
    if (this.paused && !paused) {
      this.controls.flush();
      if (this.session.game.replay && this.timeline.frame === this.timeline.last) this.timeline.seek(0);
    }
    this.clock.setPaused(paused);
    this.stale = true;
  }

  /** Makes the steps that are due after a frame of this length. */
  tick(seconds: number): void {
    this.stale ||= !this.paused;
    this.step(this.clock.pace((seconds * dt) / this.timeline.stepSeconds, () => undefined));
  }

  step(count = 1): void {
    const start = performance.now();
    try {
      for (let made = 0; made < count; made++) {
        const input = this.controls.take((spot) => this.pointAt(spot));
        if (!this.timeline.advance({ input, tuning: this.tuning })) {
          this.setPaused(true);
          break;
        }
        this.work.steps++;
        this.stale = true;
      }
    } catch (error) {
      this.setPaused(true);
      this.tell(messageOf(error));
    }
    this.work.milliseconds += performance.now() - start;
  }

  seek(frame: number): void {
    this.setPaused(true);
    // A click from before the rewind would replace the input that is now ahead.
    this.controls.flush();
    try {
      this.timeline.seek(frame);
    } catch (error) {
      this.tell(messageOf(error));
    }
    this.session.timer.take();
    this.work = { steps: 0, milliseconds: 0 };
  }

  nudge(direction: -1 | 1): void {
    this.setPaused(true);
    if (direction > 0) this.step();
    else this.seek(this.timeline.frame - 1);
  }

  /** The game goes on from here without the input that it was given before. */
  dropInput(): void {
    this.timeline.cut();
    this.stale = true;
  }
}
