// Blocks, pictures, methods, reviews and Chinese on the page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { dictionary } from "../dist/page/zh.js";
import { native } from "./command.js";
import { phrases } from "./phrases.js";
import { CLASSIC, KORF_2, NEAR, play, upsideDown } from "./support.js";
import { FIREFOX, PHONE, visit } from "./visit.js";

const SHOT = fileURLToPath(new URL("../../docs/shot.png", import.meta.url));

for (const [name, settings] of Object.entries({ Chromium: {}, Firefox: FIREFOX })) {
  test(`Klotski is dragged, hinted and solved in ${name}`, async (t) => {
    const user = await visit(t, { v: 2, board: CLASSIC, rules: "klotski" }, settings);
    await user.sees("moves-left", "81");
    await user.drag("G", [0, 1], [1, 1]);
    await user.hasBoard("B A A C/B A A C/D F F E/D 0 H E/I 0 G J");
    await user.sees("moves-made", "1");
    await user.press("Undo");
    await user.press("Hint");
    await user.sees("message", /Slide [G-J] .* shortest/);
    await user.choose("One move is", "step");
    await user.press("Solve");
    await user.sees("solution-length", "116 moves");
    await user.press("Go to the end");
    assert.match(await user.board(), /\/. A A .\/. A A .$/);
  });

  test(`a screenshot is read, shown and corrected in ${name}`, async (t) => {
    const [user, { start }] = [await visit(t, { board: NEAR }, settings), native(["read", SHOT])];
    await user.page.getByLabel("choose a screenshot").setInputFiles(SHOT);
    await user.sees("message", /This is what was read/);
    await user.hasBoard(start);
    await user.tile("1").click();
    await user.page.locator("#keypad").getByRole("button", { name: "2", exact: true }).click();
    await user.press("Done");
    await user.hasBoard(start.replace(/\b[12]\b/g, (tile) => 3 - tile));
    await user.sees("reason", /parity/);
    await user.page
      .getByLabel("choose a screenshot")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from("no") });
    await user.sees("shot-error", /could not be read/);
  });
}

test("every kind gives a level that its solution solves", async (t) => {
  const user = await visit(t, { board: NEAR });
  for (const kind of ["Tiles with walls", "Several blanks", "Klotski", "Rush Hour"]) {
    await user.choose("Kind", kind);
    await user.isScrambled();
    await user.reload();
    assert.equal(await user.page.locator("#kind option:checked").textContent(), kind);
    await user.press("Solve");
    await user.sees("verdict", "Proved shortest");
    await user.press("Go to the end");
    await user.page.locator("#board.solved").waitFor();
  }
});

test("cars are drawn, keep to their lanes, and a game of them is reviewed", async (t) => {
  const user = await visit(t, { v: 2, board: `${".".repeat(12)}AA${".".repeat(22)}`, rules: "rush-hour" });
  await user.press("Arrange by hand");
  const cell = (row, column) =>
    user.page.getByRole("button", { name: `Blank, row ${row}, column ${column}` });
  await cell(2, 4).dragTo(cell(3, 4));
  await user.press("Done");
  await user.sees("moves-left", "2");
  await user.drag("A", [0, 1]);
  await user.sees("moves-made", "0");
  await user.drag("A", [1, 0]);
  await user.drag("B", [0, 2]);
  await user.drag("A", [3, 0]);
  await user.sees("review-summary", /You took 3 moves and the shortest is 2/);
  await user.sees("slips", /^Move 1 You slid A right; B .* was better.$/);
});

test("a method's stages are named as they come", async (t) => {
  const user = await visit(t, { board: KORF_2.replace("13 5", "5 13") });
  await user.press("Solve");
  await user.choose("Method", "Fringe");
  await user.sees("cue-stage", "Row 1 and column 1");
  await user.sees("verdict", /In stages/);
  await user.page
    .getByRole("button", { name: /./ })
    .and(user.page.locator("#solution-moves strong:nth-of-type(2) + *"))
    .click();
  await user.sees("cue-stage", "Row 2 and column 2");
  assert.match(await user.board(), /^1 2 3 4\/5 [^/]*\/9 [^/]*\/13 /);
});

test("a whole game is rated as the command rates it", async (t) => {
  const board = "4 6 11 3/8 7 9 5/12 2 14 10/0 15 13 1";
  const moves =
    "RURDLULD".repeat(3) + native(["solve", play(board, "RURDLULD".repeat(3))], { method: "rows" }).moves;
  const { verdicts, shortest } = native(["check", board, moves, "--review"], { time: "5m" });
  const user = await visit(t, { board });
  await user.play(moves);
  const wasted = [...verdicts.keys()]
    .filter((move) => verdicts[move] !== "best")
    .map((move) => `Move ${move + 1}`);
  await user.sees(
    "review-counts",
    `${moves.length - wasted.length} best, ${wasted.length} wasted, 0 not rated`,
  );
  await user.sees("review-summary", new RegExp(`the shortest is ${shortest}:`));
  await user.sees("stages", /^Row 1: /);
  assert.ok(wasted.length > 12);
  assert.deepEqual(await user.page.locator("#slips button").allTextContents(), wasted);
});

test("the solver's moves earn no praise", async (t) => {
  const user = await visit(t, { board: NEAR });
  await user.press("Solve");
  await user.page.getByLabel("Group runs").uncheck();
  await user.press("Next");
  await user.press("Close the solution");
  await user.tile("8").click();
  await user.sees("review-summary", "1 of these 2 moves came from the solver.");
});

test("a large goal can be read", async (t) => {
  const user = await visit(t, { board: upsideDown(9).join(" ") }, PHONE);
  await user.press("Goal");
  assert.ok((await user.page.locator("#large-goal").getByText("80").boundingBox()).height >= 11);
});

test("Chinese is chosen by the browser, and has every phrase with its values", async (t) => {
  const values = (text) => [...new Set(text.match(/\{\d\}/g))].sort();
  assert.deepEqual(Object.keys(dictionary).sort(), phrases().sort());
  for (const [english, chinese] of Object.entries(dictionary))
    assert.deepEqual(values(chinese), values(english));
  const user = await visit(t, { board: NEAR }, { locale: "zh-CN" });
  await user.press("求解");
  await user.sees("verdict", "已证明最短");
  assert.doesNotMatch(await user.page.locator("main").innerText(), /[a-z]{2}/);
});
