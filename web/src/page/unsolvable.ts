import type { GoalName, Puzzle } from "../tilewise/index.js";
import { box, hide, makeButton, sentence, setText } from "./dom.js";
import { t } from "./words.js";

/** Explains a puzzle that has no solution for this `reason`, with a button for each way out. */
export function explainUnsolvable(
  puzzle: Puzzle,
  reason: string | undefined,
  load: (board: string, goal?: GoalName) => void,
): void {
  if (reason === undefined) return hide(box("unsolvable"));
  const { mend, mended, reachable_goals: goals = [] } = puzzle.unsolvable ?? {};
  const aims = {
    last: t("Aim for blank last"),
    first: t("Aim for blank first"),
    snail: t("Aim for the spiral"),
  };
  const ways = goals.map((goal) => makeButton(aims[goal], () => load(puzzle.start, goal)));
  if (mend && mended) {
    ways.unshift(
      makeButton(
        t("Swap {0} and {1}", puzzle.cells[mend[0]]!, puzzle.cells[mend[1]]!),
        () => load(mended),
        "primary",
      ),
    );
  }
  box("unsolvable").hidden = false;
  // The buttons say what to do.
  const cause = reason.replace(/^.*; as it is, /, "");
  const parity = t(
    "The parity is wrong: the board is an odd number of swaps from its goal, and sliding only makes an even number.",
  );
  setText(box("reason"), cause.startsWith("the parity") ? parity : sentence(cause));
  box("mends").replaceChildren(...ways);
}
