// For `cargo xtask bench web`: the time from a first visit to a proved answer, on random boards; a second visit, and a picture.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { load } from "tilewise";
import { launch } from "./browser.js";
import { DIST, serve } from "./serve.js";

const [solver, browser, server] = await Promise.all([load(), launch(), serve(DIST)]);

const provedAt = () => /^\d+$/.test(document.getElementById("moves-left").textContent) && performance.now();
const timeOf = async (page, moment) =>
  Math.round(await (await page.waitForFunction(moment, 0, { timeout: 120_000 })).jsonValue());

async function visit(board) {
  const page = await browser.newPage();
  await page.goto(`${server.url}#${new URLSearchParams({ board })}`);
  return timeOf(page, provedAt).finally(() => page.close());
}

for (const size of ["3x3", "4x4"]) {
  const times = [];
  for (let seed = 1; seed <= Number(process.argv[2]); seed++) {
    times.push(await visit(solver.scramble({ size, seed }).start));
  }
  times.sort((first, second) => first - second);
  const figures = `median ${times[times.length >> 1]} ms, slowest of ${times.length} ${times.at(-1)} ms`;
  console.log(`from a first visit to a proved ${size}\t${figures}`);
}

const [page, fetched] = [await browser.newPage(), new Set()];
page
  .context()
  .on("request", (request) => fetched.add(new URL(request.url()).pathname.replace(/\/$/, "/index.html")));
const proofs = [];
for (let seed = 1; seed <= 6; seed++) {
  await page.goto("about:blank");
  await page.goto(
    `${server.url}#${new URLSearchParams({ board: solver.scramble({ size: "4x4", seed }).start, metric: "mtm" })}`,
  );
  await page.locator('#stage[aria-busy="false"] #solve').click();
  proofs.push(await timeOf(page, provedAt));
}
console.log(`multi-tile 4x4 proofs, visit after visit\t${proofs.join(", ")} ms`);
const zipped = (name) => gzipSync(readFileSync(DIST + name)).length / 1000;
const total = [...fetched]
  .filter((name) => name.startsWith("/"))
  .reduce((sum, name) => sum + zipped(name), 0);
console.log(
  `a first visit, and the reader of pictures, gzipped\t${Math.round(total)} KB, ${Math.round(zipped("/tilewise/vision.wasm"))} KB`,
);

const readings = [];
for (const picture of process.argv.slice(3)) {
  await page.locator("#shot-file").setInputFiles(picture);
  const started = await page.evaluate(() => performance.now());
  const read = await timeOf(
    page,
    () => !document.getElementById("message").textContent.endsWith("…") && performance.now(),
  );
  readings.push(Math.round(read - started));
}
console.log(`reading the screenshots of phones\t${readings.sort((one, other) => one - other).join(", ")} ms`);
await browser.close();
server.close();
