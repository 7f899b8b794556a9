import { caromPlugin } from "carom/phaser";
import Phaser from "phaser";

import { Play } from "./play.js";

new Phaser.Game({
  backgroundColor: "#22304a",
  pixelArt: true,
  scale: { parent: "game", width: 800, height: 448, mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  plugins: { scene: [caromPlugin] },
  scene: Play,
});
