// All that a demo takes from the playground.
export * from "./colors.js";
export * from "./demo.js";
export { skinOf } from "./matter-painter.js";
export type { Pen } from "./pen.js";
export * from "./props.js";
export * from "./puppet-view.js";
export * from "./vectors.js";
