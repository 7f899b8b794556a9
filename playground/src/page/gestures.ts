// What the mouse and fingers do on the picture: they play, inspect, pan and zoom.
import { type Vec2, verbs } from "carom";

import { minus, mix, vec } from "../../kit/index.js";
import type { Player } from "../play/player.js";

/** In pixels: a press that moves less is a click, and a click may miss a body by as much. */
const slop = 6;

interface Contact {
  /** In shares of the picture's width and height. */
  spot: Vec2;
  /** In pixels, until it has moved too far for a click. */
  pressedAt: Vec2 | null;
  /** Whether it is the game's pointer. Otherwise it moves the camera. */
  plays: boolean;
}

export function followGestures(canvas: HTMLCanvasElement, player: Player): void {
  const contacts = new Map<number, Contact>();
  const isExplorable = (): boolean => player.session.game.explorable === true;
  const pixelOf = ({ clientX, clientY }: MouseEvent): Vec2 => vec(clientX, clientY);
  const spotOf = ({ clientX, clientY }: MouseEvent): Vec2 => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return vec((clientX - left) / width, (clientY - top) / height);
  };

  /** Keeps what is under each finger there. */
  function look(from: Vec2, to: Vec2, other: Vec2 | undefined): void {
    if (other) {
      const spread = (spot: Vec2): number =>
        verbs.length(vec((spot.x - other.x) * canvas.clientWidth, (spot.y - other.y) * canvas.clientHeight));
      player.camera.pan(minus(mix(to, other, 0.5), mix(from, other, 0.5)));
      player.camera.zoom(Math.max(spread(to), slop) / Math.max(spread(from), slop), mix(to, other, 0.5));
    } else {
      player.camera.pan(minus(to, from));
    }
    player.stale = true;
  }

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || contacts.size >= (isExplorable() ? 2 : 1)) return;
    const spot = spotOf(event);
    const [first] = contacts.values();
    if (first?.plays) player.controls.point(first.spot, false);
    if (first) Object.assign(first, { pressedAt: null, plays: false });
    const plays = !first && (!isExplorable() || player.session.canGrab(player.pointAt(spot)));
    contacts.set(event.pointerId, { spot, pressedAt: first ? null : pixelOf(event), plays });
    canvas.setPointerCapture(event.pointerId);
    if (plays) player.controls.point(spot, true);
  });

  canvas.addEventListener("pointermove", (event) => {
    const [contact, spot] = [contacts.get(event.pointerId), spotOf(event)];
    if (contacts.size === 0 || contact?.plays) player.controls.point(spot);
    if (!contact) return;
    if (contact.pressedAt && verbs.length(minus(pixelOf(event), contact.pressedAt)) <= slop) return;
    if (!contact.plays) look(contact.spot, spot, [...contacts.values()].find((each) => each !== contact)?.spot);
    Object.assign(contact, { spot, pressedAt: null });
  });

  function lift(event: PointerEvent): void {
    const contact = contacts.get(event.pointerId);
    if (!contact) return;
    contacts.delete(event.pointerId);
    if (contact.plays) player.controls.point(contact.spot, false);
    // In a demo that is running, a click belongs to the game.
    if (event.type !== "pointerup" || !contact.pressedAt || !(isExplorable() || player.paused)) return;
    player.inspect(contact.spot, slop / canvas.clientWidth);
    // Looking at a body is no input, and must not end the input that is being played again.
    if (isExplorable() || player.timeline.hasInputAhead) player.controls.flush();
  }
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("lostpointercapture", lift);

  const zoom = (event: WheelEvent): void => {
    if (!isExplorable()) return;
    event.preventDefault();
    player.camera.zoom(Math.exp(-event.deltaY / 500), spotOf(event));
    player.stale = true;
  };
  canvas.addEventListener("wheel", zoom, { passive: false });
}
