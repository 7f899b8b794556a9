// Makes a demo of a scene file.
import { type Body, loadScene } from "carom";

import { type Demo, drawMarionette, dt, type Pen, plus, vec, white } from "../../kit/index.js";
import type { LinkedFiles } from "../files/linked-files.js";
import { cameraFor } from "./framing.js";
import { buttonsFor, directHeroes, isLoose } from "./heroes.js";
import { type SceneFile, sceneOf } from "./scene-file.js";

/** More names than this would hide what they name. */
const mostLabels = 12;

function label(pen: Pen, body: Body, name: string): void {
  const bounds = body.colliders()[0]?.bounds();
  const rise = (bounds ? (bounds.max.y - bounds.min.y) / 2 : 0) + 12 * pen.unit;
  pen.text(name, plus(pen.pose(body).position, vec(0, pen.options.yUp ? rise : -rise)), white, 14);
}

function demoOf(file: SceneFile, buttons: Demo["buttons"]): Demo {
  return {
    title: "Scene editor",
    summary:
      "The scene runs as you type, and this browser keeps it. Drop a level or its folder on the page to play it.",
    buttons,
    pointer: "Click or drag a body, or drag the view",
    tuning: {},
    start(_, runtime) {
      const scene = sceneOf(file, runtime);
      const world = scene.world();
      const heroes = directHeroes(world);
      // The names of a level's objects, such as "quarry/#4", are made up.
      const named = () => scene.namedBodies().filter((body) => isLoose(body) && !scene.bodyName(body).includes("/"));
      return {
        world,
        scene,
        explorable: true,
        state: heroes.state,
        drags: isLoose,
        view: cameraFor(world, scene),
        step(input) {
          heroes.direct(input);
          scene.step(dt);
        },
        draw(pen) {
          pen.world(world, { joints: true });
          const puppet = scene.puppetPose();
          if (puppet) drawMarionette(pen, puppet, ({ x, y }) => vec(x, y), 1);
          const bodies = named();

          for (const body of bodies.length <= mostLabels ? bodies : []) {
            if (body.joints().length === 0) label(pen, body, scene.bodyName(body));
          }
        },
        status: () => ({ Scene: file.name, Bodies: world.statistics().bodies, ...heroes.status() }),
      };
    },
  };
}

/** Throws the engine's error if the scene has a mistake. */
export async function sceneDemo(
  name: string,
  text: string,
  files: LinkedFiles,
): Promise<{ demo: Demo; file: SceneFile; warnings: string[] }> {
  const [trial, linked] = await files.load((read) => loadScene(text, { name, read }));
  const [buttons, warnings] = [buttonsFor(trial.world()), trial.warnings()];
  trial.free();
  const file = { name, text, linked };
  return { demo: demoOf(file, buttons), file, warnings };
}
