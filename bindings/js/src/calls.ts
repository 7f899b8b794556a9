// Calls a function of the C interface: passes its arguments, checks its status and reads its result.
import { thrown } from "./callbacks.js";
import { type Codec, copyToScratch, isNothing, type Scalar, type Sequence, setWord, wordAt } from "./codecs.js";
import { CaromError, refuse, within } from "./errors.js";
import type { World } from "./generated/api.js";
import type { Mirror } from "./mirror.js";
import { bytes, exported, type WasmFunction, type WasmValue } from "./module.js";
import { adopt, EngineObject, Handle, Life, running } from "./objects.js";
import { addressOf, kept, type ObjectClass } from "./references.js";
import { overflow, scratch, stackTop, textAt, unwind } from "./scratch.js";

/** Appends the C arguments that stand for one value. */
export type Pass = (value: unknown, values: WasmValue[]) => unknown;

export const passScalar =
  (scalar: Scalar): Pass =>
  (value, values) =>
    values.push(scalar.toWasm(value));

/** WebAssembly passes every struct as a pointer, also where C passes it by value. */
export const passStruct =
  (codec: Codec): Pass =>
  (value, values) =>
    values.push(copyToScratch(codec, value));

export const passOptional =
  (codec: Codec): Pass =>
  (value, values) =>
    values.push(isNothing(value) ? 0 : copyToScratch(codec, value));

export const passList =
  (sequence: Sequence, mayBeLeftOut = false): Pass =>
  (value, values) =>
    values.push(...(mayBeLeftOut && isNothing(value) ? [0, 0] : sequence.put(value)));

export const passHandle =
  (codec: Codec, changes = false): Pass =>
  (value, values) => {
    const { world } = value instanceof Handle ? value : refuse("a handle", value);
    values.push(addressOf(world, changes), copyToScratch(codec, value));
  };

/** The callee changes it, so the caller's object is changed too. */
export const passMutable =
  (codec: Codec): Pass =>
  (value, values) => {
    const at = copyToScratch(codec, value);
    changed.push(() => Object.assign(value as object, codec.read(at)));
    values.push(at);
  };

const changed: (() => unknown)[] = [];

/** `prepare` appends the C arguments that take the result, and gives the address from which `finish` reads it. */
export interface Result {
  prepare(values: WasmValue[]): number;
  finish(at: number, given: unknown[]): unknown;
}

export const nothing: Result = { prepare: () => 0, finish: () => undefined };

function room(codec: Codec, count = 1): number {
  const at = scratch(codec.size * count + 4);
  if (codec.sized) setWord(at, codec.size);
  return at;
}

export const one = (codec: Codec): Result => ({
  prepare(values) {
    const at = room(codec);
    values.push(at);
    return at;
  },
  finish: (at) => codec.read(at),
});

export const maybe = (codec: Codec): Result => ({
  prepare(values) {
    const at = room(codec);
    values.push(at, at + codec.size);
    return at;
  },
  finish: (at) => (bytes[at + codec.size] ? codec.read(at) : null),
});

const lastList = exported("carom_last_list");

export function many(sequence: Sequence): Result {
  const { item } = sequence;
  const capacity = Math.ceil(8192 / item.size);
  return {
    prepare(values) {
      const at = room(item, capacity);
      values.push(at, capacity, at + capacity * item.size);
      return at;
    },
    finish(at) {
      const count = wordAt(at + capacity * item.size);
      if (count <= capacity) return sequence.get(at, count);
      const whole = room(item, count);
      lastList(whole, count);
      return sequence.get(whole, count);
    },
  };
}

/** A view of the engine's memory would die when that grows, so the rows are copied: into the last argument, if given. */
export function rows(sequence: Sequence): Result {
  const result = many(sequence);
  return {
    ...result,
    finish(at, given) {
      const floats = result.finish(at, given) as Float32Array;
      const into = given.at(-1);
      if (isNothing(into)) return floats.slice();
      if (!(into instanceof Float32Array) || into.length < floats.length) {
        throw new CaromError("into", `must be a Float32Array of at least ${floats.length} numbers`);
      }
      into.set(floats);
      return into.subarray(0, floats.length);
    },
  };
}

function addressResult(finish: (address: number, given: unknown[]) => unknown): Result {
  return {
    prepare(values) {
      const at = scratch(4);
      values.push(at);
      return at;
    },
    finish: (at, given) => finish(wordAt(at), given),
  };
}

let keptFrom = 0;

