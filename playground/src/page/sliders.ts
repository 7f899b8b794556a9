// The sliders of a demo's tuning values.
import { Undo2 } from "lucide";

import { range, type Slider } from "../../kit/index.js";
import type { Player } from "../play/player.js";
import { defaultTuning } from "../play/session.js";
import { icon, make, part, setRange } from "./dom.js";

/** The longest round step that gives it at least 20 stops, with its default and its far end among them. */
function stepOf({ value, min, max, rebuilds }: Slider): string {
  if (rebuilds) return "1";
  const power = Math.floor(Math.log10((max - min) / 20));
  const steps = range(4).flatMap((finer) => [10, 5, 2].map((digits) => Number(`${digits}e${power - finer - 1}`)));
  const isStop = (stops: number): boolean => Math.abs(stops - Math.round(stops)) < 1e-6;
  return String(steps.find((step) => [value, max].every((each) => isStop((each - min) / step))) ?? "any");
}

function sliderFor(player: Player, key: string, slider: Slider): HTMLElement {
  const input = make("input", { type: "range", name: key, step: stepOf(slider), ariaLabel: slider.label });
  const output = make("output");
  const show = (): void => {
    const value = player.tuning[key] ?? slider.value;
    setRange(input, slider.min, slider.max, value);
    output.value = `${value} ${slider.unit}`.trim();
  };
  input.addEventListener("input", () => {
    player.tune({ [key]: input.valueAsNumber });
    show();
  });
  show();
  return make("div", { className: "slider" }, make("span", {}, slider.label), output, input);
}

export function showSliders(player: Player): void {
  const sliders = Object.entries(player.demo.tuning).map(([key, slider]) => sliderFor(player, key, slider));
  const reset = make("button", { className: "tool", title: "Reset the sliders", ariaLabel: "Reset the sliders" });
  reset.append(icon(Undo2));
  reset.addEventListener("click", () => {
    player.tune(defaultTuning(player.demo));
    showSliders(player);
  });
  part("sliders").replaceChildren(...(sliders.length > 0 ? [make("div", {}, ...sliders), reset] : []));
}
