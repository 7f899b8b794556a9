// How each type of the C interface lies in WebAssembly's memory.
import { refuse, within } from "./errors.js";
import { scratch, scratchCopy } from "./frames.js";
import { bytes, onStart, refuseBeforeStart, textAt, utf8, view, type WasmValue } from "./module.js";

/** Those of structs are generated, so that the compiler sees one kind of object in each. */
export interface Codec {
  size: number;
  /** A struct that begins with its size. */
  sized?: boolean;
  /** `into` is what stood in its place before. If that is an object, it may be filled and given back. */
  read(at: number, into?: unknown): unknown;
  /** With `keep` the memory holds a value already, and keys that are left out stay as they are there. */
  write(at: number, value: unknown, keep?: boolean): void;
}

export type Fields = Record<string, unknown>;

/** One that is passed as a number, and not through memory. */
export interface Scalar extends Codec {
  toWasm(value: unknown): WasmValue;
  fromWasm(value: WasmValue): unknown;
}

const same = (value: unknown): unknown => value;
export const isNothing = (value: unknown): value is null | undefined => value === undefined || value === null;
export const isObject = (value: unknown): value is Fields => typeof value === "object" && value !== null;
export const wordAt = (at: number): number => view.getUint32(at, true);

export function setWord(at: number, word: number): void {
  view.setUint32(at, word, true);
}

/** For a few bytes, this is faster than `fill`. */
export function zero(at: number, size: number): void {
  for (let i = 0; i < size; i++) bytes[at + i] = 0;
}

function asNumber(value: unknown): number {
  return typeof value === "number" ? value : refuse("a number", value);
}

export const float: Scalar = {
  size: 4,
  toWasm: asNumber,
  fromWasm: same,
  read: (at) => view.getFloat32(at, true),
  write(at, value) {
    view.setFloat32(at, asNumber(value), true);
  },
};

export const double: Scalar = {
  ...float,
  size: 8,
  read: (at) => view.getFloat64(at, true),
  write(at, value) {
    view.setFloat64(at, asNumber(value), true);
  },
};

/** Of up to four bytes. `fromWasm` is given them as a signed number. */
function small(size: number, toWasm: (value: unknown) => number, fromWasm: (value: number) => unknown): Scalar {
  return {
    size,
    toWasm,
    fromWasm,
    read: (at) =>
      fromWasm(size === 1 ? view.getInt8(at) : size === 2 ? view.getInt16(at, true) : view.getInt32(at, true)),
    write(at, value) {
      const number = toWasm(value);
      if (size === 1) view.setInt8(at, number);
      else if (size === 2) view.setInt16(at, number, true);
      else view.setInt32(at, number, true);
    },
  };
}

function wholeBetween(low: number, high: number): (value: unknown) => number {
  return (value) =>
    typeof value === "number" && Number.isInteger(value) && value >= low && value <= high
      ? value
      : refuse(`a whole number from ${low} to ${high}`, value);
}

export const int8 = small(1, wholeBetween(-128, 127), same);
export const uint8 = small(1, wholeBetween(0, 255), (value) => value & 255);
export const uint16 = small(2, wholeBetween(0, 65535), (value) => value & 65535);
export const int32 = small(4, wholeBetween(-(2 ** 31), 2 ** 31 - 1), same);
export const uint32 = small(4, wholeBetween(0, 2 ** 32 - 1), (value) => value >>> 0);

export const bool: Scalar = {
  size: 1,
  toWasm: (value) => (value === true ? 1 : value === false ? 0 : refuse("true or false", value)),
  fromWasm: Boolean,
  read: (at) => bytes[at] !== 0,
  write(at, value) {
    bytes[at] = bool.toWasm(value) as number;
  },
};

const asCount = wholeBetween(0, Number.MAX_SAFE_INTEGER);
const [leastBits, mostBits] = [-(2n ** 64n), 2n ** 64n - 1n];

/** A negative one is a complement, such as ~layer. WebAssembly and `DataView` both take the lowest 64 bits. */
function asBits(value: unknown): bigint {
  if (typeof value !== "bigint") return BigInt(asCount(value));
  return value <= mostBits && value >= leastBits ? value : refuse("of 64 bits", value);
}

export const bits64: Scalar = {
  size: 8,
  toWasm: asBits,
  fromWasm: (value) => BigInt.asUintN(64, BigInt(value)),
  read: (at) => view.getBigUint64(at, true),
  write(at, value) {
    view.setBigUint64(at, asBits(value), true);
  },
};

