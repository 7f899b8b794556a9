// Where the entry that streams finds its .wasm files.
import { CaromError } from "./errors.js";

type Ready = string | URL | Response | BufferSource | WebAssembly.Module;
/** A .wasm file: its address, the response for it, its bytes or its compiled module, or a promise of one of those. */
export type WasmSource = Ready | PromiseLike<Ready>;

export interface InitOptions {
  /** `carom/engine.wasm`. Otherwise it is fetched from beside the script. */
  engine?: WasmSource;
  /** `carom/readers.wasm`, likewise. An address is fetched only when a level is first read. */
  readers?: WasmSource;
}

export const sources: InitOptions = {};

export async function compile(name: string, source: WasmSource): Promise<WebAssembly.Module> {
  let address = "";
  try {
    let file = await source;
    if (typeof file === "string" || file instanceof URL) file = await fetch((address = file.toString()));
    if (file instanceof WebAssembly.Module) return file;
    return await ("headers" in file ? WebAssembly.compileStreaming(file) : WebAssembly.compile(file));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new CaromError(name, `cannot load ${address || "the module"}: ${reason}`, { cause });
  }
}
