// Serves a match for two people. Run by `make browser-match`.
import { startRelay } from "./relay.js";

const { url } = await startRelay(50);
console.log(`Open these in two windows, and keep both in sight:\n  ${url}?peer=0\n  ${url}?peer=1`);
