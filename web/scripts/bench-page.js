// For `cargo xtask bench web`: the time from a first visit to a proved answer, on random boards.
import { load } from "tilewise";
import { launch } from "./browser.js";
import { DIST, serve } from "./serve.js";

const [solver, browser, server] = await Promise.all([load(), launch(), serve(DIST)]);

async function visit(board) {
  const page = await browser.newPage();
  await page.goto(`${server.url}#${new URLSearchParams({ board })}`);
  const provedAt = () => /^\d+$/.test(document.getElementById("moves-left").textContent) && performance.now();
  const time = await (await page.waitForFunction(provedAt)).jsonValue();
  await page.close();
  return Math.round(time);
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
await browser.close();
server.close();
