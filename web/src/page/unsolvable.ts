import type { GoalName, Puzzle } from "../tilewise/index.js";
import { box, hide, makeButton, sentence, setText } from "./dom.js";

const GOAL_TITLES: Record<GoalName, string> = { last: "blank last", first: "blank first", snail: "spiral" };

/** Explains an unsolvable puzzle, with a button for each way out. */
export function explainUnsolvable(puzzle: Puzzle, load: (board: string, goal?: string) => void): void {
  const { unsolvable, cells, start } = puzzle;
  hide(box("unsolvable"));
  if (!unsolvable) return;
  const { reason, mend, mended, reachable_goals: goals } = unsolvable;
  const ways = goals.map((goal) => makeButton(`Aim for ${GOAL_TITLES[goal]}`, () => load(start, goal)));
  if (mend && mended) {
    ways.unshift(makeButton(`Swap ${cells[mend[0]]} and ${cells[mend[1]]}`, () => load(mended), "primary"));
  }
  box("unsolvable").hidden = false;
  // The buttons say the rest.
  setText(box("reason"), sentence(reason.replace(/; as it is, it can reach .*$/, "")));
  box("mends").replaceChildren(...ways);
}
