// The plug-in for Phaser. It uses only the package's public API, and only Phaser's types.
import { CaromPlugin } from "./plugin.js";

export type { Sprite } from "./bodies.js";
export type { ObjectListener } from "./listeners.js";
export type { StartOptions } from "./plugin.js";
export type { DescribeTile, Layer } from "./tiles.js";
export { CaromPlugin };

/** Goes into a game's `plugins.scene`. Each scene then has a `carom`. */
export const caromPlugin = { key: "Carom", plugin: CaromPlugin, mapping: "carom" };

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser's types are one
  namespace Phaser {
    interface Scene {
      carom: CaromPlugin;
    }
  }
}
