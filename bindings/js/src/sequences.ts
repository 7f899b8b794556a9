// How lists are copied into WebAssembly's memory and out of it.
import { type Codec, float, isObject, setWord, uint8, wordAt } from "./codecs.js";
import { CaromError, refuse, within } from "./errors.js";
import { scratch, scratchCopy } from "./frames.js";
import { bytes, utf8, view } from "./module.js";

export interface Sequence {
  item: Codec;
  /** `into` is as for a codec. */
  get(address: number, count: number, into?: unknown): unknown;
  /** Gives the address of the items, and sets `putCount`. */
  put(value: unknown): number;
}

/** How many items the last `put` wrote. */
export let putCount = 0;

/** What an array that is filled again held when it was longer, for when it next grows. */
const spares = new WeakMap<unknown[], unknown[]>();

function resize(items: unknown[], count: number): void {
  let spare = spares.get(items);
  if (!spare) spares.set(items, (spare = []));
  while (items.length > count) spare.push(items.pop());
  while (items.length < count) items.push(spare.pop());
}

export function itemsOf(item: Codec): Sequence {
  return {
    item,
    get(address, count, into) {
      if (!Array.isArray(into)) {
        const items: unknown[] = [];
        for (let i = 0; i < count; i++) items.push(item.read(address + i * item.size));
        return items;
      }
      if (into.length !== count) resize(into, count);
      for (let i = 0; i < count; i++) into[i] = item.read(address + i * item.size, into[i]);
      return into as unknown[];
    },
    put(value) {
      const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
      const items = isList ? (value as ArrayLike<unknown>) : item.sized ? [value] : refuse("an array", value);
      const count = items.length;
      const address = scratch(count * item.size);
      let i = 0;
      try {
        for (; i < count; i++) item.write(address + i * item.size, items[i]);
      } catch (error) {
        throw isList ? within(i, error) : error;
      }
      putCount = count;
      return address;
    },
  };
}

/** `instanceof` would miss one from another realm, such as a frame's, or Node's own under Jest. */
const isA = (name: string, value: unknown): boolean =>
  isObject(value) && (value as { [Symbol.toStringTag]?: string })[Symbol.toStringTag] === name;

/** The same memory, and not a copy. */
export function viewOf(value: unknown, wanted: string): Uint8Array {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return isA("ArrayBuffer", value) ? new Uint8Array(value as ArrayBuffer) : refuse(wanted, value);
}

export const byteSequence: Sequence = {
  item: uint8,
  get: (address, count) => bytes.slice(address, address + count),
  put(value) {
    const source = typeof value === "string" ? utf8(value) : viewOf(value, "bytes or a text");
    putCount = source.length;
    return scratchCopy(source);
  },
};

/** What `JSON.parse` or a bundler makes of a file. Anything of a class, such as a promise or a response, is not. */
function isParsed(value: unknown): boolean {
  const prototype: unknown = isObject(value) ? Object.getPrototypeOf(value) : undefined;
  return prototype === null || (isObject(prototype) && Object.getPrototypeOf(prototype) === null);
}

/** `JSON.stringify` would write null for these numbers. */
function finite(key: string, value: unknown): unknown {
  if (typeof value !== "bigint" && (typeof value !== "number" || Number.isFinite(value))) return value;
  throw new CaromError("", `"${key}" is ${typeof value === "bigint" ? "a bigint" : value}, which JSON cannot hold`);
}

/** What a file holds. */
export const contentSequence: Sequence = {
  ...byteSequence,
  put: (value) => byteSequence.put(isParsed(value) ? JSON.stringify(value, finite) : value),
};

/** The last view that was given of the start of each array. */
const starts = new WeakMap<Float32Array, Float32Array>();

function startOf(into: unknown, length: number): Float32Array {
  const floats = into as Float32Array;
  if (!isA("Float32Array", into) || floats.length < length) {
    throw new CaromError("into", `must be a Float32Array of at least ${length} numbers`);
  }
  let start = starts.get(floats);
  if (start?.length !== length) starts.set(floats, (start = floats.subarray(0, length)));
  return start;
}

/** Structs of floats, as one flat array. It is a copy: a view of the engine's memory would die when that grows. */
export function rowsOf(item: Codec): Sequence {
  const width = item.size / 4;
  return {
    item,
    get(address, count, into) {
      const length = count * width;
      const floats = into === undefined || into === null ? new Float32Array(length) : startOf(into, length);
      for (let i = 0; i < length; i++) floats[i] = view.getFloat32(address + 4 * i, true);
      return floats;
    },
    put(value) {
      const isList = isObject(value) && (Array.isArray(value) || Number.isInteger(value.length));
      const floats = isList ? (value as unknown as ArrayLike<unknown>) : refuse("an array of numbers", value);
      const { length } = floats;
      if (length % width !== 0 || length < 0) throw new CaromError("", `must have ${width} numbers for each row`);
      const address = scratch(4 * length);
      for (let i = 0; i < length; i++) float.write(address + 4 * i, floats[i]);
      putCount = length / width;
      return address;
    },
  };
}

export function mapOf(entry: Codec): Sequence {
  const entries = itemsOf(entry);
  return {
    item: entry,
    get: (address, count) =>
      new Map((entries.get(address, count) as { key: string; value: unknown }[]).map((each) => [each.key, each.value])),
    put: (map) => entries.put(Array.from(map as Map<string, unknown>, ([key, value]) => ({ key, value }))),
  };
}

/** As a struct holds it. */
export function list(sequence: Sequence): Codec {
  return {
    size: 8,
    read: (at, into) => sequence.get(wordAt(at), wordAt(at + 4), into),
    write(at, value) {
      setWord(at, sequence.put(value));
      setWord(at + 4, putCount);
    },
  };
}
