// The tarball, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { launch } from "../scripts/browser.js";
import { serve } from "../scripts/serve.js";
import { DEEP_3X3, upsideDown } from "./support.js";

const inWeb = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "tilewise-"));
after(() => rmSync(cwd, { recursive: true }));

const [tarball] = JSON.parse(execSync(`npm pack --ignore-scripts --json "${inWeb("")}"`, { cwd }));
writeFileSync(join(cwd, "package.json"), '{ "type": "module" }');
execSync(`npm install --offline --no-audit --no-fund ./${tarball.filename}`, { cwd });
const node = (...words) => execFileSync(process.execPath, words, { cwd, encoding: "utf8", timeout: 60_000 });

test("the tarball is at most 600 KB, and has the crates' version", () => {
  assert.ok(tarball.size <= 600_000, `${tarball.size} bytes`);
  assert.ok(readFileSync(inWeb("../Cargo.toml"), "utf8").includes(`\nversion = "${tarball.version}"`));
});

test("the manual's examples print what their comments say, and pass the type checker", () => {
  const manual = ["README.md", "../docs/web.md"].map((page) => readFileSync(inWeb(page), "utf8")).join("");
  const examples = Array.from(manual.matchAll(/```js\n(.*?)```/gs), ([, code]) => code);
  assert.ok(examples.length >= 3);
  const files = examples.map((code, index) => {
    const promised = Array.from(code.matchAll(/console\.log.*; \/\/ (.*\n)/g), ([, line]) => line);
    assert.equal(node("--input-type=module", "--eval", code), promised.join(""));
    writeFileSync(join(cwd, `${index}.ts`), code);
    return `${index}.ts`;
  });
  const misuse =
    'import { solve } from "tilewise";\n// @ts-expect-error\nawait solve("", { metric: "htm" });';
  writeFileSync(join(cwd, "misuse.ts"), misuse);
  const flags = "--noEmit --strict --skipDefaultLibCheck --target es2022 --module nodenext".split(" ");
  node(inWeb("node_modules/typescript/bin/tsc"), ...flags, "misuse.ts", ...files);
});

test("in a browser it solves, and a cancelled search leaves the worker running", async (context) => {
  writeFileSync(join(cwd, "index.html"), "<!doctype html><title>A game</title>");
  const [browser, server] = [await launch(), await serve(cwd)];
  context.after(() => browser.close().then(server.close));
  const page = await browser.newPage();
  await page.goto(server.url);
  const seen = await page.evaluate(
    async ([easy, hard]) => {
      const { load, solve } = await import("/node_modules/tilewise/dist/tilewise/index.js");
      // With this timer held off, only a worker that hears the order can get on to the next call.
      if ("Suspending" in WebAssembly) window.setTimeout = () => {};
      const stop = new AbortController();
      const endless = solve(hard, { optimal: true, signal: stop.signal, onProgress: () => stop.abort() });
      const outcome = await endless.catch((error) => error.name);
      return [outcome, (await solve(easy)).length, (await load()).solve(easy).length];
    },
    [DEEP_3X3, upsideDown(9)],
  );
  assert.deepEqual(seen, ["AbortError", 31, 31]);
});
