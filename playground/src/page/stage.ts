// The picture.
import { Scan, ZoomIn, ZoomOut } from "lucide";

import { Camera } from "../play/camera.js";
import { markSelection } from "../play/inspection.js";
import type { Player } from "../play/player.js";
import { button, contextOf, find, part, setText, showPairs } from "./dom.js";
import { followGestures } from "./gestures.js";

/** More pixels than this cost time, and do not show. */
const finestPixelRatio = 2;

export class Stage {
  readonly #canvas = find("picture", HTMLCanvasElement);
  readonly #context = contextOf(this.#canvas);
  readonly #player: Player;

  constructor(player: Player) {
    this.#player = player;
    new ResizeObserver(() => this.#resize()).observe(this.#canvas);
    followGestures(this.#canvas, player);
    button("zoom-in", ZoomIn, () => this.#look((camera) => camera.zoom(1.4)));
    button("zoom-out", ZoomOut, () => this.#look((camera) => camera.zoom(1 / 1.4)));
    button("zoom-fit", Scan, () => this.#look(() => (player.camera = new Camera())));
    part("notice").addEventListener("click", () => player.tell(""));
  }

  show(): void {
    const { session, fraction, overlays, notice, selection } = this.#player;
    const pen = session.draw(this.#context, this.#player.view(), fraction, overlays.contacts);
    if (selection) markSelection(pen, session.game.world, selection);
    showPairs(part("status"), session.game.status?.() ?? {});
    setText(part("notice"), notice);
    part("zoom").hidden = !session.game.explorable;
    this.#canvas.style.cursor = session.dragging ? "grabbing" : session.game.drags ? "grab" : "";
  }

  #resize(): void {
    const width = Math.max(4, Math.round(this.#canvas.clientWidth * Math.min(devicePixelRatio, finestPixelRatio)));
    Object.assign(this.#canvas, { width, height: Math.round((width * 3) / 4) });
    this.show();
  }

  #look(change: (camera: Camera) => unknown): void {
    change(this.#player.camera);
    this.#player.stale = true;
  }
}
