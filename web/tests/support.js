import assert from "node:assert/strict";

/** The deepest kind of 3x3 board: 31 moves, or 20 when a line of tiles counts once. */
export const DEEP_3X3 = "8 6 7/2 5 4/3 0 1";
/** The second of Korf's hundred, whose goal has the blank first: 55 moves. */
export const KORF_2 = "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6";
export const SOLVED = "1 2 3/4 5 6/7 8 0";
export const NEAR = "1 2 3/4 5 6/0 7 8";
export const CLASSIC = "B A A C/B A A C/D F F E/D G H E/I . . J";
export const SAM_LOYD = "1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0";

/** A numbered square turned half way round. No search proves it at a side of 7 or 9. */
export function upsideDown(side) {
  return Array.from({ length: side * side }, (_, cell) => cell && side * side - cell);
}

/** Plays the blank's moves on a numbered board, without the package. */
export function play(board, moves) {
  const rows = board.split("/").map((row) => row.split(" "));
  let row = rows.findIndex((cells) => cells.includes("0"));
  let column = rows[row].indexOf("0");
  for (const move of moves) {
    const [down, across] = { U: [-1, 0], D: [1, 0], L: [0, -1], R: [0, 1] }[move];
    const tile = rows[row + down]?.[column + across];
    assert.ok(tile, "a move leaves the board");
    rows[row][column] = tile;
    rows[(row += down)][(column += across)] = "0";
  }
  return rows.map((cells) => cells.join(" ")).join("/");
}
