// Draws the game's pictures, so that it needs no files. Load your own in their place.
import type Phaser from "phaser";

import { tileSize as size } from "./level.js";

type Pen = Phaser.GameObjects.Graphics;

const [soil, grass, wood, darkWood, gold] = [0x4d6080, 0x5b7299, 0xc58b4e, 0x8a5a2b, 0xffd45e];

function drawTiles(pen: Pen): void {
  pen.fillStyle(soil).fillRect(0, 0, size, size);
  pen
    .fillTriangle(2 * size, size, 3 * size, 0, 3 * size, size)
    .fillTriangle(3 * size, 0, 4 * size, size, 3 * size, size);
  pen.fillStyle(grass).fillRect(4, 6, 10, 4).fillRect(18, 20, 10, 4);
  pen.fillStyle(0x6fcf97).fillRect(size, 0, size, 8);
  pen.fillStyle(0xef6a6a);
  for (let x = 4 * size; x < 5 * size; x += 8) pen.fillTriangle(x, size, x + 4, 8, x + 8, size);
}

const pictures: Record<string, [width: number, height: number, draw: (pen: Pen) => void]> = {
  tiles: [5 * size, size, drawTiles],
  hero: [
    22,
    36,
    (pen) =>
      pen
        .fillStyle(0xff8a5c)
        .fillRoundedRect(0, 0, 22, 36, 10)
        .fillStyle(0x10151f)
        .fillRect(11, 9, 3, 6)
        .fillRect(17, 9, 3, 6),
  ],
  coin: [16, 16, (pen) => pen.fillStyle(gold).fillCircle(8, 8, 8).fillStyle(wood).fillRect(7, 4, 2, 8)],
  crate: [
    size,
    size,
    (pen) =>
      pen
        .fillStyle(darkWood)
        .fillRect(0, 0, size, size)
        .fillStyle(wood)
        .fillRect(3, 3, size - 6, size - 6),
  ],
  ball: [24, 24, (pen) => pen.fillStyle(0x79c0ff).fillCircle(12, 12, 12).fillStyle(0xffffff).fillCircle(17, 12, 3)],
  plank: [96, 10, (pen) => pen.fillStyle(wood).fillRect(0, 0, 96, 10).fillStyle(darkWood).fillCircle(48, 5, 3)],
  flag: [
    size,
    96,
    (pen) => pen.fillStyle(0xdde4f0).fillRect(2, 0, 3, 96).fillStyle(gold).fillTriangle(5, 0, size, 12, 5, 24),
  ],
};

export function drawPictures(scene: Phaser.Scene): void {
  const pen = scene.make.graphics();
  for (const [key, [width, height, draw]] of Object.entries(pictures)) {
    if (scene.textures.exists(key)) continue;
    draw(pen.clear());
    pen.generateTexture(key, width, height);
  }
  pen.destroy();
}
