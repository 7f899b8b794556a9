// Files and folders that are dropped on the page, or chosen with its buttons.
import { FileUp, FolderOpen } from "lucide";

import { button, find, part } from "./dom.js";

/** By their paths, which start with the name of the folder that they came in, if any. None has been read yet. */
export type GivenFiles = ReadonlyMap<string, Blob>;

/** What version control and package managers keep in a game's folder. */
const isForeign = (name: string): boolean => name.startsWith(".") || name === "node_modules";

async function entriesIn(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const entries: FileSystemEntry[] = [];
  // Chromium gives a hundred at a time.
  for (;;) {
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (more.length === 0) return entries;
    entries.push(...more);
  }
}

async function filesOf(entry: FileSystemEntry, path: string): Promise<[string, Blob][]> {
  if (entry.isDirectory) {
    const entries = (await entriesIn(entry as FileSystemDirectoryEntry)).filter(({ name }) => !isForeign(name));
    return (await Promise.all(entries.map((each) => filesOf(each, `${path}/${each.name}`)))).flat();
  }
  // One that cannot be opened, such as a broken link, is reported if a level asks for it.
  return new Promise((resolve) =>
    (entry as FileSystemFileEntry).file(
      (file) => resolve([[path, file]]),
      () => resolve([]),
    ),
  );
}

/** The items can be read only during the event, so nothing is awaited before each has been asked. */
async function droppedFiles({ items }: DataTransfer): Promise<GivenFiles> {
  const found = [...items].map(async (item): Promise<[string, Blob][]> => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return filesOf(entry, entry.name);
    return file ? [[file.name, file]] : [];
  });
  return new Map((await Promise.all(found)).flat());
}

export const chooseFiles = (): void => part("chooser").click();

export function acceptFiles(open: (files: Promise<GivenFiles>) => void): void {
  button("open", FileUp, chooseFiles);
  button("open-folder", FolderOpen, () => part("folder-chooser").click());
  for (const chooser of ["chooser", "folder-chooser"].map((id) => find(id, HTMLInputElement))) {
    chooser.addEventListener("change", () => {
      const files = [...(chooser.files ?? [])]
        .filter(({ webkitRelativePath }) => !webkitRelativePath.split("/").slice(1).some(isForeign))
        .map((file) => [file.webkitRelativePath || file.name, file] as const);
      if (chooser.files?.length) open(Promise.resolve(new Map(files)));
      chooser.value = "";
    });
  }

  // The veil covers the page during a drag, so the editor does not take a file for text to paste.
  const veil = part("drop-veil");
  const hasFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") === true;
  const invite = (event: DragEvent): void => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    veil.hidden = false;
  };
  addEventListener("dragenter", invite);
  addEventListener("dragover", invite);
  veil.addEventListener("dragleave", () => (veil.hidden = true));
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    veil.hidden = true;
    open(droppedFiles(event.dataTransfer));
  };
  addEventListener("drop", drop, { capture: true });
}
