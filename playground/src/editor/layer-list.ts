// Lists the layers of a scene's levels, each with a switch that writes a rule into the scene.
import { make, part } from "../page/dom.js";
import { say } from "../page/message.js";
import { messageOf } from "../play/player.js";
import { codeView, replaceText } from "./code-view.js";
import { layersOf, type Role, switched } from "./layers.js";
import { type LevelEntry, levelEntries } from "./level-entries.js";
import { withBodiesMoved } from "./level-scene.js";
import type { SceneFile } from "./scene-file.js";

/** The scene as it last ran, and the part of it that the list depends on. */
let shown: { file: SceneFile; levels: string } | null = null;

function flip(index: number, layer: string, solid: boolean): void {
  const file = shown?.file;
  if (file?.text !== codeView.state.doc.toString()) throw new Error("The scene must run before a layer is switched.");
  const text = switched(file, index, layer, solid);
  if (text === null) throw new Error(`Another of the level's rules decides about the layer "${layer}".`);
  const next = { ...file, text };
  next.text = withBodiesMoved(file, next);
  replaceText(next.text);
  showLayers(next);
}

function switchFor({ index }: LevelEntry, layer: string, role: Role): HTMLElement {
  // No rule can name a layer that has no name.
  const disabled = role === "no shapes" || layer.trim() === "";
  const box = make("input", { type: "checkbox", name: `${index} ${layer}`, checked: role === "solid", disabled });
  box.addEventListener("change", () => {
    try {
      flip(index, layer, box.checked);
    } catch (error) {
      box.checked = !box.checked;
      say(messageOf(error));
    }
  });
  const note = role === "trigger" || role === "no shapes" ? [make("small", {}, role)] : [];
  return make("label", {}, box, layer || "(no name)", ...note);
}

export function showLayers(file: SceneFile): void {
  const entries = levelEntries(file.text);
  const levels = JSON.stringify(entries);
  // Each list loads its level twice, which typing elsewhere in the scene should not cost.
  const isSame =
    shown?.levels === levels && [...file.linked].every(([path, bytes]) => shown?.file.linked.get(path) === bytes);
  shown = { file, levels };
  if (isSame) return;
  const list = part("layers");
  const focused = list.querySelector<HTMLInputElement>("input:focus-visible")?.name;
  list.replaceChildren(
    ...entries.map((entry) => {
      const switches = [...layersOf(file, entry)].map(([layer, role]) => switchFor(entry, layer, role));
      return make("fieldset", {}, make("legend", {}, `Solid layers of ${entry.keys.file}`), ...switches);
    }),
  );
  [...list.querySelectorAll("input")].find(({ name }) => name === focused)?.focus();
}

export function hideLayers(): void {
  shown = null;
  part("layers").replaceChildren();
}
