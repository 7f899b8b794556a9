// The entry that fetches the engine as a .wasm file, which compiles while it arrives.
import { CaromError, refuseKey } from "./errors.js";
import { imports, start } from "./module.js";
import { compile, type InitOptions, sources } from "./sources.js";

export * from "./api.js";
export type { InitOptions, WasmSource } from "./sources.js";

let started: Promise<void> | undefined;

async function load(options: InitOptions): Promise<void> {
  for (const key in options) if (key !== "engine" && key !== "readers") refuseKey(key, ["engine", "readers"]);
  Object.assign(sources, options);
  const module = await compile("engine", options.engine ?? new URL("./engine.wasm", import.meta.url));
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "carom_world_step")) {
    throw new CaromError("engine", "is not carom/engine.wasm");
  }
  start(await WebAssembly.instantiate(module, imports));
}

/** Starts the engine, which nothing else works without. Later calls wait for the first, or try again if that failed. */
export function init(options: InitOptions = {}): Promise<void> {
  return (started ??= load(options).catch((error: unknown) => {
    started = undefined;
    throw error;
  }));
}
