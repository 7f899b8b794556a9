// JavaScript functions as callbacks of the C interface.
import { asBytes, type Codec, isNothing, type Scalar, type Sequence, setWord } from "./codecs.js";
import { CaromError, refuse, within } from "./errors.js";
import type { World } from "./generated/api.js";
import { Mirror } from "./mirror.js";
import { bytes, exported, wasm, type WasmValue } from "./module.js";
import { adopt, Life, running } from "./objects.js";
import type { ObjectClass } from "./references.js";
import { free, scratchCopy, utf8 } from "./scratch.js";

/** One parameter of a callback. `take` reads it from the front of `values`, and notes what is to be done afterward. */
export interface Incoming {
  wasmTypes: Scalar["wasmType"][];
  take(values: WasmValue[], afterward: (() => void)[]): unknown;
}

export const takeScalar = (scalar: Scalar): Incoming => ({
  wasmTypes: [scalar.wasmType],
  take: (values) => scalar.fromWasm(values.shift() ?? 0),
});

export const takeStruct = (codec: Codec, mutable = false): Incoming => ({
  wasmTypes: ["i32"],
  take(values, afterward) {
    const at = Number(values.shift());
    const value = codec.read(at);
    if (mutable) afterward.push(codec.write.bind(codec, at, value));
    return value;
  },
});

export const takeList = (sequence: Sequence, mutable = false): Incoming => ({
  wasmTypes: ["i32", "i32"],
  take(values, afterward) {
    const at = Number(values.shift());
    const items = sequence.get(at, Number(values.shift())) as unknown[];
    const { item } = sequence;
    const writeBack = (i: number) => () => {
      item.write(at + i * item.size, items[i]);
    };
    if (mutable) for (let i = 0; i < items.length; i++) afterward.push(writeBack(i));
    return items;
  },
});

/** The worlds that are lent to the callbacks under way. */
const lent: Life[] = [];

export const takeWorld = (Class: ObjectClass): Incoming => ({
  wasmTypes: ["i32"],
  take(values) {
    const life = new Life(Number(values.shift()), null);
    lent.push(life);
    const copy = adopt(Object.create(Class.prototype) as World, life, [], null);
    if (running.world) copy.inner.lineage = { ...running.world.inner.lineage };
    return (running.world = copy);
  },
});

interface Entry {
  call: (...values: unknown[]) => unknown;
  world: World | null;
  mirror: Mirror | null;
  /** The callback that was given together with a mirror frees it. */
  ownsMirror: boolean;
  holds: number;
}

const entries = new Map<number, Entry>();
let lastKey = 0;
let waitingMirror: Mirror | null = null;

/** What a callback threw, until the call that it ran in throws it again. */
export const thrown: unknown[] = [];

export const mirroredBytes: Codec = {
  size: 8,
  align: 4,
  read: () => null,
  write(at, value) {
    const own = typeof value === "string" ? refuse("bytes", value) : asBytes(value);
    const mirror = (running.mirror = waitingMirror = new Mirror(own));
    running.afterward.push(() => {
      if (waitingMirror !== mirror) return;
      free(mirror.address);
      waitingMirror = null;
    });
    mirror.copyIn();
    setWord(at, mirror.address);
    setWord(at + 4, own.length);
  },
};

function release(key: number): void {
  const entry = entries.get(key);
  if (!entry || --entry.holds > 0) return;
  entries.delete(key);
  // Not at once, as the engine may be in the middle of freeing memory.
  if (entry.mirror && entry.ownsMirror) queueMicrotask(free.bind(null, entry.mirror.address));
}

/** Only WebAssembly's own functions can go into its table, so this makes a module that exports what it imports. */
function tableIndexOf(types: Scalar["wasmType"][], hasStatus: boolean, call: (...values: never[]) => unknown): number {
  const codes = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
  const type = [1, 0x60, types.length, ...types.map((each) => codes[each]), ...(hasStatus ? [1, codes.i32] : [0])];
  const f = "f".charCodeAt(0);
  const binary = [0, 97, 115, 109, 1, 0, 0, 0, 1, type.length, ...type, 2, 7, 1, 1, f, 1, f, 0, 0, 7, 5, 1, 1, f, 0, 0];
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(binary)), { f: { f: call } });
  const table = wasm.__indirect_function_table as WebAssembly.Table;
  const index = table.grow(1);
  table.set(index, exports.f);
  return index;
}

const retainIndex = tableIndexOf(["i32"], false, (key: number) => {
  const entry = entries.get(key);
  if (entry) entry.holds++;
});
const releaseIndex = tableIndexOf(["i32"], false, release);
const fail = exported("carom_fail");

export function callback(parameters: Incoming[], answer?: Codec): Codec {
  function run(entry: Entry, values: WasmValue[]): void {
    const { mirror } = entry;
    const afterward: (() => void)[] = [];
    running.world = entry.world ?? running.world;
    mirror?.copyOut();
    const result = entry.call(...parameters.map((each) => each.take(values, afterward)));
    if (result instanceof Promise) throw new CaromError("", "a callback cannot be async: the engine does not wait");
    mirror?.copyIn();
    for (const finish of afterward) finish();
    try {
      answer?.write(Number(values[0]), result);
    } catch (error) {
      throw within("the callback's answer", error);
    }
  }

  function dispatch(key: number, ...values: WasmValue[]): number {
    const { world } = running;
    const lentBefore = lent.length;
    try {
      const entry = entries.get(key);
      if (entry) run(entry, values);
      return 0;
    } catch (error) {
      thrown.push(error);
      return fail(scratchCopy(utf8(error instanceof Error ? error.message : "a callback threw")));
    } finally {
      running.world = world;
      while (lent.length > lentBefore) lent.pop()?.end();
    }
  }

  let index = 0;
  return {
    size: 16,
    align: 4,
    read: () => null,
    write(at, value) {
      bytes.fill(0, at, at + 16);
      if (isNothing(value)) return;
      if (typeof value !== "function") refuse("a function", value);
      const types = parameters.flatMap((each) => each.wasmTypes);
      index ||= tableIndexOf(["i32", ...types, ...(answer ? (["i32"] as const) : [])], true, dispatch);
      do lastKey = (lastKey + 1) % 2 ** 31;
      while (entries.has(lastKey));
      const { world, mirror } = running;
      entries.set(lastKey, {
        call: value as Entry["call"],
        world,
        mirror,
        ownsMirror: waitingMirror !== null,
        holds: 1,
      });
      waitingMirror = null;
      running.afterward.push(release.bind(null, lastKey));
      for (const [i, word] of [index, lastKey, retainIndex, releaseIndex].entries()) setWord(at + 4 * i, word);
    },
  };
}
