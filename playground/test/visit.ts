// A user at the built site. The page is paused, and moves only by the steps that a test asks for.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe } from "node:test";

import type { Body, Vec2 } from "carom";
import type { Browser, BrowserContext, KeyInput, Page, Viewport } from "puppeteer-core";

import { root, serve } from "./browser.js";
import { type BrowserName, browserNames, start } from "./browsers.js";
import { Desktop } from "./desktop.js";
import type { DemoId, Stepper } from "./states.js";

export const desk: Viewport = { width: 1200, height: 600 };
export const phone: Viewport = { width: 390, height: 780, hasTouch: true, isMobile: true };

export function assertNear(actual: number, expected: number, tolerance: number): void {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

// A failing `assert.ok` without a message makes Node 20 parse the compiled file for one, which can take minutes.
export function assertAbove(actual: number, limit: number): void {
  assert.ok(actual > limit, `${actual} is not above ${limit}`);
}

export function assertBelow(actual: number, limit: number): void {
  assert.ok(actual < limit, `${actual} is not below ${limit}`);
}

/** The panel of code gets its label with its text, and the page its title with its game. */
async function loaded(page: Page): Promise<void> {
  await page.waitForFunction(() => document.querySelector(".cm-content[aria-label]") && document.title.includes("·"));
}

export class Visit {
  constructor(
    readonly page: Page,
    readonly desktop: Desktop,
  ) {}

  /** Starts a demo afresh by its address, and gives the function that steps it and reads its state. */
  async open<Id extends DemoId>(id: Id): Promise<Stepper<Id>> {
    await this.page.evaluate(async (hash) => {
      history.replaceState(null, "", "#elsewhere");
      location.hash = hash;
      await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      document.getElementById("picture")?.focus();
    }, id);
    return (steps = 0) => this.step(steps) as ReturnType<Stepper<Id>>;
  }

  async step(steps: number): Promise<unknown> {
    const { text, notice } = await this.page.evaluate((count) => {
      const { playground } = window;
      playground.step(count);
      const seen = JSON.stringify(playground.session.game.state, (_, value: unknown) => {
        if (!(value instanceof Object && "muzzleVelocity" in value)) return value;
        const body = value as Body;
        if (!body.exists()) return null;
        return { ...body.position(), vx: body.velocity().x, vy: body.velocity().y, angle: body.angle() };
      });
      return { text: seen, notice: playground.notice };
    }, steps);
    assert.equal(notice, "");
    return JSON.parse(text);
  }

  async hold(keys: string, steps: number): Promise<void> {
    const all = keys.replace("Space", " ").split("+") as KeyInput[];
    for (const key of all) await this.page.keyboard.down(key);
    await this.step(steps);
    for (const key of all) await this.page.keyboard.up(key);
  }

  /** Puts a body of the demo's state somewhere, at rest. The timeline does not know of it. */
  put(name: string, position: Vec2): Promise<void> {
    return this.page.evaluate(
      (key, to) => {
        const body = (window.playground.session.game.state as Record<string, Body>)[key];
        body?.setPosition(to);
        body?.setVelocity({ x: 0, y: 0 });
      },
      name,
      position,
    );
  }

  /** Of a scene's body, once that scene is playing, and after some steps. */
  async positionOf(name: string, steps = 0): Promise<Vec2> {
    await this.page.waitForFunction((body) => window.playground.session.game.scene?.body(body)?.exists(), {}, name);
    await this.step(steps);
    const position = await this.page.evaluate(
      (body) => window.playground.session.game.scene?.body(body)?.position(),
      name,
    );
    return position ?? assert.fail(`${name} has gone`);
  }

  /** Waits until what the user does has started another game. */
  async replacing(act: () => Promise<unknown>): Promise<void> {
    const session = await this.page.evaluateHandle(() => window.playground.session);
    await act();
    await this.page.waitForFunction((old) => window.playground.session !== old, {}, session);
    await this.drawn();
  }

  /** Replaces all of the scene's text. */
  async type(text: string): Promise<void> {
    await this.page.click(".cm-content");
    await this.hold("Control+a", 0);
    await this.page.$eval(
      ".cm-content",
      (editor, pasted) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", pasted);
        editor.dispatchEvent(Object.assign(new Event("paste", { bubbles: true, cancelable: true }), { clipboardData }));
      },
      text,
    );
  }

  /** The scene's text, as far as it is in view. */
  async code(): Promise<string> {
    return (await this.texts(".cm-line")).join("\n");
  }

  /** Where a point of the world is on the screen. */
  spot(point: Vec2): Promise<Vec2> {
    return this.page.evaluate(({ x, y }) => {
      const { min, max } = window.playground.view();
      const { left, top, width, height } = document.getElementById("picture")?.getBoundingClientRect() ?? new DOMRect();
      const down = window.playground.session.yUp ? max.y - y : y - min.y;
      return { x: left + (width * (x - min.x)) / (max.x - min.x), y: top + (height * down) / (max.y - min.y) };
    }, point);
  }

  /**
   * Moves the mouse to the nearest whole pixel, since Firefox's can be nowhere else. Like `click` and `drag`, it gives
   * where in the world that is.
   */
  async pointAt(point: Vec2): Promise<Vec2> {
    const [wanted, next] = [await this.spot(point), await this.spot({ x: point.x + 1, y: point.y + 1 })];
    const pixel = { x: Math.round(wanted.x), y: Math.round(wanted.y) };
    await this.page.mouse.move(pixel.x, pixel.y);
    const reached = (axis: "x" | "y"): number =>
      point[axis] + (pixel[axis] - wanted[axis]) / (next[axis] - wanted[axis]);
    return { x: reached("x"), y: reached("y") };
  }

  async click(point: Vec2): Promise<Vec2> {
    const reached = await this.pointAt(point);
    await this.page.mouse.down();
    await this.page.mouse.up();
    return reached;
  }

  async drag(from: Vec2, to: Vec2, steps: number): Promise<[from: Vec2, to: Vec2]> {
    const start = await this.pointAt(from);
    await this.page.mouse.down();
    await this.step(1);
    const end = await this.pointAt(to);
    await this.step(steps);
    await this.page.mouse.up();
    return [start, end];
  }

  tune(key: string, value: number): Promise<void> {
    return this.#slide(`#sliders [name="${key}"]`, value);
  }

  async scrub(frame: number): Promise<void> {
    await this.drawn();
    await this.#slide("#timeline", frame);
  }

  async #slide(selector: string, value: number): Promise<void> {
    const taken = await this.page.$eval(
      selector,
      (element, wanted) => {
        const range = Object.assign(element as HTMLInputElement, { valueAsNumber: wanted });
        range.dispatchEvent(new Event("input", { bubbles: true }));
        document.getElementById("picture")?.focus();
        return range.valueAsNumber;
      },
      value,
    );
    assert.equal(taken, value);
  }

  async drawn(): Promise<void> {
    await this.page.waitForFunction(() => !window.playground.stale);
  }

  async text(selector: string): Promise<string> {
    await this.drawn();
    return this.page.$eval(selector, (element) => element.textContent);
  }

  texts(selector: string): Promise<string[]> {
    return this.page.$$eval(selector, (all) => all.map((element) => element.textContent));
  }

  /** Waits until such an element has this among its text. */
  async shown(selector: string, text: string): Promise<void> {
    const isThere = (among: string, wanted: string): boolean =>
      [...document.querySelectorAll(among)].some((element) => element.textContent.includes(wanted));
    await this.page.waitForFunction(isThere, {}, selector, text).catch(async () => {
      assert.fail(
        `${selector} has no "${text}": ${JSON.stringify(await this.texts(`${selector}, #notice, #message`))}`,
      );
    });
  }

  async isVisible(selector: string): Promise<boolean> {
    await this.drawn();
    return this.page.$eval(selector, (element) => element.checkVisibility());
  }

  boxOf(selector: string): Promise<Vec2 & { width: number; height: number }> {
    return this.page.$eval(selector, (element) => element.getBoundingClientRect().toJSON() as DOMRect);
  }

  /** Waits first until the page no longer asks to stay, as it does while it writes. */
  async reload(): Promise<void> {
    await this.page.waitForFunction(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
    await this.page.reload();
    await loaded(this.page);
  }

  span(): Promise<{ first: number; frame: number; last: number }> {
    return this.page.evaluate(() => {
      const { first, frame, last } = window.playground.timeline;
      return { first, frame, last };
    });
  }

  /** All that the timeline must bring back. */
  async moment(): Promise<unknown> {
    const hash = await this.page.evaluate(() => {
      const { scene, world } = window.playground.session.game;
      return String((scene ?? world).hash());
    });
    return { hash, state: await this.step(0) };
  }
}

