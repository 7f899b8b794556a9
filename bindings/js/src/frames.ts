// What a call into the engine has while it is under way. The frames are used again, so that a call makes no garbage.
import { CaromError, within } from "./errors.js";
import type { World } from "./generated/api.js";
import type { Mirror } from "./mirror.js";
import { allocate, bytes, free, onStart, refuseBeforeStart } from "./module.js";
import type { EngineObject } from "./objects.js";

/** Of calls within callbacks. Far more would overflow the stack, which no world survives. */
const deepestCall = 32;
const scratchSize = 1 << 18;

/** @internal */
export class Frame {
  /** That of a call from one of this one's callbacks. */
  inner: Frame | null = null;
  readonly outer: Frame;
  /** Where its next scratch memory begins. */
  top = 0;
  /** Ids are read as things in this world. */
  world: World | null = null;
  /** The game's bytes, if the call may rewind them. */
  mirror: Mirror | null = null;
  /** The objects that the call has been given to keep. */
  kept: EngineObject[] = [];
  /** What its callbacks threw, until the call throws it again. */
  thrown: unknown[] = [];
  /** Whether any of those three is in use, or something is deferred. */
  untidy = false;
  private readonly actions: (((value: number) => unknown) | null)[] = [];
  private readonly values: number[] = [];
  private deferred = 0;

  constructor(outer?: Frame) {
    this.outer = outer ?? this;
  }

  /** Calls `action(value)` when the call has ended. */
  defer(action: (value: number) => unknown, value: number): void {
    this.actions[this.deferred] = action;
    this.values[this.deferred++] = value;
    this.untidy = true;
  }

  tidy(): void {
    this.untidy = false;
    this.mirror = null;
    if (this.kept.length > 0) this.kept = [];
    if (this.thrown.length > 0) this.thrown = [];
    for (let i = 0; i < this.deferred; i++) {
      const action = this.actions[i];
      this.actions[i] = null;
      action?.(this.values[i] ?? 0);
    }
    this.deferred = 0;
  }
}

/** Stands for no call at all. */
const idle = new Frame();
/** @internal The frame of the innermost call. */
export let running = idle;
let scratchEnd = 0;

onStart(() => {
  idle.top = allocate(scratchSize);
  scratchEnd = idle.top + scratchSize;
  for (let depth = 0, frame = idle; depth < deepestCall; depth++) frame = frame.inner = new Frame(frame);
});

function refuseCall(): never {
  if (running === idle) refuseBeforeStart();
  throw new CaromError("", `callbacks may nest at most ${deepestCall} deep`);
}

/** @internal */
export function begin(): Frame {
  const frame = running.inner ?? refuseCall();
  frame.top = running.top;
  return (running = frame);
}

/** @internal */
export function end(frame: Frame): void {
  running = frame.outer;
  frame.world = null;
  if (frame.untidy) frame.tidy();
}

/** @internal Ends a call that threw while it passed the argument `place`, or after that, and gives what to throw. */
export function abandon(frame: Frame, place: string, error: unknown): unknown {
  end(frame);
  return within(place, error);
}

/** Calls `action(value)` as soon as the engine is working on nothing. */
export function whenIdle(action: (value: number) => unknown, value: number): void {
  if (running === idle) action(value);
  else idle.inner?.defer(action, value);
}

function overflow(size: number): number {
  const address = allocate(size);
  running.defer(free, address);
  return address;
}

/** Memory for an argument or a result, which lasts until the call ends. */
export function scratch(size: number): number {
  const { top } = running;
  if (size > scratchEnd - top) return overflow(size);
  running.top = top + ((size + 7) & ~7);
  return top;
}

export function scratchCopy(source: Uint8Array): number {
  const address = scratch(source.length + 1);
  bytes.set(source, address);
  bytes[address + source.length] = 0;
  return address;
}
