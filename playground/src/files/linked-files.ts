// The files that a scene refers to: its levels, and their tilesets and templates.
import type { GivenFiles } from "../page/file-drop.js";
import { baseName, matchesOf } from "./paths.js";

/** By their paths from the scene. */
export type Contents = ReadonlyMap<string, Uint8Array>;

export const bytesOf = async (file: Blob): Promise<Uint8Array> => new Uint8Array(await file.arrayBuffer());

export class MissingFile extends Error {
  constructor(
    readonly path: string,
    cause: Error,
  ) {
    super(cause.message, { cause });
  }
}

interface Source {
  files: GivenFiles;
  /** Where the scene is among them. */
  folder: string;
  /** The path for which each has been taken. */
  taken: Map<string, string>;
}

type Read = (path: string) => Uint8Array | Promise<Uint8Array>;

export class LinkedFiles {
  constructor(
    /** Those that have been read. They are kept with the scene. */
    readonly contents = new Map<string, Uint8Array>(),
    /** The latest first. A folder may be huge, so only what is asked for is read. */
    private readonly sources: readonly Source[] = [],
  ) {}

  /** The paths that have been read, and for which these files have something. */
  replacedBy(files: GivenFiles, folder = ""): string[] {
    return [...this.contents.keys()].filter((path) => matchesOf(path, folder, files.keys()).length > 0);
  }

  with(files: GivenFiles, folder = ""): LinkedFiles {
    const contents = new Map(this.contents);
    for (const path of this.replacedBy(files, folder)) contents.delete(path);
    return new LinkedFiles(contents, [{ files, folder, taken: new Map() }, ...this.sources]);
  }

  /** Runs one of the engine's loaders, and says what it read. Throws a `MissingFile` if it failed for want of one. */
  async load<T>(loader: (read: Read) => Promise<T>): Promise<[T, Contents]> {
    const used = new Map<string, Uint8Array>();
    const failed: string[] = [];
    const read: Read = (path) => {
      const use = (bytes: Uint8Array): Uint8Array => {
        this.contents.set(path, bytes);
        used.set(path, bytes);
        return bytes;
      };
      const known = this.contents.get(path);
      if (known) return use(known);
      return this.#fetch(path).then(use, (error: unknown) => {
        failed.push(path);
        throw error;
      });
    };
    try {
      return [await loader(read), used];
    } catch (error) {
      const path = error instanceof Error && failed.findLast((each) => error.message.includes(baseName(each)));
      throw path ? new MissingFile(path, error) : error;
    }
  }

  async #fetch(path: string): Promise<Uint8Array> {
    for (const { files, folder, taken } of this.sources) {
      const [match = "", rival] = matchesOf(path, folder, files.keys());
      const file = files.get(match);
      if (!file) continue;
      if (rival) throw new Error(`it could be ${match} or ${rival}; add the right one`);
      const other = taken.get(match) ?? path;
      if (other.toLowerCase() !== path.toLowerCase()) {
        throw new Error(`${match} could be this or ${other}; open the folder that holds both`);
      }
      taken.set(match, path);
      return bytesOf(file);
    }
    throw new Error("it was not among the files that were opened");
  }
}
