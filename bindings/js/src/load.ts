// Scenes and levels whose files, and whose readers, may have to be fetched first.
import { isPromise } from "./callbacks.js";
import { embedded } from "./embedded.js";
import { CaromError, refuseKey } from "./errors.js";
import { type FileContent, Level, type Runtime, Scene } from "./generated/api.js";
import { readers as readersBytes } from "./generated/readers-bytes.js";
import { host, isStarted, refuseBeforeStart, startReaders } from "./module.js";
import { compile, sources } from "./sources.js";
import { unpack } from "./unpack.js";

/** build.ts sets it for each entry, which then has only its own branch. */
declare const IS_STREAMED: boolean;

async function fetchReaders(): Promise<void> {
  if (!isStarted) refuseBeforeStart();
  // Not a dynamic import, which Vite 6 refuses in a worker. A bundler drops the bytes with the functions of this file.
  const module = IS_STREAMED
    ? compile("readers", sources.readers ?? new URL("./readers.wasm", import.meta.url))
    : WebAssembly.compile(embedded(readersBytes));
  await startReaders(await module, unpack);
}

let readers: Promise<void> | undefined;

/** Loads the readers of Tiled and LDtk, which `Level.fromFile` needs, as does a scene that names a level. */
export function loadReaders(): Promise<void> {
  return (readers ??= fetchReaders().catch((error: unknown) => {
    readers = undefined;
    throw error;
  }));
}

export interface LoadOptions {
  /** Stands for the file's name: in errors, and to find the files that it refers to. */
  name?: string;
  /** Gives one of those files, such as a level or a tileset, by its path. */
  read?: (path: string) => FileContent | Promise<FileContent>;
}

function checkArguments(content: FileContent, options: LoadOptions, known: string[]): void {
  for (const key in options) if (!known.includes(key)) refuseKey(key, known);
  if (typeof content === "string" && /^[^{<\n]*\.\w+$/.test(content)) {
    throw new CaromError("content", "must be what the file holds, not its path");
  }
}

/** The engine reads without waiting, so it starts again whenever a file or a reader has to be waited for. */
async function withFiles<T>(
  files: Map<string, FileContent | Error>,
  { read }: LoadOptions,
  attempt: (reader: (path: string) => FileContent) => T,
): Promise<T> {
  for (;;) {
    const arriving: Promise<unknown>[] = [];
    const reader = (path: string): FileContent => {
      const found = files.get(path) ?? read?.(path) ?? new Error("no such file was given");
      if (found instanceof Error) throw found;
      if (!isPromise(found)) return found;
      const keep = (content: FileContent | Error | undefined): unknown =>
        files.set(path, content ?? new Error("no such file was given"));
      arriving.push(
        (found as Promise<FileContent>).then(keep, (error: unknown) =>
          keep(error instanceof Error ? error : new Error(String(error))),
        ),
      );
      throw new Error("it has not arrived yet");
    };
    const missed = host.missedReaders;
    try {
      return attempt(reader);
    } catch (error) {
      if (host.missedReaders > missed) arriving.push(loadReaders());
      if (arriving.length === 0) throw error;
      await Promise.all(arriving);
    }
  }
}

/** Reads a scene file's text, bytes or parsed JSON, with the levels that it names. */
export async function loadScene(
  content: FileContent,
  options: LoadOptions & { runtime?: Runtime } = {},
): Promise<Scene> {
  checkArguments(content, options, ["name", "read", "runtime"]);
  return withFiles(new Map(), options, (reader) => Scene.fromText(content, options.runtime, options.name, reader));
}

/** Reads the text, the bytes or the parsed JSON of a Tiled or LDtk file, with the files that it refers to. */
export async function loadLevel(content: FileContent, options: LoadOptions = {}): Promise<Level> {
  checkArguments(content, options, ["name", "read"]);
  const name = options.name ?? "level";
  return withFiles(new Map([[name, content]]), options, (reader) => Level.fromFile(name, reader));
}
