// The part of the engine that reads Tiled and LDtk. It is a script of its own, which loads only when it is used.
import { embedded } from "./embedded.js";
import { readers } from "./generated/readers-bytes.js";

export { unpack } from "./unpack.js";
export const compile = (): Promise<WebAssembly.Module> => WebAssembly.compile(embedded(readers));
