// The demo's buttons: a legend of the keys at a desk, and a game pad under a thumb.
import { ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Pointer } from "lucide";

import type { Button, Demo } from "../../kit/index.js";
import type { Controls } from "../play/controls.js";
import { icon, make, part } from "./dom.js";
import { focusPicture } from "./keyboard.js";

const arrows = { left: ArrowLeft, right: ArrowRight, up: ArrowUp, down: ArrowDown };
/** In pixels: how far a thumb may stray from a button, so that the gaps between them are not dead. */
const reach = 24;

const padButtons = (): HTMLButtonElement[] => [...part("pad").querySelectorAll("button")];

function buttonNear({ clientX: x, clientY: y }: PointerEvent): Button | null {
  const distanceTo = (element: Element): number => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  };
  const [nearest] = padButtons().sort((a, b) => distanceTo(a) - distanceTo(b));
  return nearest && distanceTo(nearest) <= reach ? (nearest.value as Button) : null;
}

/** A thumb that comes down on the pad holds whichever button it slides to. */
export function followThumbs(controls: Controls): void {
  const pad = part("pad");
  const thumbs = new Map<number, Button | null>();
  const hold = (pointerId: number, button: Button | null): void => {
    if (thumbs.get(pointerId) === button) return;
    thumbs.set(pointerId, button);
    controls.release(`pointer ${pointerId}`);
    if (button) controls.press(`pointer ${pointerId}`, button);
    const held: (string | null)[] = [...thumbs.values()];
    for (const element of padButtons()) element.classList.toggle("held", held.includes(element.value));
  };
  pad.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || (event.target instanceof Element && event.target.closest("p"))) return;
    // Otherwise the button would take the keyboard.
    event.preventDefault();
    focusPicture();
    pad.setPointerCapture(event.pointerId);
    hold(event.pointerId, buttonNear(event));
  });
  pad.addEventListener("pointermove", (event) => {
    if (thumbs.has(event.pointerId)) hold(event.pointerId, buttonNear(event));
  });
  const lift = ({ pointerId }: PointerEvent): void => {
    hold(pointerId, null);
    thumbs.delete(pointerId);
  };
  pad.addEventListener("pointerup", lift);
  pad.addEventListener("pointercancel", lift);
  // A long press would open a menu.
  pad.addEventListener("contextmenu", (event) => event.preventDefault());
}

function padButton(button: Button, label: string): HTMLElement {
  const key = make("kbd", {}, button === "action" ? "Space" : icon(arrows[button]));
  return make("button", { id: `pad-${button}`, value: button, tabIndex: -1 }, key, label);
}

export function showPad({ buttons, pointer }: Demo): void {
  const entries = Object.entries(buttons) as [Button, string][];
  part("pad").replaceChildren(
    ...entries.map(([button, label]) => padButton(button, label)),
    ...(pointer ? [make("p", {}, icon(Pointer), pointer)] : []),
  );
}
