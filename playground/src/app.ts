// Joins the page's parts to the player, and follows the address.
import platformer from "../demos/platformer.js";
import type { Demo } from "../kit/index.js";
import { findDemo, readSource } from "./catalog.js";
import type { SavedFile } from "./editor/saved-demo.js";
import type { SceneEditor } from "./editor/scene-editor.js";
import type { Opener } from "./files/opener.js";
import { part, setText } from "./page/dom.js";
import { acceptFiles, type GivenFiles } from "./page/file-drop.js";
import { buildGallery, markInGallery } from "./page/gallery.js";
import { connectInspector } from "./page/inspector.js";
import { focusPicture, followKeyboard } from "./page/keyboard.js";
import { hush, say } from "./page/message.js";
import { followThumbs, showPad } from "./page/pad.js";
import { showSliders } from "./page/sliders.js";
import { Stage } from "./page/stage.js";
import { connectTimings } from "./page/timings.js";
import { connectTransport } from "./page/transport.js";
import { Camera } from "./play/camera.js";
import { messageOf, Player } from "./play/player.js";

declare global {
  interface Window {
    /** For the browser's console, and for tests. */
    playground: Player;
  }
}

const player = new Player(platformer);
const startsPaused = new URLSearchParams(location.search).has("paused");
window.playground = player;

function play(demo: Demo, isEdit = false): void {
  player.open(demo);
  if (!isEdit) {
    player.camera = new Camera();
    player.setPaused(startsPaused);
    player.controls.releaseAll();
  }
  document.title = `${demo.title} · Carom playground`;
  setText(part("title"), demo.title);
  setText(part("summary"), demo.summary);
  showPad(demo);
  showSliders(player);
}

const report = (error: unknown): void => player.tell(messageOf(error));
const linkPrefix = "#scene=";

interface Workbench {
  editor: SceneEditor;
  opener: Opener;
}

/** All that deals with the user's files is fetched when it is first needed. */
let arriving: Promise<Workbench> | undefined;
let workbench: Workbench | undefined;
/** The save or the recording that was opened last. */
let saved: SavedFile | undefined;

async function loadWorkbench(): Promise<Workbench> {
  const [{ Drafts }, { SceneEditor }, { Opener }] = await Promise.all([
    import("./editor/drafts.js"),
    import("./editor/scene-editor.js"),
    import("./files/opener.js"),
  ]);
  const editor = new SceneEditor(await Drafts.load(), play);
  const showSaved = (file: SavedFile): Promise<void> => {
    saved = file;
    return goTo("saved");
  };
  return (workbench = { editor, opener: new Opener(editor, { showEditor: () => goTo("editor"), showSaved }, report) });
}

const needWorkbench = (): Promise<Workbench> => (arriving ??= loadWorkbench());

function addressed(): string {
  const id = location.hash.slice(1);
  return id === "editor" || (id === "saved" && saved) || findDemo(id) ? id : "platformer";
}

async function goTo(id: string): Promise<void> {
  if (addressed() !== id) history.pushState(null, "", `#${id}`);
  await route();
}

/** The link leaves the address, so that a reload brings back the user's edits and not the link. */
async function followLink(code: string): Promise<void> {
  const { opener } = await needWorkbench();
  history.replaceState(null, "", "#editor");
  await opener.follow(code).catch(async (error: unknown) => {
    await route();
    throw error;
  });
}

async function route(): Promise<void> {
  if (location.hash.startsWith(linkPrefix)) return followLink(location.hash.slice(linkPrefix.length));
  const id = addressed();
  const file = id === "saved" ? saved : undefined;
  const demo = file?.demo ?? findDemo(id);
  markInGallery(id);
  scrollTo(0, 0);
  hush();
  part("scene-tools").hidden = demo !== undefined;
  part("others").hidden = findDemo(id) !== undefined || !workbench?.opener.hasChoices;
  setText(part("file-name"), file?.name ?? (demo ? `demos/${id}.ts` : ""));
  if (!demo) {
    const { editor } = await needWorkbench();
    if (addressed() === id) await editor.show();
    return;
  }
  workbench?.editor.hide();
  play(demo);
  // What was saved is to be seen before it moves on.
  if (file) player.setPaused(true);
  if (file?.warning) say(file.warning);
  const text = file ? JSON.stringify(file.facts, null, 2) : readSource(id);
  const [{ showSource }, source] = await Promise.all([import("./editor/code-view.js"), text]);
  if (addressed() === id) showSource(source);
}

async function openFiles(arrivingFiles: Promise<GivenFiles>): Promise<void> {
  // Otherwise the keys that are meant for the hero would type into the scene.
  focusPicture();
  player.tell("");
  const [{ opener }, files] = await Promise.all([needWorkbench(), arrivingFiles]);
  await opener.take(files);
}

const stage = new Stage(player);
const updates = [() => stage.show(), connectTransport(player), connectTimings(player), connectInspector(player)];
let previousTime: number | undefined;

function frame(time: number): void {
  requestAnimationFrame(frame);
  player.tick(Math.max(0, time - (previousTime ?? time)) / 1000);
  previousTime = time;
  if (!player.stale) return;
  player.stale = false;
  for (const update of updates) update();
}

buildGallery();
followKeyboard(player);
followThumbs(player.controls);
acceptFiles((files) => void openFiles(files).catch(report));
addEventListener("hashchange", () => void route().catch(report));
// A canvas does not draw its text again when the font arrives.
document.fonts.addEventListener("loadingdone", () => (player.stale = true));
route().catch(report);
requestAnimationFrame(frame);
