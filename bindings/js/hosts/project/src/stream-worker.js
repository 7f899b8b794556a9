import { box, circle, init, loadLevel, pixels, World } from "carom/stream";

import { drop, readLevel } from "./game.js";

onmessage = async () => {
  await init();
  postMessage(`${drop({ World, pixels, box, circle })} ${await readLevel({ World, loadLevel })}`);
};
