import { box, circle, pixels, World } from "carom";

import { drop } from "./game.js";

onmessage = ({ data }) => postMessage(`${data} ${drop({ World, pixels, box, circle })}`);
