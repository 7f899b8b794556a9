// The system's Chromium and Firefox. Puppeteer drives both as they are, where Playwright needs a Firefox of its own.
import { type Browser, launch } from "puppeteer-core";

import { programOf } from "./browser.js";

export const browserNames = ["Chromium", "Firefox"] as const;
export type BrowserName = (typeof browserNames)[number];

/** Neither looks up any name, so both keep to loopback. `downloads` is the folder for those. */
export function start(name: BrowserName, isPhone: boolean, downloads: string): Promise<Browser> {
  if (name === "Firefox") {
    // Without a screen, Firefox takes its kind of pointer from these: 1 is a finger, and 6 a mouse.
    const pointer = isPhone ? 1 : 6;
    const extraPrefsFirefox = {
      "network.dns.disabled": true,
      "ui.primaryPointerCapabilities": pointer,
      "ui.allPointerCapabilities": pointer,
      // A finger lands and lifts in two commands. On a busy machine the time between them would make a tap a long press.
      "ui.click_hold_context_menus.delay": 60_000,
      "apz.max_tap_time": 60_000,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "browser.download.alwaysOpenPanel": false,
    };
    return launch({ browser: "firefox", executablePath: programOf(name), extraPrefsFirefox });
  }
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-gpu", "--disable-quic"];
  // Chromium does not start as root with its sandbox.
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return launch({ executablePath: programOf(name), args });
}
