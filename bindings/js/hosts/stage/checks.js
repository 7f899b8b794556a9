// Checks of the plug-in in a real Phaser game, whose frames they make themselves. phaser.test.ts runs each.
import { box, circle, pixels, World } from "carom";
import { caromPlugin } from "carom/phaser";
import * as Phaser from "phaser";

const square = (x, y, width, height, more) => ({ id: 1, x, y, width, height, rotation: 0, ...more });
const shaped = (id, ...objects) => ({ id, objectgroup: { type: "objectgroup", objects } });
const corners = [
  [0, 0],
  [30, 0],
  [0, 14],
].map(([x, y]) => ({ x, y }));
// Each tile's picture is its shape, so that the two can be compared.
const shapes = [
  shaped(1, square(1, 1, 0, 0, { polygon: corners })),
  shaped(2, square(2, 4, 14, 14, { ellipse: true })),
  shaped(3, square(10, 2, 20, 10, { rotation: 30 })),
  shaped(4, square(2, 2, 28, 14, { ellipse: true })),
];

function drawTiles(scene) {
  const pen = scene.make.graphics().fillStyle(0xffffff).fillRect(0, 0, 32, 32);
  pen.fillTriangle(33, 1, 63, 1, 33, 15).fillCircle(73, 11, 7).fillEllipse(144, 9, 28, 14);
  pen
    .translateCanvas(106, 2)
    .rotateCanvas(Math.PI / 6)
    .fillRect(0, 0, 20, 10);
  pen.generateTexture("tiles", 160, 32).destroy();
}

function layerOf(scene, width, data) {
  const height = data.length / width;
  const tileset = { name: "tiles", firstgid: 1, image: "tiles", imagewidth: 160, imageheight: 32, tiles: shapes };
  const size = { tilewidth: 32, tileheight: 32 };
  const layers = [{ type: "tilelayer", name: "ground", width, height, x: 0, y: 0, opacity: 1, visible: true, data }];
  const tiled = {
    version: 1.1,
    orientation: "orthogonal",
    width,
    height,
    ...size,
    layers,
    tilesets: [{ ...tileset, ...size, margin: 0, spacing: 0 }],
  };
  scene.cache.tilemap.add("map", { format: Phaser.Tilemaps.Formats.TILED_JSON, data: tiled });
  const map = scene.make.tilemap({ key: "map" });
  return map.createLayer(0, map.addTilesetImage("tiles")).setCollisionBetween(1, 5);
}

const game = new Phaser.Game({
  type: Phaser.CANVAS,
  width: 640,
  height: 400,
  audio: { noAudio: true },
  plugins: { scene: [caromPlugin] },
  scene: {
    create() {
      if (!this.textures.exists("tiles")) drawTiles(this);
      game.loop.stop();
      document.querySelector("output").value = "ready";
    },
  },
});

function frames(count, milliseconds = 1000 / 60) {
  for (let i = 0; i < count; i++) game.step(0, milliseconds);
}

function reasonOf(action) {
  try {
    action();
  } catch (error) {
    return error.message;
  }
}

const floorIn = (scene) => scene.carom.add(scene.add.rectangle(320, 390, 640, 20), { type: "static" });
const pixelsOf = () => game.context.getImageData(0, 0, 640, 400).data;

