// Tells the user what has become of a file or a scene, and offers what to do about it.
import { X } from "lucide";

import { icon, make, part } from "./dom.js";

export function hush(): void {
  part("message").replaceChildren();
}

/** A button for `say`. */
export function offer(label: string, act: () => void): HTMLElement {
  const onclick = (): void => {
    hush();
    act();
  };
  return make("button", { className: "labelled", onclick }, label);
}

export function say(text: string, ...controls: HTMLElement[]): void {
  const close = make("button", { className: "tool", title: "Close", ariaLabel: "Close", onclick: hush }, icon(X));
  part("message").replaceChildren(make("p", {}, text), ...controls, close);
}
