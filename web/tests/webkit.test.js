// The main paths in WebKitGTK, which Playwright cannot drive. They are part of the long suite.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { after, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { DIST, serve } from "../scripts/serve.js";
import { CLASSIC, KORF_2 } from "./support.js";

const [server, spare] = [await serve(DIST), await serve(DIST)];
spare.close();
const driver = spawn(
  "xvfb-run",
  ["-a", process.env.WEBKIT ?? "WebKitWebDriver", `--port=${new URL(spare.url).port}`],
  { detached: true, stdio: "ignore" },
);
after(() => {
  server.close();
  process.kill(-driver.pid);
});

async function ask(path, body) {
  const { value } = await (
    await fetch(spare.url + path, { method: "POST", body: JSON.stringify(body) })
  ).json();
  if (value?.error) throw new Error(`${path}: ${value.error} ${value.message}`);
  return value;
}

async function eventually(work) {
  for (let tries = 0; tries < 300; tries++) {
    try {
      return await work();
    } catch {
      await setTimeout(200);
    }
  }
  return work();
}

const { sessionId } = await eventually(() => ask("session", { capabilities: {} }));
const tell = (path, body = {}) => ask(`session/${sessionId}/${path}`, body);
const find = async (value) =>
  `element/${Object.values(await tell("element", { using: "css selector", value }))[0]}`;
const press = (selector) => eventually(async () => tell(`${await find(selector)}/click`));
const textOf = (id) =>
  tell("execute/sync", { script: `return document.getElementById("${id}").textContent`, args: [] });
const sees = (id, pattern) => eventually(async () => assert.match(await textOf(id), pattern));
const open = (fields) => tell("url", { url: `${server.url}#${new URLSearchParams(fields)}` });

test("a solution is proved, followed, and outlasts a reload", async () => {
  await open({ board: KORF_2, goal: "first" });
  await sees("moves-left", /^55$/);
  await press("#solve");
  await sees("verdict", /Proved/);
  await press("#step-forward");
  await sees("position", /^[1-3] \/ 55/);
  const cue = await textOf("cue");
  await tell("refresh");
  await sees("cue", new RegExp(`^${cue}$`));
});

test("a block is tapped, and a screenshot is read", async () => {
  await open({ v: 2, board: CLASSIC, rules: "klotski" });
  await sees("moves-left", /^81$/);
  await press('[aria-label^="J,"]');
  await sees("moves-left", /^80$/);
  await tell(`${await find("#shot-file")}/value`, {
    text: fileURLToPath(new URL("../../docs/shot.png", import.meta.url)),
  });
  await sees("draft", /^212108151314/);
});