const checks = {
  rest(scene) {
    floorIn(scene);
    const objects = [
      scene.add.rectangle(100, 200, 20, 20),
      scene.add.rectangle(200, 200, 20, 20).setOrigin(0, 1).setScale(2),
      scene.add.rectangle(300, 200, 20, 20).setOrigin(0.5, 1).setScale(1, -2),
      scene.add.circle(400, 200, 15),
      scene.add.container(500, 200).setSize(10, 50),
    ];
    const bodies = objects.map((object) => scene.carom.add(object));
    frames(120);
    return {
      ys: objects.map(({ y }) => Math.round(y)),
      shapes: bodies.map((body) => body.colliders()[0].shape().type),
    };
  },

  interpolation(scene) {
    scene.carom.start({ world: { gravity: { x: 0, y: 0 } }, clock: { rate: 20 } });
    const object = scene.add.rectangle(0, 0, 8, 8);
    scene.carom.add(object, { velocity: { x: 100, y: 0 }, angularVelocity: 1 });
    frames(20, 10);
    return Array.from({ length: 12 }, () => {
      const { x, rotation } = object;
      frames(1, 10);
      return [(object.x - x).toFixed(2), (object.rotation - rotation).toFixed(3)].join();
    });
  },

  events(scene, milliseconds) {
    const { carom } = scene;
    const log = [];
    floorIn(scene);
    const coin = scene.add.circle(100, 200, 10).setName("coin");
    carom.add(coin, { type: "static" }, { trigger: true });
    for (const name of ["left", "right"]) {
      const ball = scene.add.circle(name === "left" ? 94 : 106, 100, 5).setName(name);
      const body = carom.add(ball);
      carom.on(ball, "enter", (other, event) => {
        log.push(`enter ${other.name || `floor ${Math.round(event.normal.y)}`} ${event.a.body === body}`);
        if (other === coin) coin.destroy();
      });
    }
    carom.on("exit", ({ a, b }) => log.push(`exit ${[a, b].some(({ body }) => carom.objectOf(body) === coin)}`));
    carom.on("enter", () => log.push("never"))();
    const steps = [];
    carom.onStep(() => steps.push(log.length));
    frames(2000 / milliseconds, milliseconds);
    return { log, steps: steps.slice(0, 100), bodies: carom.world.bodies().length };
  },

  /** Every flip and turn of each shaped tile: counts the pixels where the picture and the collider disagree. */
  tiles(scene) {
    const data = [2, 3, 4, 5].flatMap((gid) => Array.from({ length: 8 }, (_, flips) => gid + flips * 2 ** 29));
    scene.carom.addTilemap(layerOf(scene, 8, data).setPosition(40, 30).setScale(2));
    frames(1);
    const drawn = pixelsOf();
    const counts = { solid: 0, wrong: 0 };
    for (let y = 0; y < 400; y += 3) {
      for (let x = 0; x < 640; x += 3) {
        const around = [
          [0, 0],
          [3, 0],
          [-3, 0],
          [0, 3],
          [0, -3],
        ].map(([dx, dy]) => drawn[4 * (640 * (y + dy) + x + dx)] > 127);
        if (around.includes(!around[0])) continue;
        const isSolid = scene.carom.world.overlapPoint({ x: x + 0.5, y: y + 0.5 }).length > 0;
        counts.solid += isSolid;
        counts.wrong += isSolid !== around[0];
      }
    }
    return counts;
  },

  edits(scene) {
    const { carom } = scene;
    const layer = layerOf(scene, 1, [0, 1, 1, 1]);
    carom.addTilemap(layer);
    const ray = () => carom.world.castRay({ x: 9, y: 1 }, { x: 9, y: 200 });
    const tops = [ray().point.y];
    const row = carom.tileOf(ray()).y;
    for (const edit of [() => layer.removeTileAt(0, 1), () => layer.putTileAt(3, 0, 1)]) {
      edit();
      carom.refreshTiles(layer, { x: 0, y: 1 });
      tops.push(ray().point.y);
    }
    layer.removeTileAt(0, 1);
    layer.removeTileAt(0, 3);
    layer.getTileAt(0, 2).setCollision(false, false, true, false);
    carom.refreshTiles(layer);
    const ball = scene.add.circle(16, 120, 5);
    carom.add(ball, { velocity: { x: 0, y: -450 } });
    frames(120);
    layer.destroy();
    return { tops: tops.map(Math.round), row, ball: Math.round(ball.y), bodies: carom.world.bodies().length };
  },

  debug(scene) {
    scene.carom.add(scene.add.zone(100, 100, 40, 40), { type: "static" }, { shape: box(40, 40, 12) });
    scene.carom.add(scene.add.zone(200, 100, 40, 40), { type: "static" }, { shape: circle(20) });
    const isLit = (drawn, [x, y]) => drawn[4 * (640 * y + x) + 1] > 40;
    return [false, true, { shapes: false }].map((debug) => {
      scene.carom.debug = debug;
      frames(2);
      const drawn = pixelsOf();
      return [
        [100, 80],
        [83, 83],
        [80, 80],
        [90, 90],
        [180, 100],
      ]
        .map((point) => Number(isLit(drawn, point)))
        .join("");
    });
  },

  restart(scene) {
    const { world } = scene.carom;
    let steps = 0;
    floorIn(scene);
    scene.carom.add(scene.add.circle(100, 376, 5));
    scene.carom.onStep(() => steps++);
    // The manager stops a scene at once, in the middle of a frame of several steps.
    scene.carom.on("enter", () => game.scene.stop(scene));
    frames(1, 100);
    game.scene.start(scene);
    const own = new World(pixels);
    scene.carom.start({ world: own });
    frames(3);
    scene.scene.restart();
    frames(1);
    return {
      steps,
      old: reasonOf(() => world.time()),
      own: own.stepCount(),
      bodies: scene.carom.world.bodies().length,
    };
  },

  shift(scene) {
    const objects = [scene.add.rectangle(320, 390, 640, 20), scene.add.rectangle(100, 370, 20, 20)];
    const [, box] = objects.map((object, i) => scene.carom.add(object, { type: i ? "dynamic" : "static" }));
    frames(120);
    scene.carom.world.shiftOrigin({ x: 1024, y: 0 });
    frames(1);
    return { awake: box.awake(), xs: objects.map(({ x }) => Math.round(x)) };
  },

  child(scene) {
    const parent = scene.carom.add(scene.add.rectangle(100, 100, 20, 20), { type: "static" });
    parent.setScale({ x: -2, y: 3 });
    class Fixed {
      get type() {
        return "none";
      }
    }
    const object = scene.add.rectangle(200, 100, 20, 10).setOrigin(0, 0);
    const body = scene.carom.add(object, Object.assign(new Fixed(), { parent }));
    const { min, max } = body.colliders()[0].bounds();
    const placed = scene.carom.add(scene.add.rectangle(0, 0, 8, 8), { parent, position: { x: 5, y: 5 } });
    return [body.type(), ...[min.x, min.y, max.x, max.y, placed.position().x].map(Math.round)];
  },

  bothSides(scene, isBulletFirst) {
    const [bullet, enemy] = [scene.add.circle(100, 100, 5), scene.add.circle(100, 150, 5)];
    for (const object of isBulletFirst ? [bullet, enemy] : [enemy, bullet]) {
      scene.carom.add(object, { type: object === enemy ? "static" : "dynamic" });
    }
    const heard = [];
    scene.carom.on(bullet, "enter", () => bullet.destroy());
    scene.carom.on(enemy, "enter", (other) => heard.push(other === bullet));
    frames(60);
    return heard;
  },

  async shutdown(scene) {
    const object = scene.add.rectangle(30, 40, 8, 8);
    const { world } = scene.carom.add(object);
    let seen;
    scene.events.once("shutdown", () => (seen = [scene.carom.world === world, scene.carom.bodyOf(object).position()]));
    game.scene.stop(scene);
    await Promise.resolve();
    const later = reasonOf(() => scene.carom.world.save());
    game.scene.start(scene);
    return { seen, later, bodies: scene.carom.world.bodies().length };
  },

  lateContainer(scene) {
    const object = scene.add.rectangle(0, 0, 8, 8);
    const body = scene.carom.add(object, { type: "static" });
    scene.add.container(100, 100, [object]);
    const reason = reasonOf(() => scene.events.emit("postupdate", 0, 16));
    body.remove();
    frames(1);
    return reason;
  },

  lateStart(scene) {
    const misplaced = reasonOf(() => scene.carom.start({ gravity: { x: 0, y: 0 } }));
    scene.carom.onStep(() => {});
    return [misplaced, reasonOf(() => scene.carom.start())];
  },

  mistakes(scene) {
    const { carom } = scene;
    const object = scene.add.rectangle(0, 0, 8, 8);
    const child = scene.add.rectangle(0, 0, 8, 8);
    const container = scene.add.container(0, 0, [child]);
    carom.add(object);
    const reasons = [
      () => carom.add(object),
      () => carom.add(child),
      () => carom.add(container),
      () => carom.add({ x: 0, y: 0 }),
      () => carom.on("entr", () => {}),
      () => carom.on(container, "enter", () => {}),
      () => carom.start(),
      () => carom.addTilemap(null),
      () => carom.addTilemap(layerOf(scene, 1, [1]).tilemap),
      () => carom.add(container, {}, { shape: circle(1), offset: [5, 7] }),
      () => carom.add(container, { parent: { index: 9, generation: 1 } }, { shape: circle(1) }),
    ].map(reasonOf);
    return { reasons, bodies: carom.world.bodies().length };
  },
};

window.check = (name, ...values) => {
  const [scene] = game.scene.scenes;
  scene.carom.debug = false;
  scene.scene.restart();
  frames(1);
  return checks[name](scene, ...values);
};
