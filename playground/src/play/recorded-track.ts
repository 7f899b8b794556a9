// A recording in the place of the timeline. All of it can be reached at once, and no input changes it.
import type { Replay } from "carom";

import { clamp, dt } from "../../kit/index.js";
import type { Track } from "./timeline.js";

export class RecordedTrack implements Track {
  readonly first = 0;
  readonly hasInputAhead = false;
  stepSeconds = dt;

  constructor(private readonly replay: Replay) {}

  get frame(): number {
    return this.replay.position();
  }

  get last(): number {
    return this.replay.length();
  }

  advance(): boolean {
    const before = this.replay.world().time();
    if (!this.replay.step()) return false;
    // The game may have gone back in time, or made a step of no length.
    const taken = this.replay.world().time() - before;
    if (taken > 0) this.stepSeconds = taken;
    return true;
  }

  seek(frame: number): void {
    this.replay.seek(clamp(Math.round(frame), 0, this.last));
  }

  cut(): void {
    // It holds no input.
  }

  free(): void {
    // The replay is its game's.
  }
}
