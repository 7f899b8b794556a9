import { box, circle, loadLevel, pixels, World } from "carom";

import { drop, readLevel } from "./game.js";

// The message is sent at once, before the worker has loaded.
const ask = (worker) =>
  new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage("first");
  });

export async function report(...workers) {
  const answers = [drop({ World, pixels, box, circle }), readLevel({ World, loadLevel }), ...workers.map(ask)];
  document.querySelector("output").value = (await Promise.all(answers)).join("\n");
}
