// The editor's scenes: the project's examples, and the user's. The browser keeps each one's text, history and files.
import { createStore, delMany, entries, getMany, setMany } from "idb-keyval";

import { LinkedFiles } from "../files/linked-files.js";
import { baseName } from "../files/paths.js";
import { say } from "../page/message.js";
import { messageOf } from "../play/player.js";
import { type EditorMemory, freshMemory } from "./code-view.js";
import starter from "./starter.json?raw";

interface Written {
  /** The text as it was last opened. */
  original: string;
  memory: EditorMemory;
  /** In milliseconds since 1970. */
  changedAt: number;
}

export interface Draft extends Written {
  name: string;
  linked: LinkedFiles;
}

export function newDraft(name: string, text: string, linked: LinkedFiles): Draft {
  const memory = freshMemory(text);
  return { name, original: memory.doc, memory, changedAt: 0, linked };
}

export const isEdited = ({ memory, original }: Draft): boolean => memory.doc !== original;

const project = import.meta.glob<string>("../../../scenes/*.{json,tmx}", {
  query: "?raw",
  import: "default",
  eager: true,
});
const projectTexts = Object.entries(project).map(([path, text]) => [baseName(path), text] as const);
const projectFiles = new Map(projectTexts.map(([name, text]) => [name, new Blob([text])]));
const firstExample = "seesaw.json";
const examples = new Map([[firstExample, starter], ...projectTexts.filter(([name]) => name.endsWith(".json"))]);

const exampleDraft = (name: string, text: string): Draft => newDraft(name, text, new LinkedFiles().with(projectFiles));
const isSame = (a: Uint8Array, b: Uint8Array): boolean => a.length === b.length && a.every((byte, i) => byte === b[i]);

/** The files are apart from the text, so that typing does not write a level again. */
const keysOf = (name: string): [string, string] => [`text ${name}`, `files ${name}`];

export class Drafts {
  readonly #store = createStore("carom-playground", "scenes");
  readonly #otherTabs = new BroadcastChannel("carom-playground");
  readonly #drafts = new Map([...examples].map(([name, text]) => [name, exampleDraft(name, text)]));
  /** The last write of each scene, while it is under way or if it has failed. */
  readonly #unsafe = new Map<string, object>();
  /** How many of its files each set had when it was written. */
  readonly #writtenSizes = new WeakMap<LinkedFiles, number>();
  /** Hears of a scene that another tab has changed. Otherwise each tab would write over the other's work. */
  onChangeElsewhere: (name: string) => void = () => undefined;

  static async load(): Promise<Drafts> {
    const drafts = new Drafts();
    try {
      const stored = new Map(await entries<string, unknown>(drafts.#store));
      for (const name of [...stored.keys()].flatMap((key) => /(?<=^text ).*/s.exec(key)?.[0] ?? [])) {
        drafts.#adopt(
          name,
          keysOf(name).map((key) => stored.get(key)),
        );
      }
    } catch {
      // The first write says that nothing can be kept.
    }
    return drafts;
  }

  private constructor() {
    this.#otherTabs.addEventListener("message", ({ data: name }: MessageEvent<string>) => {
      void getMany(keysOf(name), this.#store).then((stored) => {
        if (this.#unsafe.has(name)) return;
        this.#adopt(name, stored);
        this.onChangeElsewhere(name);
      });
    });
    addEventListener("beforeunload", (event) => {
      if (this.#unsafe.size > 0) event.preventDefault();
    });
  }

  get all(): Draft[] {
    return [...this.#drafts.values()];
  }

  /** The one that was changed last, or the first example. */
  get latest(): Draft {
    return this.all.reduce((best, each) => (each.changedAt > best.changedAt ? each : best));
  }

  named(name: string): Draft | undefined {
    return this.#drafts.get(name);
  }

  isExample({ name, original }: Draft): boolean {
    return examples.get(name) === original;
  }

  /** The wanted name or a numbered one: the first that is free, or whose scene has this text and these files. */
  nameFor(wanted: string, text: string, files: Uint8Array[]): string {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : wanted.replace(/(\.jsonc?)?$/i, ` (${number})$1`);
      const draft = this.named(name);
      if (!draft) return name;
      const kept = [...draft.linked.contents.values()];
      if (draft.memory.doc === text && files.every((file) => kept.some((each) => isSame(each, file)))) return name;
    }
  }

  keep(draft: Draft): void {
    const { name, original, memory, linked } = draft;
    this.#drafts.set(name, draft);
    draft.changedAt = Date.now();
    const [textKey, filesKey] = keysOf(name);
    const records: [string, unknown][] = [
      [textKey, { original, memory, changedAt: draft.changedAt } satisfies Written],
    ];
    const { size } = linked.contents;
    if (this.#writtenSizes.get(linked) !== size) records.push([filesKey, linked.contents]);
    void this.#write(name, async () => {
      await setMany(records, this.#store);
      this.#writtenSizes.set(linked, size);
    });
  }

  /** Keeps the files that a scene has read since it was last kept, if it ever was. */
  keepFiles(draft: Draft): void {
    if (draft.changedAt > 0 && this.#writtenSizes.get(draft.linked) !== draft.linked.contents.size) this.keep(draft);
  }

  /** An example stays, as it was at first. */
  forget({ name, linked }: Draft): void {
    this.#adopt(name, []);
    this.#writtenSizes.delete(linked);
    void this.#write(name, () => delMany(keysOf(name), this.#store));
  }

  #adopt(name: string, stored: unknown[]): void {
    const [written, contents] = stored as [Written?, Map<string, Uint8Array>?];
    const example = examples.get(name);
    if (written) {
      const sources = example === undefined ? [] : [{ files: projectFiles, folder: "", taken: new Map() }];
      const linked = new LinkedFiles(contents, sources);
      this.#writtenSizes.set(linked, linked.contents.size);
      this.#drafts.set(name, { ...written, name, linked });
    } else if (example === undefined) {
      this.#drafts.delete(name);
    } else {
      this.#drafts.set(name, exampleDraft(name, example));
    }
  }

  async #write(name: string, write: () => Promise<void>): Promise<void> {
    const attempt = {};
    this.#unsafe.set(name, attempt);
    try {
      await write();
      if (this.#unsafe.get(name) === attempt) this.#unsafe.delete(name);
      this.#otherTabs.postMessage(name);
    } catch (error) {
      say(`This browser does not keep ${name}, so download it before you leave. ${messageOf(error)}`);
    }
  }
}
