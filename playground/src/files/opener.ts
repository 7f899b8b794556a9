// Decides what to do with the files that the user gives: open one of them, or add them to a scene that needs them.
import { sceneAround } from "../editor/level-scene.js";
import { savedDemo, type SavedFile } from "../editor/saved-demo.js";
import type { SceneEditor } from "../editor/scene-editor.js";
import { find, make, part } from "../page/dom.js";
import { chooseFiles, type GivenFiles } from "../page/file-drop.js";
import { hush, offer, say } from "../page/message.js";
import { messageOf } from "../play/player.js";
import { decodeLink, unzipped } from "./bundle.js";
import { type Choice, choicesAmong, textOf } from "./choices.js";
import { bytesOf, LinkedFiles, MissingFile } from "./linked-files.js";
import { baseName, folderOf, matchesOf } from "./paths.js";

export interface Pages {
  showEditor(): Promise<void>;
  showSaved(file: SavedFile): Promise<void>;
}

/** A level that cannot be read until the user adds a file. */
interface Waiting {
  choice: Choice;
  linked: LinkedFiles;
  missing: string;
}

const isLevel = ({ kind }: Choice): boolean => kind === "level" || kind === "world";

const anyAmong = (wanted: string[], paths: Iterable<string>): boolean => {
  const all = [...paths];
  return wanted.some((path) => matchesOf(path, "", all).length > 0);
};

function listed(names: string[]): string {
  const most = 3;
  return names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

async function unpacked(files: GivenFiles): Promise<GivenFiles> {
  const [first] = files;
  if (files.size > 1 || !first || !/\.zip$/i.test(first[0])) return files;
  try {
    return unzipped(await bytesOf(first[1]));
  } catch (cause) {
    throw new Error(`${first[0]}: ${messageOf(cause)}`, { cause });
  }
}

export class Opener {
  readonly #list = find("other-files", HTMLSelectElement);
  #files: GivenFiles = new Map();
  #choices: Choice[] = [];
  #waiting: Waiting | null = null;

  constructor(
    private readonly editor: SceneEditor,
    private readonly pages: Pages,
    report: (error: unknown) => void,
  ) {
    this.#list.addEventListener("change", () => {
      const choice = this.#choices[this.#list.selectedIndex];
      if (choice) this.#open(choice).catch(report);
    });
  }

  /** Whether the last files held more than one thing to open. */
  get hasChoices(): boolean {
    return this.#choices.length > 1;
  }

  /** Throws, and changes no scene, if the files are of no use. */
  async take(given: GivenFiles): Promise<void> {
    const files = await unpacked(given);
    const choices = await choicesAmong(files);
    // Files that hold a level or a scene of their own are not meant for another, whatever their tilesets are called.
    const own = choices.filter(({ kind }) => kind !== "other json").map(({ path }) => path);
    const areFor = (wanted: string[], parts: string[]): boolean =>
      anyAmong(wanted, files.keys()) && (own.length === 0 || anyAmong([...wanted, ...parts], own));
    const waiting = this.#waiting;
    if (waiting && areFor([waiting.missing], [baseName(waiting.choice.path)])) {
      return this.#open(waiting.choice, waiting.linked.with(files));
    }

    const { editor } = this;
    const { draft } = editor;
    // Files that are opened again lead back to the scene that is being worked on.
    const again = choices.find((each) => editor.isShown && this.#nameOf(each, choices) === draft.name);
    const choice = again ?? choices[0];
    const isOwnScene = choice?.kind === "scene of a level" && !editor.missing;
    const replaced = editor.drafts.isExample(draft) ? [] : draft.linked.replacedBy(files);
    if (
      editor.isShown &&
      !again &&
      !isOwnScene &&
      areFor([...replaced, ...(editor.missing ? [editor.missing] : [])], [])
    ) {
      await editor.add(files);
      if (replaced.length > 0 && !editor.missing) say(`${draft.name} now has the new ${listed(replaced)}.`);
      return;
    }
    if (!choice) {
      const tops = [...new Set([...files.keys()].map((path) => path.replace(/\/.*/s, "")))];
      const wanted =
        "a scene (.json), a Tiled map (.tmx, .tmj, .world), an LDtk project (.ldtk), a save or a recording";
      throw new Error(`${listed(tops) || "An empty folder"}: not ${wanted}, nor a folder with one`);
    }
    [this.#files, this.#choices] = [files, choices];
    this.#list.replaceChildren(...choices.map((each) => make("option", { selected: each === choice }, each.path)));
    // Even if this one is refused, the others can be chosen.
    part("others").hidden = !this.hasChoices;
    await this.#open(choice);
  }

  /** A link is somebody's own version, so it gets a name of its own unless this very scene is here already. */
  async follow(code: string): Promise<void> {
    let files: GivenFiles;
    try {
      files = decodeLink(code);
    } catch (cause) {
      throw new Error(`The link cannot be read, and may have been cut short: ${messageOf(cause)}`, { cause });
    }
    const [first] = files;
    if (!first) throw new Error("The link holds no scene");
    const [path, file] = first;
    const text = await textOf(file);
    const linked = new LinkedFiles().with(files, folderOf(path));
    const contents = await Promise.all([...files.values()].slice(1).map(bytesOf));
    const name = this.editor.drafts.nameFor(baseName(path), text, contents);
    await this.editor.open(name, text, linked, () => this.pages.showEditor());
  }

  /** A file goes by its own name, unless others in its folder have the same. */
  #nameOf(choice: Choice, choices = this.#choices): string {
    const name = baseName(choice.path);
    const isShared = choices.some(({ path }) => path !== choice.path && baseName(path) === name);
    return `${isShared ? choice.path : name}${isLevel(choice) ? ".json" : ""}`;
  }

  async #open(choice: Choice, completed?: LinkedFiles): Promise<void> {
    const { path, file, kind } = choice;
    this.#waiting = null;
    hush();
    if (kind === "save" || kind === "recording") {
      return this.pages.showSaved(savedDemo(baseName(path), await bytesOf(file), kind));
    }
    const name = this.#nameOf(choice);
    const earlier = this.editor.drafts.named(name)?.linked ?? new LinkedFiles();
    const linked = completed ?? earlier.with(this.#files, folderOf(path));
    const inherited = new Set(linked.contents.keys());
    let text: string;
    try {
      text = isLevel(choice) ? await sceneAround(baseName(path), linked) : await textOf(file);
    } catch (error) {
      if (!(error instanceof MissingFile)) throw error;
      this.#waiting = { choice, linked, missing: error.path };
      say(`${error.message}. Drop ${baseName(error.path)} or its folder on the page.`, offer("Add it", chooseFiles));
      return;
    }
    const wasTold = await this.editor.open(name, text, linked, () => this.pages.showEditor());
    const old = [...this.editor.used.keys()].filter((each) => inherited.has(each));
    if (!wasTold && !completed && old.length > 0) say(`${name} still has the ${listed(old)} that you opened before.`);
  }
}
