// The tarball, installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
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

test("the downloads keep to their sizes, and the tarball has the crates' version", () => {
  const zipped = (name) => gzipSync(readFileSync(inWeb(`dist/tilewise/${name}.wasm`))).length;
  assert.ok(
    zipped("tilewise") <= 750_000 && zipped("vision") <= 500_000 && tarball.size <= 1_300_000,
    `${tarball.size} bytes`,
  );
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

const GAME = `import { load, readPicture, solve } from "tilewise";
const refusal = readPicture(new Uint8Array(9)).catch((error) => error.name);
Promise.all([solve("${DEEP_3X3}"), load(), refusal]).then(
  ([{ length }, solver, name]) => (document.title = \`done \${length} \${solver.solve("1.3/426/758").moves} \${name}\`),
  (error) => (document.title = \`done \${error}\`),
);`;

async function vite(name, isBuilt) {
  const { build, createServer } = await import(name);
  writeFileSync(join(cwd, "index.html"), '<!doctype html><script type="module" src="/game.js"></script>');
  const settings = { root: cwd, configFile: false, logLevel: "error" };
  if (isBuilt) return build(settings).then(() => serve(join(cwd, "dist")));
  const server = await (await createServer({ ...settings, server: { host: "127.0.0.1", port: 0 } })).listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

async function webpack(name, isBuilt) {
  const [{ default: bundle }, { default: Server }] = await Promise.all([
    import(name),
    import("webpack-dev-server"),
  ]);
  const path = join(cwd, `webpack-${isBuilt}`);
  mkdirSync(path);
  writeFileSync(join(path, "index.html"), '<!doctype html><script defer src="main.js"></script>');
  const quiet = { stats: "errors-only", infrastructureLogging: { level: "error" }, performance: false };
  const compiler = bundle({
    ...quiet,
    context: cwd,
    entry: "./game.js",
    mode: isBuilt ? "production" : "development",
    output: { path },
  });
  if (isBuilt) return promisify(compiler.run.bind(compiler))().then(() => serve(path));
  const server = new Server({ host: "127.0.0.1", port: 0, static: path }, compiler);
  await server.start();
  return { url: `http://127.0.0.1:${server.server.address().port}/`, close: () => server.stop() };
}

for (const [name, start] of Object.entries({ vite6: vite, vite, webpack })) {
  for (const isBuilt of [false, true]) {
    test(`it works under ${name}, in ${isBuilt ? "a production build" : "development"}`, async (context) => {
      writeFileSync(join(cwd, "game.js"), GAME);
      const [browser, server] = [await launch(), await start(name, isBuilt)];
      context.after(() => browser.close().then(server.close));
      const page = await browser.newPage();
      await page.goto(server.url);
      await page.waitForFunction(() => document.title.startsWith("done"));
      assert.equal(await page.title(), "done 31 DDR TilewiseError");
    });
  }
}
