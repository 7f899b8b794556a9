// The bar above a scene: the list of scenes, undo, and the ways to take a scene elsewhere.
import { redo, redoDepth, undo, undoDepth } from "@codemirror/commands";
import { Download, FileArchive, History, Link, Redo2, Trash2, Undo2 } from "lucide";

import { encodeLink, zipOf } from "../files/bundle.js";
import { baseName } from "../files/paths.js";
import { button, find, make } from "../page/dom.js";
import { say } from "../page/message.js";
import { messageOf } from "../play/player.js";
import { codeView } from "./code-view.js";
import { isEdited } from "./drafts.js";
import type { SceneEditor } from "./scene-editor.js";

function download(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function share(zip: Uint8Array): Promise<void> {
  const link = `${location.origin}${location.pathname}#scene=${encodeLink(zip)}`;
  const field = make("input", { readOnly: true, value: link, ariaLabel: "The link", onfocus: () => field.select() });
  try {
    await navigator.clipboard.writeText(link);
    say("This link holds the scene, and has been copied.", field);
  } catch {
    say("Copy this link, which holds the scene.", field);
  }
}

/** Returns what brings it up to date. */
export function connectSceneTools(editor: SceneEditor): () => void {
  const list = find("examples", HTMLSelectElement);
  list.addEventListener("change", () => void editor.choose(list.value));
  const fileName = (): string => baseName(editor.draft.name);
  const zip = (): Uint8Array => zipOf(fileName(), editor.draft.memory.doc, editor.used);
  const tools = {
    undo: button("undo", Undo2, () => undo(codeView)),
    redo: button("redo", Redo2, () => redo(codeView)),
    revert: button("revert", History, () => editor.revert()),
    zip: button("download-all", FileArchive, () =>
      download(`${fileName().replace(/\.jsonc?$/i, "")}.zip`, zip().slice()),
    ),
    forget: button("forget", Trash2, () => void editor.forget()),
  };
  button("download", Download, () => download(fileName(), editor.draft.memory.doc));
  button("share", Link, () => void share(zip()).catch((error: unknown) => say(messageOf(error))));

  return () => {
    const { draft, drafts, used } = editor;
    list.replaceChildren(
      ...drafts.all.map((each) =>
        make("option", { value: each.name, selected: each === draft }, each.name, isEdited(each) ? " (edited)" : ""),
      ),
    );
    tools.undo.disabled = undoDepth(codeView.state) === 0;
    tools.redo.disabled = redoDepth(codeView.state) === 0;
    tools.revert.disabled = !isEdited(draft);
    tools.zip.hidden = used.size === 0;
    tools.forget.disabled = draft.changedAt === 0;
  };
}
