// The keys: the game's buttons, and the shortcuts of the transport.
import type { Button } from "../../kit/index.js";
import type { Player } from "../play/player.js";
import { part } from "./dom.js";

/** By their place, so that WASD is a cross in any layout. */
const buttons: Record<string, Button> = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
  Space: "action",
};

export const focusPicture = (): void => part("picture").focus({ preventScroll: true });

/** Any other element that has the focus needs its keys. */
const isForGame = (target: unknown): boolean => target === part("picture") || target === document.body;

function showWhoHasKeys(): void {
  document.body.classList.toggle("keys-elsewhere", !document.hasFocus() || !isForGame(document.activeElement));
}

export function followKeyboard(player: Player): void {
  const shortcuts: Record<string, () => void> = {
    p: () => player.setPaused(!player.paused),
    r: () => player.restart(),
    ",": () => player.nudge(-1),
    ".": () => player.nudge(1),
    c: () => player.toggle("contacts"),
    t: () => player.toggle("timings"),
  };

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
      if (isForGame(event.target)) player.inspect(null);
      focusPicture();
    }
    if (!isForGame(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    const [button, shortcut] = [buttons[event.code], shortcuts[event.key.toLowerCase()]];
    if (button) player.controls.press(event.code, button);
    else shortcut?.();
    if (button ?? shortcut) event.preventDefault();
  });
  addEventListener("keyup", (event) => player.controls.release(event.code));
  addEventListener("blur", () => player.controls.releaseAll());

  // During these events the focus has not arrived yet.
  for (const type of ["focus", "blur"]) addEventListener(type, () => setTimeout(showWhoHasKeys), { capture: true });
  showWhoHasKeys();

  // Otherwise the space bar would press the last button that was clicked, and the arrows would move a slider.
  let isPointing = false;
  addEventListener("pointerdown", () => (isPointing = true));
  addEventListener("keydown", () => (isPointing = false));
  const handBack =
    (selector: string) =>
    ({ target }: Event): void => {
      if (isPointing && target instanceof Element && target.closest(selector)) focusPicture();
    };
  addEventListener("click", handBack("button, a, input:not([readonly])"));
  addEventListener("change", handBack("select, input"));
}
