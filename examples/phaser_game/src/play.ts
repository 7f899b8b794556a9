// The game: run to the flag, and collect coins on the way.
import { capsule, circle, side } from "carom";
import Phaser from "phaser";

import { drawPictures } from "./art.js";
import { rows, tile, tileSigns, tileSize } from "./level.js";

type Image = Phaser.GameObjects.Image;

const deadly = 1;
const coinCount = rows.join("").split("o").length - 1;

export class Play extends Phaser.Scene {
  private coins = 0;
  private hasWon = false;

  create(): void {
    this.coins = 0;
    this.hasWon = false;
    drawPictures(this);
    this.addTiles();
    rows.forEach((row, y) => {
      for (let x = 0; x < row.length; x++) this.addThing(row.charAt(x), (x + 0.5) * tileSize, (y + 0.5) * tileSize);
    });
    this.input.keyboard?.on("keydown-D", () => (this.carom.debug = !this.carom.debug));
    this.input.keyboard?.on("keydown-R", () => this.scene.restart());
    this.showScore();
  }

  private addTiles(): void {
    const data = rows.map((row) => Array.from(row, (sign) => tileSigns.indexOf(sign)));
    const map = this.make.tilemap({ data, tileWidth: tileSize, tileHeight: tileSize });
    const layer = map.createLayer(0, map.addTilesetImage("tiles") ?? []);
    layer.setCollision(tile.ground);
    this.carom.addTilemap(layer, {}, ({ index }, usual) => {
      if (index === tile.ledge) return { solidSides: side.top };
      if (index === tile.rising) return { form: "risingSlope" };
      if (index === tile.falling) return { form: "fallingSlope" };
      if (index === tile.spikes) return { trigger: true, tag: deadly, collisionScale: { x: 0.8, y: 0.5 } };
      return usual;
    });
    this.cameras.main.setBounds(0, 0, map.widthInPixels, map.heightInPixels);
  }

  private addThing(sign: string, x: number, y: number): void {
    const { carom } = this;
    const picture = (key: string): Image => this.add.image(x, y, key).setName(key);
    if (sign === "H") this.addHero(picture("hero").setDepth(1));
    if (sign === "o") carom.add(picture("coin"), { type: "static" }, { shape: circle(8), trigger: true });
    if (sign === "C") carom.add(picture("crate"), { mass: 15 });
    if (sign === "B") carom.add(picture("ball"), { mass: 2 }, { shape: circle(12), restitution: 0.6 });
    if (sign === "F") carom.add(picture("flag").setY(y - tileSize), { type: "static" }, { trigger: true });
    if (sign === "L") {
      const body = carom.add(picture("plank"), { type: "kinematic" }, { solidSides: side.top });
      const points = [x + tileSize, x + 10 * tileSize].map((end) => ({ x: end, y }));
      carom.world.addPath({ body, points, speed: 70, end: "yoyo" });
    }
    if (sign === "S") {
      const b = carom.add(picture("plank"), { mass: 20 });
      carom.world.addJoint({ type: "revolute", b, spring: { hertz: 0.5, dampingRatio: 0.3 } });
    }
  }

  private addHero(hero: Image): void {
    const arcade = { character: { stepHeight: 6, snap: 8 }, platformer: { runSpeed: 220, jumpHeight: 104 } };
    const shape = capsule({ x: 0, y: -7 }, { x: 0, y: 7 }, 11);
    const body = this.carom.add(hero, { type: "arcade", mass: 60, arcade }, { shape });
    this.cameras.main.startFollow(hero);

    const keys = this.input.keyboard?.createCursorKeys();
    this.carom.onStep(() => {
      if (!keys) return;
      const move = this.hasWon ? 0 : Number(keys.right.isDown) - Number(keys.left.isDown);
      body.control({ move, jump: keys.up.isDown || keys.space.isDown, down: keys.down.isDown });
      if (move !== 0) hero.flipX = move < 0;
    });

    this.carom.on(hero, "enter", (other, event) => {
      if (event.b.colliderTag === deadly) this.scene.restart();
      if (other?.name === "flag") this.hasWon = true;
      if (other?.name === "coin") {
        this.coins++;
        other.destroy();
      }
      this.showScore();
    });
    this.carom.on(hero, "land", () => this.tweens.add({ targets: hero, scaleY: { from: 0.8, to: 1 }, duration: 120 }));
  }

  private showScore(): void {
    const output = document.querySelector("output");
    if (output) output.value = `${this.hasWon ? "You win! " : ""}Coins: ${this.coins} of ${coinCount}`;
  }
}
