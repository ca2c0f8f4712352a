// Moves on the page are strings of U, D, L and R: the way the blank goes, a letter for each tile moved.
import type { Metric } from "../tilewise/index.js";

const OPPOSITES: Record<string, string> = { U: "D", D: "U", L: "R", R: "L" };
const TILE_WAYS: Record<string, string> = { U: "down", D: "up", L: "right", R: "left" };

/** The moves that undo `moves`. */
export function reversed(moves: string): string {
  return Array.from(moves, (move) => OPPOSITES[move])
    .reverse()
    .join("");
}

/** `first` and then `second`, less the moves that cancel where they meet. */
export function joined(first: string, second: string): string {
  let cancelled = 0;
  while (cancelled < first.length && OPPOSITES[first.at(-1 - cancelled)!] === second[cancelled]) cancelled++;
  return first.slice(0, first.length - cancelled) + second.slice(cancelled);
}

/** The pieces that count as one move each. */
export function split(moves: string, metric: Metric): string[] {
  return metric === "stm" ? [...moves] : (moves.match(/(.)\1*/g) ?? []);
}

export function lengthOf(moves: string, metric: Metric): number {
  return metric === "stm" ? moves.length : split(moves, metric).length;
}

/** The way that the tiles of a straight slide go, in a word. */
export function tileWay(slide: string): string {
  return TILE_WAYS[slide.charAt(0)] ?? "";
}
