// Replays the recordings of the table of hashes, without a bundler.
import { init, Replay } from "../node_modules/carom/dist/stream.js";

await init();
const lines = [];
for (const row of new URLSearchParams(location.search).getAll("row")) {
  const replay = new Replay(await (await fetch(`recordings/${row}.recording`)).arrayBuffer());
  while (replay.step());
  lines.push(`${row} ${replay.world().hash().toString(16).padStart(16, "0")}`);
}
document.querySelector("output").value = lines.join("\n");
