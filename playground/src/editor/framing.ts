// Chooses the view of a world that nobody has seen before.
import { type Body, type Bounds, type Scene, type Vec2, verbs, type World } from "carom";

import { area, minus, mix, vec } from "../../kit/index.js";

/** The width of a view that follows a hero, in its heights. */
const heroesAcross = 36;

const around = ({ x, y }: Vec2, width: number): Bounds =>
  area(x - width / 2, y - (width * 3) / 8, width, (width * 3) / 4);

/** Of the boxes around its colliders. */
export const cornersOf = (body: Body): Vec2[] =>
  body.colliders().flatMap((collider) => {
    const { min, max } = collider.bounds();
    return [min, max];
  });

export function boundsOf(points: Vec2[]): Bounds {
  const [min, max] = [vec(Infinity, Infinity), vec(-Infinity, -Infinity)];
  for (const { x, y } of points) {
    [min.x, min.y, max.x, max.y] = [Math.min(min.x, x), Math.min(min.y, y), Math.max(max.x, x), Math.max(max.y, y)];
  }
  return { min, max };
}

/** Shows all that moves, every tilemap, and as much of the other scenery as is near those. */
function frame(world: World, scene?: Scene): Bounds {
  const meter = world.definition().unitsPerMeter;
  const everything: Vec2[] = [];
  const action: Vec2[] = world.ropes().flatMap((rope) => rope.nodes().map((node) => node.position));
  for (const matter of [...world.fluids(), ...world.softBodies()]) {
    for (const point of matter.outlines().flatMap(({ points }) => points)) action.push(point);
  }
  for (const body of world.bodies()) {
    const isLevel = Boolean(scene?.level(scene.bodyName(body)));
    for (const collider of body.colliders()) {
      const { min, max } = collider.bounds();
      const matters = isLevel || body.type() !== "static" || collider.definition().shape.type === "tilemap";
      (matters ? action : everything).push(min, max);
    }
  }
  const puppet = scene?.puppetPose();
  if (puppet) action.push(vec(puppet.bar.x - 6, 0), vec(puppet.bar.x + 6, puppet.bar.y + 1));
  if (action.length + everything.length === 0) action.push(vec(0, 0));

  const core = boundsOf(action.length > 0 ? action : everything);
  const size = minus(core.max, core.min);
  const reach = Math.max(0.45 * size.x, 0.45 * size.y, 4 * meter);
  const near = verbs.grow(core, vec(reach, reach));
  const all = boundsOf(action.concat(everything));
  const min = vec(Math.max(all.min.x, near.min.x), Math.max(all.min.y, near.min.y));
  const max = vec(Math.min(all.max.x, near.max.x), Math.min(all.max.y, near.max.y));
  const width = 1.06 * Math.max(max.x - min.x, ((max.y - min.y) * 4) / 3, 2 * meter);
  const center = mix(min, max, 0.5);
  return around(center, width);
}

/** The whole world, unless a hero would be lost in it: then the camera follows that. */
export function cameraFor(world: World, scene?: Scene): (fraction: number) => Bounds {
  const whole = frame(world, scene);
  const hero = world.bodies().find((body) => body.arcade().platformer);
  const size = hero?.colliders()[0]?.bounds();
  const width = size ? heroesAcross * (size.max.y - size.min.y) : 0;
  if (!hero || width === 0 || whole.max.x - whole.min.x < 1.5 * width) return () => whole;
  return (fraction) => (hero.exists() ? around(hero.interpolatedPose(fraction).position, width) : whole);
}
