import { loadLevel, World } from "carom";

import { readLevel } from "./game.js";

onmessage = async () => postMessage(await readLevel({ World, loadLevel }));
