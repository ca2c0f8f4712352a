// The module has 32-bit indexes and vector code of its own, so it is held to the native program's answers.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "tilewise";
import { native } from "./command.js";

const PUZZLES = [
  { size: "4x3", goal: "snail" },
  { size: "4x4", goal: "last" },
  { size: "2x9", goal: "first" },
  { size: "7x6", goal: "snail" },
  { size: "14x13", goal: "last" },
  { size: "5x5", goal: "a a a a a/b b b b b/c c c c c/d d d d d/e e e e ." },
  { size: "5x4", goal: "1 2 3 4 5/6 7 ? ? ?/? ? ? ? ?/? ? ? ? ?" },
];

for (const metric of ["stm", "mtm"]) {
  test(`a seed and a limit of nodes give the command's board and moves, in ${metric}`, async () => {
    for (const [seed, { size, goal }] of PUZZLES.entries()) {
      const solver = await load();
      const { start } = solver.scramble({ size, goal, seed });
      assert.equal(start, native(["scramble"], { size, goal, seed }).start);
      const options = { goal, metric, nodes: 200_000, memory: 256_000_000 };
      const expected = native(["solve", start], options);
      assert.deepEqual({ ...solver.solve(start, options), seconds: 0 }, { ...expected, seconds: 0 });
    }
  });
}
