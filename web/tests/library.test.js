import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { TilewiseError, createWorker, load, readPicture, solve } from "tilewise";
import { DEEP_3X3, KORF_2, SAM_LOYD, play, upsideDown } from "./support.js";

const solver = await load();

test("reads a picture, by a module of at most 1 MB", async () => {
  const shot = readFileSync(new URL("../../docs/shot.png", import.meta.url));
  for (const picture of [shot, new Blob([shot])]) {
    const { start, doubtful } = await readPicture(picture);
    assert.deepEqual([start, doubtful], ["2 12 10 8/15 13 14 7/6 4 5 3/9 0 1 11", []]);
  }
  await assert.rejects(readPicture(shot.subarray(0, 200)), {
    name: "TilewiseError",
    message: /cannot be decoded/,
  });
  await assert.rejects(readPicture("shot.png"), TilewiseError);
  assert.ok(gzipSync(readFileSync(new URL(import.meta.resolve("tilewise/vision.wasm")))).length < 1e6);
});

test("proves known lengths", () => {
  for (const [board, options, length] of [
    [DEEP_3X3, {}, 31],
    [DEEP_3X3, { metric: "mtm" }, 20],
    [KORF_2, { goal: "first", optimal: true }, 55],
  ]) {
    const answer = solver.solve(board, options);
    assert.deepEqual([answer.status, answer.length, answer.lower_bound], ["optimal", length, length]);
    assert.equal(play(board, answer.moves), answer.goal);
  }
});

test("agrees with a breadth-first search on every 3x2 board", () => {
  const distances = new Map([["1 2 3/4 5 0", 0]]);
  for (const [board, distance] of distances) {
    assert.equal(solver.solve(board).length, distance, board);
    const blank = board.indexOf("0") / 2;
    for (const move of (blank < 3 ? "D" : "U") + ["R", "LR", "L"][blank % 3]) {
      if (!distances.has(play(board, move))) distances.set(play(board, move), distance + 1);
    }
  }
  assert.equal(distances.size, 360);
});

test("takes boards as text, arrays and typed arrays", () => {
  const rows = [Uint8Array.of(1, 2), Uint8Array.of(0, 3)];
  for (const board of ["12/.3", [1, 2, 0, 3], ["1", "2", null, 3], rows, Int32Array.of(1, 2, -1, 3)]) {
    assert.equal(solver.solve(board).moves, "R");
  }
  assert.equal(solver.solve([1, 2, 3, 0, 4, 5], { size: "3x2", notation: "labels" }).moves, "4 5");
  assert.equal(solver.solve([1, 2, 0, 3], { goal: [null, "?", 1, "?"] }).moves, "U");
  assert.deepEqual(solver.read(["a b", "c/d", '"', null]).cells, ["a b", "c/d", '"', null]);
});

test("solves a board with walls, and says where they are", () => {
  const board = [1, 2, 3, 4, "=", 5, 0, 6, 7];
  assert.deepEqual([solver.solve(board).moves, solver.read(board).walls], ["RR", [4]]);
  assert.match(solver.solve("2 1 3/4 = 5/6 7 .").reason, /loop|ring/);
});

test("reads the first puzzle of a file, and says that there are more", () => {
  const puzzle = solver.read("id,tiles\na,1 2/0 3\nb,1 2/3 0\n");
  assert.equal(puzzle.start, "1 2/0 3");
  assert.match(puzzle.notice, /2 puzzles/);
});

test("takes an accented letter for one label, however it is encoded", () => {
  assert.equal(solver.solve("e\u0301 a/. b", { goal: "\u00e9 a/b ." }).moves, "R");
  assert.equal(solver.read('"e\u0301" a/. b').start, '"e\u0301" a/. b');
});

test("lists every shortest solution", () => {
  const { solutions, complete } = solver.solve("0 3/2 1", { all: true });
  assert.deepEqual([solutions.sort(), complete], [["DRULDR", "RDLURD"], true]);
});

test("ends at its deadline with a solution and a bound that only improved", () => {
  const heard = [];
  const answer = solver.solve(upsideDown(9), { timeMs: 200, onProgress: (news) => heard.push(news) });
  assert.equal(answer.status, "solved");
  assert.equal(play(answer.start, answer.moves), answer.goal);
  assert.ok(heard.length > 1);
  heard.slice(1).forEach((news, index) => {
    assert.ok(news.lower_bound >= heard[index].lower_bound);
    assert.ok((news.length ?? Infinity) <= (heard[index].length ?? Infinity));
  });
  const { moves, length, lower_bound } = answer;
  assert.deepEqual(heard.at(-1), { moves, length, lower_bound });
});

test("explains and mends an unsolvable board", () => {
  assert.match(solver.solve(SAM_LOYD).reason, /^swap 15 .* and 14/);
  assert.equal(solver.hint(SAM_LOYD).status, "unsolvable");
  assert.equal(solver.solve(solver.read(SAM_LOYD).unsolvable.mended).length, 0);
});

test("hints lead to the goal of a board that cannot be proved", () => {
  const { start, goal } = solver.read(upsideDown(7));
  let board = start;
  for (let left = solver.hint(board, { timeMs: 20 }).length; left > 0; left--) {
    const hint = solver.hint(board, { timeMs: 20 });
    assert.equal(hint.length, left);
    board = play(board, hint.move);
  }
  assert.equal(board, goal);
});

