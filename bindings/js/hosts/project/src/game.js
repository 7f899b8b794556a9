// Takes what it uses of the package, so that each entry and each way to import it can be given.
export function drop({ World, pixels, box, circle }) {
  const world = new World(pixels);
  world.add({ type: "static", position: { x: 400, y: 580 } }, { shape: box(800, 40) });
  const ball = world.add({ position: { x: 400, y: 50 } }, { shape: circle(16), restitution: 0.3 });
  for (let step = 0; step < 300; step++) world.step(1 / 60);
  return `${Math.round(ball.position().y)} ${world.hash()}`;
}

export async function readLevel({ World, loadLevel }) {
  const map = `<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
    <objectgroup name="Things"><object id="1" name="door" x="8" y="0"/></objectgroup></map>`;
  return (await loadLevel(map, { name: "room.tmx" })).addTo(new World()).objects[0].name;
}
