// The system's Chromium and Firefox.
import { execFileSync } from "node:child_process";

import { type Browser, launch } from "puppeteer-core";

function program(variable: string, names: string[]): string {
  const search = [...names.map((name) => `command -v ${name}`), "true"].join(" || ");
  const path = process.env[variable] ?? execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  if (!path) throw new Error(`${names.join(" or ")} is not on the PATH: install it, or set ${variable} to its program`);
  return path;
}

/** Neither browser looks up any name, so both keep to loopback. */
export const browsers = {
  chromium(): Promise<Browser> {
    const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-component-update"];
    args.push("--disable-gpu", "--disable-quic");
    // Chromium does not start as root with its sandbox.
    if (process.getuid?.() === 0) args.push("--no-sandbox");
    return launch({ executablePath: program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]), args });
  },
  firefox(): Promise<Browser> {
    const executablePath = program("FIREFOX", ["firefox-esr", "firefox"]);
    return launch({ executablePath, browser: "firefox", extraPrefsFirefox: { "network.dns.disabled": true } });
  },
};