/** Opens a tab for a new user, who has kept nothing yet, or another tab of the same user. */
export type Visitor = (address?: string, sameUserAs?: Visit) => Promise<Visit>;

/**
 * Describes the same tests for each browser. The site is served from a folder below the root, as a project's pages
 * are. Any error in a page fails the test.
 */
export function inEachBrowser(
  title: string,
  device: Viewport,
  tests: (visit: Visitor, browser: BrowserName) => void,
): void {
  const wanted = process.env.BROWSERS?.toLowerCase().split(",");
  for (const name of browserNames) {
    const skip = wanted !== undefined && !wanted.includes(name.toLowerCase());
    describe(`${title}, in ${name}`, { skip }, () => tests(useSite(name, device), name));
  }
}

function useSite(name: BrowserName, device: Viewport): Visitor {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof serve>>;
  let folder: string;
  const errors: string[] = [];
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "carom-desktop-"));
    [browser, server] = await Promise.all([start(name, device === phone, folder), serve(join(root, "build"))]);
  });
  afterEach(() => assert.deepEqual(errors.splice(0), []));
  after(async () => {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  });
  const newUser = (): Promise<BrowserContext> =>
    browser.createBrowserContext(
      name === "Chromium" ? { downloadBehavior: { policy: "allow", downloadPath: folder } } : {},
    );
  return async (address = "?paused", sameUserAs) => {
    const page = await (sameUserAs?.page.browserContext() ?? (await newUser())).newPage();
    await page.setViewport(device);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await page.goto(`${server.url}playground/${address}`);
    await loaded(page);
    return new Visit(page, new Desktop(page, name, folder));
  };
}
