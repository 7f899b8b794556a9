// What both entries of the package export.
export { CaromError } from "./errors.js";
export * from "./generated/api.js";
export { loadLevel, loadReaders, type LoadOptions, loadScene } from "./load.js";
export type { Id } from "./objects.js";
export * from "./shapes.js";
