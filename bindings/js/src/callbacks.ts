// JavaScript functions as callbacks of the C interface.
import { type Codec, isNothing, isObject, setWord, zero } from "./codecs.js";
import { CaromError, refuse, within } from "./errors.js";
import { running, scratchCopy } from "./frames.js";
import type { World } from "./generated/api.js";
import { Mirror } from "./mirror.js";
import { free, utf8, wasm, type WasmValue } from "./module.js";
import { adopt, Life } from "./objects.js";
import type { ObjectClass } from "./references.js";
import { viewOf } from "./sequences.js";

type WasmType = "i32" | "i64" | "f32" | "f64";
type GameFunction = (...values: unknown[]) => unknown;
/** Reads the C arguments, calls the game's function, and writes back what that changed and answered. */
type Run = (call: GameFunction, ...values: number[]) => void;

/** The worlds that are lent to the callbacks under way. */
const lent: Life[] = [];

export function lentWorld(Class: ObjectClass, address: number): World {
  const life = new Life(address, null);
  lent.push(life);
  const copy = adopt(Object.create(Class.prototype) as World, life, [], null);
  if (running.world) copy.inner.lineage = { ...running.world.inner.lineage };
  return (running.world = copy);
}

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  isObject(value) && typeof value.then === "function";

export function checkAnswer(answer: unknown): void {
  if (isPromise(answer)) throw new CaromError("", "a callback cannot be async: the engine does not wait");
}

export function writeAnswer(codec: Codec, at: number, answer: unknown): void {
  try {
    codec.write(at, answer);
  } catch (error) {
    throw within("the callback's answer", error);
  }
}

export function writeItems(item: Codec, at: number, count: number, items: unknown): void {
  for (let i = 0; i < count; i++) item.write(at + i * item.size, (items as unknown[])[i]);
}

/** The engine knows it by its `key`. One that is no longer held is used again. */
class Entry {
  call: GameFunction | null = null;
  world: World | null = null;
  mirror: Mirror | null = null;
  /** The callback that was given together with a mirror frees it. */
  ownsMirror = false;
  holds = 0;
  nextUnused: Entry | null = null;
  readonly key = entries.push(this) - 1;
}

const entries: Entry[] = [];
let unused: Entry | null = null;
let waitingMirror: Mirror | null = null;

function freeIfWaiting(address: number): void {
  if (waitingMirror?.address !== address) return;
  free(address);
  waitingMirror = null;
}

export const mirroredBytes: Codec = {
  size: 8,
  read: () => null,
  write(at, value) {
    const own = viewOf(value, "a typed array or an ArrayBuffer");
    const mirror = (running.mirror = waitingMirror = new Mirror(own));
    running.defer(freeIfWaiting, mirror.address);
    mirror.copyIn();
    setWord(at, mirror.address);
    setWord(at + 4, own.length);
  },
};

function retain(key: number): void {
  const entry = entries[key];
  if (entry) entry.holds++;
}

function release(key: number): void {
  const entry = entries[key];
  if (!entry || --entry.holds > 0) return;
  // Not at once, as the engine may be in the middle of freeing memory.
  if (entry.mirror && entry.ownsMirror) queueMicrotask(free.bind(null, entry.mirror.address));
  entry.call = entry.world = entry.mirror = null;
  entry.nextUnused = unused;
  unused = entry;
}

/** Only WebAssembly's own functions can go into its table, so this makes a module that exports what it imports. */
function tableIndexOf(types: WasmType[], hasStatus: boolean, call: (...values: never[]) => unknown): number {
  const codes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
  const type = [1, 0x60, types.length, ...types.map((each) => codes[each]), ...(hasStatus ? [1, codes.i32] : [0])];
  const f = "f".charCodeAt(0);
  const binary = [0, 97, 115, 109, 1, 0, 0, 0, 1, type.length, ...type, 2, 7, 1, 1, f, 1, f, 0, 0, 7, 5, 1, 1, f, 0, 0];
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(binary)), { f: { f: call } });
  const table = wasm.__indirect_function_table;
  const index = table.grow(1);
  table.set(index, exports.f);
  return index;
}

let retainIndex = 0;
let releaseIndex = 0;

/** `types` are those of the C function's parameters, after its context. */
export function callback(types: WasmType[], run: Run): Codec {
  function dispatch(key: number, ...values: WasmValue[]): number {
    const frame = running;
    const { world } = frame;
    const lentBefore = lent.length;
    try {
      const entry = entries[key];
      if (!entry?.call) return 0;
      const { mirror } = entry;
      frame.world = entry.world ?? world;
      mirror?.copyOut();
      run(entry.call, ...(values as number[]));
      mirror?.copyIn();
      return 0;
    } catch (error) {
      frame.thrown.push(error);
      frame.untidy = true;
      const message = isObject(error) && typeof error.message === "string" ? error.message : "a callback threw";
      return wasm.carom_fail(scratchCopy(utf8(message)));
    } finally {
      frame.world = world;
      while (lent.length > lentBefore) lent.pop()?.end();
    }
  }

  let index = 0;
  return {
    size: 16,
    read: () => null,
    write(at, value) {
      if (isNothing(value)) {
        zero(at, 16);
        return;
      }
      if (typeof value !== "function") refuse("a function", value);
      index ||= tableIndexOf(["i32", ...types], true, dispatch);
      retainIndex ||= tableIndexOf(["i32"], false, retain);
      releaseIndex ||= tableIndexOf(["i32"], false, release);
      const entry = unused ?? new Entry();
      unused = entry.nextUnused;
      entry.call = value as GameFunction;
      entry.world = running.world;
      entry.mirror = running.mirror;
      entry.ownsMirror = waitingMirror !== null;
      entry.holds = 1;
      waitingMirror = null;
      running.defer(release, entry.key);
      setWord(at, index);
      setWord(at + 4, entry.key);
      setWord(at + 8, retainIndex);
      setWord(at + 12, releaseIndex);
    },
  };
}
