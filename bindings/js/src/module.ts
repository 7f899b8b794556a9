// The WebAssembly module and its memory. Importing this file starts it.
import { expand } from "./expand.js";
import { engine } from "./generated/engine-bytes.js";
import { expander } from "./generated/expander-bytes.js";

export type WasmValue = number | bigint;
export type WasmFunction = (...values: WasmValue[]) => number;
type Unpack = (zstd: boolean, packed: Uint8Array, capacity: number) => Uint8Array;

export async function compile(packed: string): Promise<WebAssembly.Module> {
  return WebAssembly.compile(await expand(expander, packed));
}

/** Both are replaced when the memory grows, so allocate before reading them. */
export let view: DataView;
export let bytes: Uint8Array;
/** `unpack` is set with the readers. `missedReaders` counts the calls that were refused for want of them. */
export const host: { unpack?: Unpack; missedReaders: number } = { missedReaders: 0 };

function viewMemory(): void {
  const { buffer } = wasm.memory as WebAssembly.Memory;
  view = new DataView(buffer);
  bytes = new Uint8Array(buffer);
}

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
  return new TextEncoder().encodeInto(String(Number(value.toPrecision(digits))), bytes.subarray(out)).written;
}

const decoder = new TextDecoder();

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
    const text = decode(
      bytes.subarray(from, from + size),
      decoder.decode(bytes.subarray(name, bytes.indexOf(0, name))),
    );
    return new TextEncoder().encodeInto(text, bytes.subarray(out)).written;
  } catch {
    return -1;
  }
}

/** The places in the table of the readers' static initialisers, which have to wait until those are loaded. */
export const postponed: number[] = [];
let started = false;

function standIn(place: string): () => void {
  return () => {
    if (started) {
      host.missedReaders++;
      exported("refuse_without_readers")();
    }
    postponed.push(Number(place));
  };
}

function everyName(find: (name: string) => WebAssembly.ImportValue): WebAssembly.ModuleImports {
  return new Proxy({}, { get: (_, name: string) => find(name) });
}

export const wasm: WebAssembly.Exports = (
  await WebAssembly.instantiate(await compile(engine), {
    // There are no files: the standard library's calls for them fail.
    env: everyName((name) => (name === "emscripten_notify_memory_growth" ? viewMemory : () => -notSupported)),
    wasi_snapshot_preview1: everyName((name) => system[name] ?? (() => notSupported)),
    placeholder: everyName(standIn),
    host: { unpack, readNumber, writeNumber, transcode },
  })
).exports;

export function exported(name: string): WasmFunction {
  const found = wasm[name];
  if (typeof found !== "function") throw new Error(`the engine has no function ${name}`);
  return found as WasmFunction;
}

viewMemory();
exported("_initialize")();
started = true;
