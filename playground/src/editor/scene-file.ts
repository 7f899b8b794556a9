// A scene's text with all the files that it reads, which can be loaded again without waiting.
import { type Runtime, Scene } from "carom";

import type { Contents } from "../files/linked-files.js";

export interface SceneFile {
  name: string;
  text: string;
  linked: Contents;
}

export function sceneOf({ name, text, linked }: SceneFile, runtime?: Runtime): Scene {
  return Scene.fromText(text, runtime, name, (path) => {
    const bytes = linked.get(path);
    if (!bytes) throw new Error("it was not among the files that were opened");
    return bytes;
  });
}
