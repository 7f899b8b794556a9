import { report } from "./page.js";

report(
  new Worker(new URL("./worker.js", import.meta.url), { type: "module" }),
  new Worker(new URL("./level-worker.js", import.meta.url), { type: "module" }),
  new Worker(new URL("./stream-worker.js", import.meta.url), { type: "module" }),
);
