// The WebAssembly module, its memory, and what it asks of JavaScript.
import { CaromError } from "./errors.js";
import type { ExportName } from "./generated/api.js";

export type WasmValue = number | bigint;
export type WasmFunction = (...values: WasmValue[]) => number;
export type Unpack = (zstd: boolean, packed: Uint8Array, capacity: number) => Uint8Array;
type Exports = Record<ExportName, WasmFunction> & {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
};

/** @internal */
export let wasm: Exports;
/** Both are replaced when the memory grows, so allocate before reading them. */
export let view: DataView;
export let bytes: Uint8Array;
/** `unpack` is set with the readers. `missedReaders` counts the calls that were refused for want of them. */
export const host: { unpack?: Unpack; missedReaders: number } = { missedReaders: 0 };

function viewMemory(): void {
  view = new DataView(wasm.memory.buffer);
  bytes = new Uint8Array(wasm.memory.buffer);
}

export function allocate(size: number): number {
  const address = size < 2 ** 31 ? wasm.malloc(size) : 0;
  if (address === 0) throw new CaromError("", "out of memory");
  return address;
}

export const free = (address: number): unknown => wasm.free(address);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export const utf8 = (text: string): Uint8Array => encoder.encode(text);
export const textAt = (address: number): string => decoder.decode(bytes.subarray(address, bytes.indexOf(0, address)));

const notSupported = 52;
const system: Record<string, (...values: never[]) => number> = {
  clock_time_get(_clock: number, _precision: bigint, out: number) {
    view.setBigUint64(out, BigInt(Math.round(performance.now() * 1e6)), true);
    return 0;
  },
  environ_sizes_get(count: number, size: number) {
    view.setUint32(count, 0, true);
    view.setUint32(size, 0, true);
    return 0;
  },
  environ_get: () => 0,
};

function unpack(zstd: number, from: number, size: number, out: number, capacity: number): number {
  try {
    if (!host.unpack) return -1;
    const plain = host.unpack(zstd !== 0, bytes.slice(from, from + size), capacity).subarray(0, capacity);
    bytes.set(plain, out);
    return plain.length;
  } catch {
    return -1;
  }
}

function writeNumber(value: number, digits: number, out: number): number {
  return encoder.encodeInto(String(Number(value.toPrecision(digits))), bytes.subarray(out)).written;
}

function readNumber(text: number, size: number): number {
  return Number(decoder.decode(bytes.subarray(text, text + size)));
}

function decode(encoded: Uint8Array, encoding: string): string {
  if (!encoding.startsWith("UTF-32"))
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(encoded);
  // TextDecoder has no UTF-32. Both of these calls throw for what is not that.
  const view = new DataView(encoded.buffer, encoded.byteOffset, encoded.length);
  const character = (_: unknown, index: number): string =>
    String.fromCodePoint(view.getUint32(4 * index, encoding === "UTF-32LE"));
  return Array.from({ length: Math.ceil(encoded.length / 4) }, character).join("");
}

function transcode(from: number, size: number, name: number, out: number): number {
  try {
    const text = decode(bytes.subarray(from, from + size), textAt(name));
    return encoder.encodeInto(text, bytes.subarray(out)).written;
  } catch {
    return -1;
  }
}

/** The places in the table of the readers' static initialisers, which have to wait until those are loaded. */
const postponed: number[] = [];
export let isStarted = false;

function standIn(place: string): () => void {
  return () => {
    if (isStarted) {
      host.missedReaders++;
      wasm.refuse_without_readers();
    }
    postponed.push(Number(place));
  };
}

function everyName(find: (name: string) => WebAssembly.ImportValue): WebAssembly.ModuleImports {
  return new Proxy({}, { get: (_, name: string) => find(name) });
}

export const imports: WebAssembly.Imports = {
  // There are no files: the standard library's calls for them fail.
  env: everyName((name) => (name === "emscripten_notify_memory_growth" ? viewMemory : () => -notSupported)),
  wasi_snapshot_preview1: everyName((name) => system[name] ?? (() => notSupported)),
  placeholder: everyName(standIn),
  host: { unpack, readNumber, writeNumber, transcode },
};

const waiting: (() => void)[] = [];

/** For what a file has to prepare in the engine. These run in the order in which they were given. */
export function onStart(prepare: () => void): void {
  waiting.push(prepare);
}

export function refuseBeforeStart(): never {
  throw new CaromError("", "the engine has not started: await init() first");
}

export function start(instance: WebAssembly.Instance): void {
  wasm = instance.exports as unknown as Exports;
  viewMemory();
  wasm._initialize();
  isStarted = true;
  for (const prepare of waiting) prepare();
}

export async function startReaders(module: WebAssembly.Module, unpack: Unpack): Promise<void> {
  await WebAssembly.instantiate(module, { primary: wasm });
  for (const place of postponed) (wasm.__indirect_function_table.get(place) as () => void)();
  host.unpack = unpack;
}
