// The user's disk: files to drop or to choose, and the folder of downloads.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

import type { Page } from "puppeteer-core";

import type { BrowserName } from "./browsers.js";

/** By their paths. One with a slash comes in its folder. */
export type Files = Record<string, string | Uint8Array>;

/** Runs in the page. No driver can drag from the desktop into Firefox, so this stands in for a folder's entries. */
function dropInPage(files: [string, number[]][]): void {
  const dataTransfer = new DataTransfer();
  const entries = new Map<string, { name: string; isDirectory: boolean; children: object[] }>();
  const items: object[] = [];
  for (const [path, bytes] of files) {
    const parts = path.split("/");
    const file = new File([new Uint8Array(bytes)], parts.at(-1) ?? "");
    const item = dataTransfer.items.add(file);
    if (parts.length === 1 && item) items.push(item);
    for (const [depth, name] of parts.length > 1 ? parts.entries() : []) {
      const key = parts.slice(0, depth + 1).join("/");
      if (entries.has(key)) continue;
      const children: object[] = [];
      const entry = {
        name,
        children,
        isDirectory: depth < parts.length - 1,
        file(give: (content: File) => void) {
          give(file);
        },
        createReader() {
          return {
            readEntries(give: (some: object[]) => void) {
              give(children.splice(0, 100));
            },
          };
        },
      };
      entries.set(key, entry);
      entries.get(parts.slice(0, depth).join("/"))?.children.push(entry);
      if (depth > 0) continue;
      items.push({
        webkitGetAsEntry() {
          return entry;
        },
        getAsFile() {
          return null;
        },
      });
    }
  }
  if (entries.size > 0) Object.defineProperty(dataTransfer, "items", { value: items });
  for (const type of ["dragenter", "dragover", "drop"]) {
    const event = new Event(type, { bubbles: true, cancelable: true });
    document.elementFromPoint(1000, 300)?.dispatchEvent(Object.assign(event, { dataTransfer }));
  }
}

export class Desktop {
  constructor(
    private readonly page: Page,
    private readonly browser: BrowserName,
    private readonly folder: string,
  ) {}

  /** Gives the paths of the files and folders at the top. */
  write(files: Files): string[] {
    const folder = mkdtempSync(join(this.folder, "files-"));
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    return [...new Set(Object.keys(files).map((path) => join(folder, path.replace(/\/.*/, ""))))];
  }

  /** Onto the panel of code, where a careless page would paste them. */
  async drop(files: Files): Promise<void> {
    if (this.browser === "Firefox") {
      const given = Object.entries(files).map(([path, content]): [string, number[]] => [
        path,
        [...Buffer.from(content)],
      ]);
      return this.page.evaluate(dropInPage, given);
    }
    const devtools = await this.page.createCDPSession();
    const data = { items: [], files: this.write(files), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "dragOver", "drop"] as const) {
      await devtools.send("Input.dispatchDragEvent", { type, x: 1000, y: 300, data });
    }
  }

  /** Presses a button, and picks the files in the dialog that it opens. */
  async choose(button: string, files: Files): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForFileChooser(), this.page.click(button)]);
    await chooser.accept(this.write(files));
  }

  async download(button: string, name: string): Promise<Buffer> {
    const path = join(this.folder, name);
    await this.page.click(button);
    for (let tries = 0; tries < 600; tries++) {
      if (existsSync(path) && statSync(path).size > 0) {
        const content = readFileSync(path);
        rmSync(path);
        return content;
      }
      await setTimeout(50);
    }
    return assert.fail(`${name} was not downloaded`);
  }
}
