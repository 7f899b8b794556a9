// One peer. Its address has `peer`, which is 0 or 1, and may have `frames`, after which the match ends.
import { type Body, Session } from "carom";

import { buttons, court, Game } from "./game.js";

/** What the page leaves in its `output` element's `data-result` once the last frame is final. */
export interface Result {
  hash: string;
  score: number[];
  /** How many frames were simulated again. */
  repeated: number;
  desyncs: number;
}

const query = new URLSearchParams(location.search);
const me = Number(query.get("peer"));
const frames = query.has("frames") ? Number(query.get("frames")) : null;
const output = document.querySelector("output");
const pen = document.querySelector("canvas")?.getContext("2d");
if (!output || !pen) throw new Error("the page lacks its canvas or its output");

const game = new Game();
const counts = { simulated: 0, desyncs: 0 };
const session = new Session(game.world, { match: 1, peer: me, smoothing: 6, gameData: game.score }, (_, inputs) => {
  counts.simulated++;
  game.frame(inputs);
});

const socket = new WebSocket(`ws://${location.host}/${me}`);
socket.binaryType = "arraybuffer";
socket.onmessage = ({ data }: MessageEvent<ArrayBuffer>) => session.receive(1 - me, data);

const keys: Record<string, number> = { ArrowLeft: buttons.left, ArrowRight: buttons.right, ArrowUp: buttons.jump };
let held = 0;
addEventListener("keydown", ({ key }) => (held |= keys[key] ?? 0));
addEventListener("keyup", ({ key }) => (held &= ~(keys[key] ?? 0)));
addEventListener("blur", () => (held = 0));

function tick(): void {
  session.setInput(me, held);
  session.advance(frames);
  if (socket.readyState === WebSocket.OPEN) for (const { bytes } of session.packets()) socket.send(bytes);
  counts.desyncs += session.notices().filter(({ type }) => type === "desync").length;
}

const disc = (body: Body, color: string, fraction: number): void => {
  const { x, y } = session.smoothedPose(body, fraction).position;
  pen.fillStyle = color;
  pen.beginPath();
  pen.arc(x, y, court.radius, 0, 2 * Math.PI);
  pen.fill();
};

const show = (fraction: number): void => {
  pen.clearRect(0, 0, court.width, court.height);
  for (const [i, player] of game.players.entries()) disc(player, i === 0 ? "#5aa9ff" : "#ff8a5a", fraction);
  disc(game.ball, "#f4f4f4", fraction);
  const status = `You are ${me === 0 ? "blue" : "orange"}. ${game.score.join(" : ")}, frame ${session.frame()}`;
  if (frames === null || session.confirmed() < frames) {
    output.value = `${status}, ${session.state()}`;
    return;
  }
  const hash = game.world.hash().toString(16);
  const result: Result = { hash, score: [...game.score], repeated: counts.simulated - frames, desyncs: counts.desyncs };
  output.value = `${status}, hash ${hash}`;
  output.dataset.result = JSON.stringify(result);
};

// Sixty ticks a second on any display. After a pause the session catches up by itself, so the ticks owed are few.
const mostTicksOwed = 4;
let owed = 0;
let before = performance.now();
requestAnimationFrame(function animate(now) {
  owed = Math.min(owed + Math.max(0, now - before) * 0.06, mostTicksOwed);
  before = now;
  for (; owed >= 1; owed--) tick();
  show(session.confirmed() === frames ? 1 : owed);
  requestAnimationFrame(animate);
});
