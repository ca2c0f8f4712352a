// A visit to the page, in the terms of a user.
import assert from "node:assert/strict";
import { after } from "node:test";
import axe from "axe-core";
import { launch, launchFirefox } from "../scripts/browser.js";
import { DIST, serve } from "../scripts/serve.js";

// Firefox's driver needs `eval`, which the page forbids.
const allowEval = (body, path) =>
  path.endsWith(".html") ? `${body}`.replace("'wasm-unsafe-eval'", "'unsafe-eval'") : body;
const servers = new Map([
  [launch, await serve(DIST)],
  [launchFirefox, await serve(DIST, 0, allowEval)],
]);
const browsers = new Map();
after(async () => {
  for (const server of servers.values()) server.close();
  await Promise.allSettled(Array.from(browsers.values(), async (browser) => (await browser).close()));
});

export const PHONE = {
  viewport: { width: 360, height: 640 },
  hasTouch: true,
  isMobile: true,
  reducedMotion: "no-preference",
};
export const FIREFOX = {
  start: launchFirefox,
  permissions: undefined,
  reducedMotion: undefined,
  serviceWorkers: undefined,
};

/** Opens the link with these fields or this `#…`, after whatever `prepare` does to the page.
 * The test fails on any error in the page or request for another site. */
export async function visit(context, fields, { start = launch, prepare, ...settings } = {}) {
  if (!browsers.has(start)) browsers.set(start, start());
  const usual = {
    reducedMotion: "reduce",
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
  };
  const page = await (await browsers.get(start)).newPage({ ...usual, ...settings });
  page.setDefaultTimeout(60_000);
  const [server, faults] = [servers.get(start), []];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    if (!request.url().replace("blob:", "").startsWith(server.url)) faults.push(request.url());
  });
  context.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await prepare?.(page);
  await page.goto(server.url + (typeof fields === "string" ? fields : `#${new URLSearchParams(fields)}`));
  return new Visit(page).isReady();
}

class Visit {
  constructor(page) {
    this.page = page;
  }

  async isReady() {
    await this.page.locator('#stage[aria-busy="false"]').waitFor();
    return this;
  }

  async reload() {
    await this.page.reload();
    await this.isReady();
  }

  async isScrambled() {
    await this.page.locator('#board[aria-busy="false"]').waitFor();
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  choose(label, option) {
    return this.page.getByRole("combobox", { name: label, exact: true }).selectOption(option);
  }

  tile(label) {
    return this.page.locator(".tray").getByRole("button", { name: new RegExp(`^${label}, row`) });
  }

  /** The middle of a tile, or of a block's first cell, on the screen. */
  async centre(label) {
    const { x, y, width, height } = await this.tile(label).boundingBox();
    return { x: x + width / 2, y: y + height / 2, pitch: width };
  }

  /** With the mouse, through places that are so many cells to the right of its start, and below. */
  async drag(label, ...places) {
    await this.tile(label).hover();
    const [{ x, y, pitch }, { mouse }] = [await this.centre(label), this.page];
    await mouse.down();
    for (const [right, down] of places) await mouse.move(x + right * pitch, y + down * pitch, { steps: 6 });
    await mouse.up();
  }

  /** Fingers down, moved or up. */
  async touch(type, ...touchPoints) {
    this.screen ??= await this.page.context().newCDPSession(this.page);
    await this.screen.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: touchPoints.map(({ x, y, id }) => ({ x, y, id })),
    });
  }

  /** Plays the blank's moves with the arrow keys. */
  async play(moves) {
    const keys = { U: "ArrowDown", D: "ArrowUp", L: "ArrowRight", R: "ArrowLeft" };
    for (const move of moves) await this.page.keyboard.press(keys[move]);
  }

  async enter(text) {
    await this.page.getByLabel("Type or paste").fill(text);
    await this.press("Use this board");
  }

  /** Waits until the visible element with this id reads `text`, and returns all that it reads. */
  async sees(id, text) {
    const element = this.page.locator(`#${id}`);
    const hasText = typeof text === "string" ? new RegExp(`^${text}$`) : text;
    await element
      .filter({ hasText })
      .waitFor()
      .catch(async () => assert.fail(`#${id} reads "${await element.textContent()}", not ${text}`));
    return element.textContent();
  }

  /** The tiles, from where they are drawn. */
  board() {
    return this.page.locator(".tray .tiles:visible").evaluate(async (grid) => {
      await Promise.allSettled(grid.getAnimations({ subtree: true }).map(({ finished }) => finished));
      const [frame, pitch] = [
        grid.getBoundingClientRect(),
        grid.querySelector(".tile").getBoundingClientRect().width,
      ];
      const cells = (length) => Math.round(length / pitch);
      const rows = Array.from({ length: cells(grid.clientHeight) }, () =>
        Array(cells(grid.clientWidth)).fill("0"),
      );
      for (const tile of grid.querySelectorAll(".tile:not(.spot, .blank)")) {
        for (const { x, y, width, height } of Array.from(tile.children, (face) =>
          face.getBoundingClientRect(),
        )) {
          const [left, top] = [cells(x - frame.x - grid.clientLeft), cells(y - frame.y - grid.clientTop)];
          for (const row of rows.slice(top, top + cells(height)))
            row.fill(tile.textContent || "=", left, left + cells(width));
        }
      }
      return rows.map((row) => row.join(" ")).join("/");
    });
  }

  /** Waits a while for it, since Back and Forward take their time. */
  async hasBoard(board) {
    for (let tries = 0; tries < 100 && (await this.board()) !== board; tries++)
      await this.page.waitForTimeout(50);
    assert.equal(await this.board(), board);
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async isAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() => window.axe.run({ preload: false }));
    const places = violations.map(
      ({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(", ")}`,
    );
    assert.deepEqual(places, []);
  }
}