test("checks, reviews and converts moves", () => {
  assert.equal(solver.check("123/456/.78", "r2").solves, true);
  assert.equal(solver.check("123/456/.78", "RD").failed_at, 2);
  const review = solver.review("123/456/7.8", "UDR");
  assert.deepEqual(review.distances, [1, 2, 1, 0]);
  assert.deepEqual(review.better, ["R", null, null]);
  assert.equal(solver.convert("123/456/.78", "7 8", { notation: "labels", to: "tile", compact: true }), "L2");
});

test("scrambles to order", () => {
  const order = { size: "4x3", distance: 20, seed: 7 };
  assert.equal(solver.solve(solver.scramble(order).start).length, 20);
  assert.deepEqual(solver.scramble(order), solver.scramble(order));
  assert.notEqual(solver.scramble({ size: "5x5" }).start, solver.scramble({ size: "5x5" }).start);
  assert.equal(solver.solve(solver.scramble({ size: "3x3", unsolvable: true }).start).status, "unsolvable");
});

test("refuses bad input by name, and works on afterwards", async () => {
  for (const [call, message] of [
    [() => solver.solve("1 2 3/4 5/6 7 0"), /line 1, column 7: row 2 has 2 cells/],
    [() => solver.solve("1 2 2 0"), /2 is on the board twice.*anyLabels/],
    [() => solver.solve(undefined), /a board is a string/],
    [() => solver.solve([1, 2, 0, 3.5]), /a cell is/],
    [() => solver.solve(DEEP_3X3, "first"), /options are an object/],
    [() => solver.solve(DEEP_3X3, { time: 5 }), /unknown option `time`/],
    [() => solver.solve(DEEP_3X3, { timeMs: NaN }), /timeMs cannot be NaN/],
    [() => solver.solve(DEEP_3X3, { timeMs: -1 }), /timeMs is negative/],
    [
      () => solver.solve(DEEP_3X3, { metric: "htm" }),
      /metric is one of stm, mtm, step, slide, piece, not `htm`/,
    ],
    [() => solver.check(DEEP_3X3, "RX"), /`X` is not a move/],
    [() => solver.convert(DEEP_3X3, "D", { to: "tile" }), /move 1 is impossible/],
    [() => solver.scramble({}), /size is missing: give the size `4x4`/],
    [() => solver.scramble({ size: "3x3", distance: 32 }), /greatest distance is 31/],
    [() => solver.solve(DEEP_3X3, { onProgress: () => solver.read(DEEP_3X3) }), /its own onProgress/],
  ]) {
    assert.throws(call, (error) => error instanceof TilewiseError && message.test(error.message), `${call}`);
  }
  assert.equal(solver.solve(DEEP_3X3).length, 31);
  const fault = { name: "TilewiseError", line: 2, column: 1, inGoal: true };
  await assert.rejects(solve("12/3.", { goal: "1 2\n= 0" }), fault);
});

test("a worker answers in order, and outlives a cancelled search", async () => {
  const worker = createWorker(readFileSync(new URL(import.meta.resolve("tilewise/tilewise.wasm"))));
  const stop = new AbortController();
  const endless = { optimal: true, signal: stop.signal, onProgress: () => stop.abort() };
  const answers = await Promise.allSettled([
    worker.solve(upsideDown(9), endless),
    worker.solve(upsideDown(7), endless),
    worker.solve(DEEP_3X3),
  ]);
  const seen = answers.map(({ value, reason }) => value?.length ?? reason.name);
  assert.deepEqual(seen, ["AbortError", "AbortError", 31]);
  const closed = worker.solve(upsideDown(9), { optimal: true, onProgress: () => worker.close() });
  await assert.rejects(closed, { name: "AbortError" });
});

test("a search on this thread can be cancelled from onProgress", () => {
  const stop = new AbortController();
  const endless = { optimal: true, signal: stop.signal, onProgress: () => stop.abort() };
  assert.throws(() => solver.solve(upsideDown(9), endless), { name: "AbortError" });
  assert.equal(solver.solve(DEEP_3X3).status, "optimal");
});

test("solves, hints, checks and makes levels for blocks", () => {
  const [jam, options] = ["AAB./..B./....", { rules: "rush-hour" }];
  const heard = [];
  const { moves, slides } = solver.solve(jam, { ...options, onProgress: ({ moves }) => heard.push(moves) });
  assert.deepEqual(
    [moves, heard.at(-1), slides[0]],
    ["B:D A:RR", moves, { piece: "B", row: 1, column: 3, path: "D" }],
  );
  assert.equal(solver.hint(jam, options).move, "B:D");
  assert.deepEqual(solver.review(jam, "B+1 A+2", options).verdicts, ["best", "best"]);
  assert.equal(solver.convert(jam, moves, { ...options, compact: true }), "B:D A:R2");
  const level = solver.scramble({ rules: "klotski", distance: 30, seed: 1 });
  assert.equal(solver.solve(level.start, { rules: level.rules }).length, 30);
  assert.equal(
    solver.solve(
      [
        [1, 2, 3],
        [0, 0, 4],
      ],
      { blanks: 2, metric: "slide" },
    ).length,
    1,
  );
});
