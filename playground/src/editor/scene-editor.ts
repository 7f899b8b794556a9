// Runs the scene that is being edited. While that has a mistake, the last good one plays on.
import { EditorView, type ViewUpdate } from "@codemirror/view";

import type { Demo } from "../../kit/index.js";
import { type Contents, LinkedFiles, MissingFile } from "../files/linked-files.js";
import { baseName } from "../files/paths.js";
import { make, part } from "../page/dom.js";
import { chooseFiles, type GivenFiles } from "../page/file-drop.js";
import { hush, offer, say } from "../page/message.js";
import { messageOf } from "../play/player.js";
import { codeView, freshMemory, memoryOf, replacedIn, replaceText, showScene } from "./code-view.js";
import { type Draft, type Drafts, isEdited, newDraft } from "./drafts.js";
import { hideLayers, showLayers } from "./layer-list.js";
import { clearProblem, markProblem, problemMarks } from "./problem-marks.js";
import { sceneDemo } from "./scene-demo.js";
import { connectSceneTools } from "./scene-tools.js";

/** In milliseconds. */
const typingPause = 300;

export class SceneEditor {
  draft: Draft;
  isShown = false;
  /** The files that the scene read when it last ran. */
  used: Contents = new Map();
  /** The file for want of which it does not run. */
  missing: string | null = null;
  /** Rises whenever a run that is under way ceases to be wanted. */
  #revision = 0;
  #isPlaying = false;
  readonly #updateTools = connectSceneTools(this);

  constructor(
    readonly drafts: Drafts,
    private readonly play: (demo: Demo, isEdit: boolean) => void,
  ) {
    // Each tab comes back to its own scene after a reload.
    this.draft = drafts.named(String(history.state)) ?? drafts.latest;
    drafts.onChangeElsewhere = (name) => {
      const isOwn = name === this.draft.name;
      if (isOwn) this.draft = drafts.named(name) ?? drafts.latest;
      if (isOwn && this.isShown) void this.show();
      else this.#updateTools();
    };
  }

  /**
   * Takes a scene that the user has opened. Where one of that name has been edited, the edits stay and the user is
   * asked. Returns whether there is a message for the user. `reveal` must lead to `show`.
   */
  async open(name: string, text: string, linked: LinkedFiles, reveal: () => Promise<void>): Promise<boolean> {
    const draft = this.drafts.named(name) ?? newDraft(name, text, linked);
    const wasEdited = isEdited(draft);
    const { doc } = freshMemory(text);
    if (!wasEdited) draft.memory = replacedIn(draft.memory, doc);
    Object.assign(draft, { original: doc, linked });
    this.drafts.keep(draft);
    this.draft = draft;
    await reveal();
    if (isEdited(draft) && !this.missing) {
      say(
        `You have edited ${name}, so your version is kept.`,
        offer("Replace it", () => this.revert()),
      );
    }
    return isEdited(draft) || this.missing !== null;
  }

  /** Gives the scene files that it lacks, or newer ones. */
  async add(files: GivenFiles): Promise<void> {
    this.draft.linked = this.draft.linked.with(files);
    this.draft.changedAt = Date.now();
    hush();
    await this.#run(++this.#revision);
  }

  async choose(name: string): Promise<void> {
    this.draft = this.drafts.named(name) ?? this.draft;
    hush();
    await this.show();
  }

  revert(): void {
    replaceText(this.draft.original);
  }

  async forget(): Promise<void> {
    const { draft, drafts } = this;
    drafts.forget(draft);
    await this.choose((drafts.named(draft.name) ?? drafts.latest).name);
    const bringBack = (): void => {
      drafts.keep(draft);
      void this.choose(draft.name);
    };
    say(`Your ${draft.name} has been removed from this browser.`, offer("Undo", bringBack));
  }

  async show(): Promise<void> {
    history.replaceState(this.draft.name, "");
    showScene(this.draft.memory, [problemMarks, EditorView.updateListener.of((update) => this.#onUpdate(update))]);
    Object.assign(this, { isShown: true, used: new Map(), missing: null });
    this.#isPlaying = false;
    hideLayers();
    this.#updateTools();
    await this.#run(++this.#revision);
  }

  hide(): void {
    this.#revision++;
    this.isShown = false;
    hideLayers();
    this.#report([], "");
  }

  #onUpdate({ docChanged, state, transactions }: ViewUpdate): void {
    if (!docChanged || !this.isShown) return;
    this.draft.memory = memoryOf(state);
    this.drafts.keep(this.draft);
    this.#updateTools();
    const isTyped = transactions.some((each) => each.isUserEvent("input") || each.isUserEvent("delete"));
    const revision = ++this.#revision;
    setTimeout(() => void this.#run(revision), isTyped ? typingPause : 0);
  }

  async #run(revision: number): Promise<void> {
    const isWanted = (): boolean => revision === this.#revision;
    if (!isWanted()) return;
    const { draft } = this;
    const name = baseName(draft.name);
    try {
      const { demo, file, warnings } = await sceneDemo(name, draft.memory.doc, draft.linked);
      if (!isWanted()) return;
      this.play(demo, this.#isPlaying);
      this.#isPlaying = true;
      if (this.missing) hush();
      Object.assign(this, { used: file.linked, missing: null });
      clearProblem(codeView);
      this.#report(warnings, "warning");
      showLayers(file);
    } catch (error) {
      const blank = this.#isPlaying ? null : await sceneDemo(name, "{}", new LinkedFiles());
      if (!isWanted()) return;
      if (blank) this.play(blank.demo, false);
      const message = messageOf(error);
      markProblem(codeView, message.startsWith(`${name}: `) ? message.slice(name.length + 2) : message);
      this.#report([message], "error");
      this.used = draft.linked.contents;
      if (this.missing) hush();
      this.missing = error instanceof MissingFile ? error.path : null;
      if (this.missing)
        say(`${name} needs ${this.missing}. Drop it or its folder on the page.`, offer("Add it", chooseFiles));
    }
    this.drafts.keepFiles(draft);
    this.#updateTools();
  }

  #report(messages: string[], className: string): void {
    part("problems").replaceChildren(...messages.map((message) => make("li", { className }, message)));
  }
}
