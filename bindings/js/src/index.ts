// The entry that has the engine inside it. Importing it starts the engine, without waiting for anything.
import { embedded } from "./embedded.js";
import { engine } from "./generated/engine-bytes.js";
import { imports, start } from "./module.js";

export * from "./api.js";

start(new WebAssembly.Instance(new WebAssembly.Module(embedded(engine)), imports));