/** A constructor gives its own object as the last argument. */
export function made(Class: ObjectClass, destroy: string, isConstructor = false): Result {
  return addressResult((address, given) => {
    const object = (isConstructor ? given.at(-1) : Object.create(Class.prototype)) as EngineObject;
    const home = kept.slice(keptFrom).find((each) => each === running.world) as World | undefined;
    adopt(object, new Life(address, exported(destroy)), kept.slice(keptFrom), home ?? null);
    if (isConstructor) object.inner.mirror = running.mirror;
    return object;
  });
}

/** A part of the first argument, which is the same object each time. */
export function borrowed(Class: ObjectClass, readOnly = false): Result {
  return addressResult((address, given) => {
    const owner = given[0] as EngineObject;
    if (address === 0) return null;
    const known = (owner.inner.lent ??= new Map<number, EngineObject>());
    const part =
      known.get(address) ??
      adopt(Object.create(Class.prototype) as EngineObject, new Life(address, null), [owner], null);
    part.inner.readOnly = readOnly;
    known.set(address, part);
    return part;
  });
}

/** Notes what a call means for the handles of the world that it is given, or else of the one that it gives. */
export function noting(effect: "rewinds" | "restores" | "forks", result: Result): Result {
  return {
    ...result,
    finish(at, given) {
      const value = result.finish(at, given);
      const world = running.world ?? (value as World);
      const { lineage } = world.inner;
      if (effect === "forks") (value as World).inner.lineage = { ...lineage };
      else lineage.rewinds = true;
      if (effect === "restores") lineage.acceptsAny = true;
      return value;
    },
  };
}

/** Of calls within callbacks. Far more would overflow the stack, which no world survives. */
const deepestCall = 32;
const callbackFailed = 3;
const lastError = exported("carom_last_error");
const lastErrorArgument = exported("carom_last_error_argument");

function failure(status: number, causes: unknown[], readsFiles: boolean): unknown {
  if (status === callbackFailed && causes.length > 0) return causes[0];
  const argument = textAt(lastErrorArgument());
  const reason = textAt(lastError()).slice(argument ? argument.length + 2 : 0);
  const spelled = readsFiles ? argument : argument.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  return new CaromError(spelled, reason, causes.length > 0 ? { cause: causes[0] } : undefined);
}

/** `parameters` are in the order of the C function's. An object's own name is empty. */
export function bind(
  name: string,
  parameters: Record<string, Pass>,
  result: Result,
  { readsFiles = false, hasOwnWorld = false } = {},
): (...given: unknown[]) => unknown {
  const names = Object.keys(parameters);
  const passes = Object.values(parameters);
  const hasReceiver = names[0] === "";
  const call: WasmFunction = exported(name);
  return (...given) => {
    if (running.depth >= deepestCall) throw new CaromError("", `callbacks may nest at most ${deepestCall} deep`);
    const receiver = hasReceiver && given[0] instanceof EngineObject ? given[0] : null;
    // A scene's or a replay's ids are always those of its own world.
    const own = receiver && hasOwnWorld ? (receiver as unknown as { world(): World }).world() : null;
    // So are those of a rollback or a session, which keeps its world.
    const home = receiver?.inner.home ?? null;
    const keptWorld = home && receiver?.inner.owners.includes(home) ? home : null;
    const top = stackTop;
    const overflowed = overflow.length;
    const { world: outerWorld, mirror: outerMirror } = running;
    const keptBefore = kept.length;
    const thrownBefore = thrown.length;
    const changedBefore = changed.length;
    running.world = own ?? keptWorld;
    running.mirror = null;
    running.depth++;
    try {
      const values: WasmValue[] = [];
      for (let i = 0; i < passes.length; i++) {
        try {
          passes[i]?.(given[i], values);
        } catch (error) {
          throw within(names[i] ?? "", error);
        }
      }
      // A clock's events are those of the world that it last stepped, and so on.
      if (receiver) receiver.inner.home = running.world ??= receiver.inner.home;
      const at = result.prepare(values);
      const status = call(...values);
      (running.mirror as Mirror | null)?.copyOut();
      if (status !== 0) throw failure(status, thrown.slice(thrownBefore), readsFiles);
      while (changed.length > changedBefore) changed.pop()?.();
      keptFrom = keptBefore;
      return result.finish(at, given);
    } finally {
      unwind(top, overflowed);
      running.world = outerWorld;
      running.mirror = outerMirror;
      if (kept.length > keptBefore) kept.length = keptBefore;
      if (thrown.length > thrownBefore) thrown.length = thrownBefore;
      if (changed.length > changedBefore) changed.length = changedBefore;
      if (--running.depth === 0) while (running.afterward.length > 0) running.afterward.shift()?.();
    }
  };
}
