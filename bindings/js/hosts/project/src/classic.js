// For esbuild, which takes a worker as an entry of its own.
import { report } from "./page.js";

report(new Worker("worker.js"), new Worker("level-worker.js"));