/** It is read as a number, so a bigint must fit into one too. */
function asWhole(value: unknown): bigint {
  const number = typeof value === "bigint" ? Number(value) : NaN;
  return BigInt(asCount(Number.isSafeInteger(number) ? number : value));
}

export const uint64: Scalar = {
  size: 8,
  toWasm: asWhole,
  fromWasm: (value) => Number(BigInt.asUintN(64, BigInt(value))),
  read(at) {
    const high = wordAt(at + 4);
    return high === 0 ? wordAt(at) : wordAt(at) + high * 2 ** 32;
  },
  write(at, value) {
    view.setBigUint64(at, asWhole(value), true);
  },
};

export function enumeration(...names: string[]): Scalar {
  const toWasm = (value: unknown): number => {
    const index = names.indexOf(value as string);
    return index >= 0 ? index : refuse(`one of ${names.map((name) => `"${name}"`).join(", ")}`, value);
  };
  return small(1, toWasm, (index) => names[index]);
}

export const text = small(
  4,
  (value) =>
    typeof value === "string" && !value.includes("\0") ? scratchCopy(utf8(value)) : refuse("a text without NUL", value),
  textAt,
);

function refuseVector(value: unknown, x: unknown, y: unknown): never {
  if (x === undefined && y === undefined) refuse("{x, y} with two numbers", value);
  return typeof x === "number" ? refuse("a number", y, "y") : refuse("a number", x, "x");
}

/** Any object with `x` and `y` will do, such as another library's vector. */
export const Vec2: Codec = {
  size: 8,
  read(at, into) {
    const x = view.getFloat32(at, true);
    const y = view.getFloat32(at + 4, true);
    if (!isObject(into)) return { x, y };
    into.x = x;
    into.y = y;
    return into;
  },
  write(at, value) {
    const { x, y } = (value ?? {}) as { x?: unknown; y?: unknown };
    if (typeof x !== "number" || typeof y !== "number") refuseVector(value, x, y);
    view.setFloat32(at, x, true);
    view.setFloat32(at + 4, y, true);
  },
};

export function asFields(value: unknown): Fields {
  return isObject(value) && !Array.isArray(value) ? value : refuse("an object", value);
}

function inheritsAny(given: Fields, keys: string[]): boolean {
  for (const key of keys) if (key in given && !Object.hasOwn(given, key)) return true;
  return false;
}

function withInherited(given: Fields, keys: string[]): Fields {
  const copy: Fields = {};
  for (const key in given) copy[key] = given[key];
  for (const key of keys.filter((each) => each in given && !(each in copy))) {
    const field = given[key];
    copy[key] = typeof field === "function" ? field.bind(given) : field;
  }
  return copy;
}

/** An object in which `for … in` finds each of a struct's `keys` that is given. It passes over a class's members. */
export function asStruct(value: unknown, keys: string[]): Fields {
  const given = asFields(value);
  return given.constructor === Object || !inheritsAny(given, keys) ? given : withInherited(given, keys);
}

export function copyToScratch(codec: Codec, value: unknown): number {
  const address = scratch(codec.size);
  codec.write(address, value);
  return address;
}

export function pointer(codec: Codec): Codec {
  return {
    size: 4,
    read: (at, into) => (wordAt(at) === 0 ? null : codec.read(wordAt(at), into)),
    write(at, value, keep) {
      if (isNothing(value)) setWord(at, 0);
      else if (keep && wordAt(at) !== 0) codec.write(wordAt(at), value, true);
      else setWord(at, copyToScratch(codec, value));
    },
  };
}

/** The object's `type` says which of the structs it is. They lie `offset` bytes after that. */
export function variant(choices: Record<string, Codec>, offset: number, size: number): Codec {
  const type = enumeration(...Object.keys(choices));
  return {
    size,
    read(at) {
      const name = type.read(at) as string;
      return { type: name, ...(choices[name]?.read(at + offset) as object) };
    },
    write(at, value) {
      const name = asFields(value).type;
      try {
        type.write(at, name);
      } catch (error) {
        throw within("type", error);
      }
      choices[name as string]?.write(at + offset, value);
    },
  };
}

function freeze(value: unknown): void {
  if (isObject(value)) Object.values(Object.freeze(value)).forEach(freeze);
}

/** A struct that the engine gives once it has started. Until then, reading one of its `keys` says so. */
export function constant<T extends object>(keys: string[], read: () => T): Readonly<T> {
  const early = { get: refuseBeforeStart, enumerable: true, configurable: true };
  const struct = Object.defineProperties({}, Object.fromEntries(keys.map((key) => [key, early])));
  onStart(() => freeze(Object.defineProperties(struct, Object.getOwnPropertyDescriptors(read()))));
  return struct as T;
}
