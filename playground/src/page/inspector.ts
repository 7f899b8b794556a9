// The panel that tells of the body that was clicked.
import { X } from "lucide";

import { factsOf } from "../play/inspection.js";
import type { Player } from "../play/player.js";
import { button, part, showPairs } from "./dom.js";

/** Returns what brings it up to date. */
export function connectInspector(player: Player): () => void {
  button("close-inspector", X, () => player.inspect(null));
  return () => {
    const { selection, session } = player;
    part("inspector").hidden = selection === null;
    if (selection) showPairs(part("facts"), factsOf(session.game, selection));
  };
}
