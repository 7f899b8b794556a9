// Run by Jest, in each of its environments.
const { readFile } = require("node:fs/promises");

const { CaromError, circle, loadLevel, Scene, World } = require("carom");

test("a body falls", () => {
  const world = new World({ gravity: { x: 0, y: -10 } });
  const ball = world.add({}, { shape: circle(1) });
  for (let step = 0; step < 60; step++) world.step(1 / 60);
  expect(ball.velocity().y).toBeCloseTo(-10, 3);
  expect(() => ball.setMass(-1)).toThrow(CaromError);
});

test("it takes the promises and the buffers of Node's own realm, and parsed JSON", async () => {
  const read = async (path) => {
    const { buffer, byteOffset, length } = await readFile(`${process.env.CAROM_ROOT}/${path}`);
    return buffer.slice(byteOffset, byteOffset + length);
  };
  const level = await loadLevel(await read("scenes/quarry.tmx"), { name: "scenes/quarry.tmx", read });
  expect(level.names()).toHaveLength(1);
  expect(Scene.fromText({ bodies: [{ name: "crate" }] }).body("crate")).not.toBeNull();
});
