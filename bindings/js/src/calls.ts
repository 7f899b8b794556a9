// What the generated functions do after the engine has answered: check its status, and take its result.
import { type Codec, isNothing, isObject, setWord, wordAt } from "./codecs.js";
import { CaromError, refuse } from "./errors.js";
import { running, scratch } from "./frames.js";
import type { World } from "./generated/api.js";
import { textAt, wasm, type WasmFunction } from "./module.js";
import { adopt, type EngineObject, Life } from "./objects.js";
import type { ObjectClass } from "./references.js";
import type { Sequence } from "./sequences.js";

const callbackFailed = 3;

function settle(status: number, readsFiles: boolean): void {
  const { mirror, thrown } = running;
  mirror?.copyOut();
  if (status === 0) return;
  if (status === callbackFailed && thrown.length > 0) throw thrown[0];
  const argument = textAt(wasm.carom_last_error_argument());
  const reason = textAt(wasm.carom_last_error()).slice(argument ? argument.length + 2 : 0);
  const spelled = readsFiles ? argument : argument.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase());
  throw new CaromError(spelled, reason, thrown.length > 0 ? { cause: thrown[0] } : undefined);
}

/** A place in a file keeps its spelling. Any other is spelled as in JavaScript. */
export function check(status: number, readsFiles?: true): void {
  if (status !== 0 || running.untidy) settle(status, readsFiles === true);
}

/** `points.map(body.toWorld, body)` passes an index where the result would go. */
const isLeftOut = (into: unknown): boolean => isNothing(into) || typeof into === "number";

export function checkObjectToFill(into: unknown): void {
  if ((!isObject(into) || Array.isArray(into)) && !isLeftOut(into)) refuse("an object", into);
}

export function checkArrayToFill(into: unknown): void {
  if (!Array.isArray(into) && !isLeftOut(into)) refuse("an array", into);
}

/** For `count` items, and the word after them. */
export function roomFor(item: Codec, count: number): number {
  const at = scratch(item.size * count + 4);
  if (item.sized) setWord(at, item.size);
  return at;
}

/** The engine wrote the first `capacity` items at `at`, and their whole count after those. */
export function listAt(sequence: Sequence, at: number, capacity: number, into?: unknown): unknown {
  const { item } = sequence;
  const count = wordAt(at + capacity * item.size);
  if (count <= capacity) return sequence.get(at, count, into);
  const whole = roomFor(item, count);
  wasm.carom_last_list(whole, count);
  return sequence.get(whole, count, into);
}

/** A constructor gives its `own` object. */
export function made(Class: ObjectClass, address: number, destroy: WasmFunction, own?: EngineObject): EngineObject {
  const { kept, world, mirror } = running;
  const object = own ?? (Object.create(Class.prototype) as EngineObject);
  adopt(object, new Life(address, destroy), kept.slice(), world && kept.includes(world) ? world : null);
  if (own) object.inner.mirror = mirror;
  return object;
}

/** A part of `owner`, which is the same object each time. */
export function borrowed(Class: ObjectClass, address: number, owner: EngineObject, readOnly: boolean): unknown {
  if (address === 0) return null;
  const known = (owner.inner.lent ??= new Map<number, EngineObject>());
  const part =
    known.get(address) ?? adopt(Object.create(Class.prototype) as EngineObject, new Life(address, null), [owner], null);
  part.inner.readOnly = readOnly;
  known.set(address, part);
  return part;
}

/** Notes what a call means for the handles of the world that it is given, or else of the one that it gives. */
export function note(effect: "rewinds" | "restores" | "forks", result?: unknown): void {
  const { lineage } = (running.world ?? (result as World)).inner;
  if (effect === "forks") (result as World).inner.lineage = { ...lineage };
  else lineage.rewinds = true;
  if (effect === "restores") lineage.acceptsAny = true;
}
