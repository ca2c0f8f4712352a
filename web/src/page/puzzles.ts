// From text to the link of a puzzle that the page can show.
import type { Puzzle, ReadOptions, Solver } from "../tilewise/index.js";
import { optionsOf } from "./game.js";
import { type Link, metricsOf } from "./link.js";
import { t } from "./words.js";

/** Beyond this, tiles are too small to see. */
const MAX_SIDE = 32;
export const NAMED_GOALS = ["last", "first", "snail", "gap"];

export function readPuzzle(reader: Solver, link: Link, more: ReadOptions = {}): Puzzle {
  const puzzle = reader.read(link.board, { ...optionsOf(link), anyLabels: link.anyLabels, ...more });
  if (Math.max(puzzle.width, puzzle.height) <= MAX_SIDE) return puzzle;
  throw new Error(
    t("the page shows up to {0} columns and rows; the command line solves this board", MAX_SIDE),
  );
}

/** The plainest link to `puzzle`, which was read as `given` says. */
export function linkTo(reader: Solver, puzzle: Puzzle, given: Link): Link {
  const { rules, start: board, cells } = puzzle;
  const metrics = metricsOf(rules);
  const blanks = rules === "tiles" ? cells.filter((cell) => cell === null).length : undefined;
  const link = {
    board,
    goal: puzzle.goal,
    metric: metrics.includes(given.metric) ? given.metric : metrics[0]!,
    anyLabels: true,
    rules,
    blanks,
  };
  const gives = (changes: Partial<Link>) => {
    try {
      return readPuzzle(reader, { ...link, ...changes }).goal === puzzle.goal;
    } catch {
      return false;
    }
  };
  link.goal =
    [given.goal, ...NAMED_GOALS].find((goal) => NAMED_GOALS.includes(goal) && gives({ goal })) ?? puzzle.goal;
  return { ...link, anyLabels: !gives({ anyLabels: false }) };
}
