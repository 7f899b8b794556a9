// Pause, single steps, the timeline, the time scale and the overlays' switches.
import { Crosshair, Gauge, Pause, Play, RotateCcw, StepBack, StepForward } from "lucide";

import { dt } from "../../kit/index.js";
import type { Player } from "../play/player.js";
import { button, find, icon, part, setRange, setText } from "./dom.js";

/** Returns what brings it up to date. */
export function connectTransport(player: Player): () => void {
  const play = button("play", Pause, () => player.setPaused(!player.paused));
  button("restart", RotateCcw, () => player.restart());
  button("step-back", StepBack, () => player.nudge(-1));
  button("step", StepForward, () => player.nudge(1));
  const contacts = button("show-contacts", Crosshair, () => player.toggle("contacts"));
  const timings = button("show-timings", Gauge, () => player.toggle("timings"));

  const timeline = find("timeline", HTMLInputElement);
  timeline.addEventListener("pointerdown", () => player.setPaused(true));
  timeline.addEventListener("input", () => player.seek(timeline.valueAsNumber));
  const speed = find("speed", HTMLSelectElement);
  speed.addEventListener("change", () => player.clock.setTimeScale(Number(speed.value)));
  part("drop-input").addEventListener("click", () => player.dropInput());

  return () => {
    const { first, frame, last } = player.timeline;
    const label = player.paused ? "Play" : "Pause";
    if (play.ariaLabel !== label) {
      Object.assign(play, { ariaLabel: label, title: `${label} (P)` });
      play.replaceChildren(icon(player.paused ? Play : Pause));
    }
    setRange(timeline, first, last, frame);
    // A save or a recording starts at a time of its own.
    const { explorable, world } = player.session.game;
    setText(part("time"), `${(explorable ? world.time() : frame * dt).toFixed(2)} s`);
    part("input-ahead").hidden = !player.timeline.hasInputAhead;
    contacts.ariaPressed = String(player.overlays.contacts);
    timings.ariaPressed = String(player.overlays.timings);
  };
}
