// The panel that holds a finished solve against the shortest.
import type { WorkerSolver } from "../tilewise/index.js";
import type { Bounds } from "./coach.js";
import { box, button, describeError, hide, make, makeButton, setText } from "./dom.js";
import type { Game } from "./game.js";
import { tell, write } from "./notation.js";
import { Position } from "./position.js";
import { Rating, type Verdict } from "./rating.js";
import { stageName, t } from "./words.js";

/** The time for each position in turn. Where proofs are out of reach, only the first passes come unasked. */
const PASSES_MS = [100, 1000, 10_000, 60_000, 600_000];

export class ReviewPanel {
  #work: AbortController | undefined;
  /** By the number of the move. They stay in place while others are added. */
  #slips = new Map<number, HTMLElement>();

  /** `revisit` puts the game back to where so many steps had been made. */
  constructor(
    private readonly solver: WorkerSolver,
    private readonly revisit: (made: number) => void,
  ) {}

  async open(game: Game, known: Map<string, Bounds>): Promise<void> {
    const rating = new Rating(game, known);
    const isProvable = game.puzzle.cells.length <= 16 || (game.puzzle.rules ?? "tiles") !== "tiles";
    this.#slips = new Map();
    for (const id of ["slips", "stages"]) box(id).replaceChildren();
    box("review").hidden = false;
    button("rate").onclick = () =>
      this.#work ? this.#stop(game, rating) : void this.#rate(game, rating, PASSES_MS.slice(1));
    await this.#rate(game, rating, PASSES_MS.slice(0, isProvable ? undefined : 1), true);
  }

  close(): void {
    this.#work?.abort();
    this.#work = undefined;
    hide(box("review"));
  }

  #stop(game: Game, rating: Rating): void {
    this.#work?.abort();
    this.#work = undefined;
    this.#show(game, rating);
  }

  async #rate(game: Game, rating: Rating, passes: number[], hasStages = false): Promise<void> {
    const { signal } = (this.#work = new AbortController());
    this.#show(game, rating);
    try {
      if (hasStages) await this.#showStages(game, signal);
      for (const timeMs of passes)
        await rating.search(this.solver, timeMs, signal, () => signal.aborted || this.#show(game, rating));
      if (!signal.aborted) this.#stop(game, rating);
    } catch (error) {
      if (signal.aborted) return;
      this.#stop(game, rating);
      setText(box("review-summary"), describeError(error));
    }
  }

  async #showStages(game: Game, signal: AbortSignal): Promise<void> {
    const [{ puzzle, steps }, [board, options]] = [game, game.question([])];
    if (puzzle.rules || puzzle.walls.length > 0 || puzzle.cells.length <= 9) return;
    const moves = write(new Position(puzzle), steps);
    const reviews = [];
    for (const method of ["rows", "fringe"] as const) {
      reviews.push(
        (await this.solver.review(board, moves, { ...options, method, timeMs: 1500, signal })).stages ?? [],
      );
    }
    // A player by rows finishes the first column late, so that the fringe's first stage has most of the moves.
    const [rows, fringe] = reviews as [(typeof reviews)[0], (typeof reviews)[0]];
    const stages = fringe[0]!.length < rows[0]!.length + rows[1]!.length ? fringe : rows;
    const line = ({ name, length, best_length }: (typeof rows)[0]) =>
      make("li", {
        textContent: t(
          "{0}: {1}, where {2} would do",
          stageName(name),
          t("{0} move|{0} moves", length),
          best_length,
        ),
      });
    if (!signal.aborted)
      box("stages").replaceChildren(...stages.filter(({ length }) => length > 0).map(line));
  }

  #show(game: Game, rating: Rating): void {
    const [{ verdicts, moves, bounds }, position] = [rating, new Position(game.puzzle)];
    let [made, helped] = [0, 0];
    let last: HTMLElement | undefined;
    moves.forEach((move, index) => {
      if (verdicts[index] === "wasted" && !this.#slips.has(index)) {
        const [item, before, { first }] = [make("li"), made, bounds[index]!];
        const { words } = tell(position, move);
        const remark = first
          ? t("You slid {0}; {1} was better.", words, tell(position, first).words)
          : t("The board was solved already.");
        item.append(
          makeButton(t("Move {0}", index + 1), () => this.revisit(before), "quiet"),
          ` ${remark}`,
        );
        if (last) last.after(item);
        else box("slips").prepend(item);
        this.#slips.set(index, item);
      }
      last = this.#slips.get(index) ?? last;
      helped += Number(game.isSolvers(made));
      made += move.length;
      for (const step of move) position.apply(step);
    });
    const count = (wanted: Verdict) => verdicts.filter((verdict) => verdict === wanted).length;
    setText(box("review-summary"), summary(bounds[0]!, moves.length, helped, game.state.hints));
    setText(
      box("review-counts"),
      t("{0} best, {1} wasted, {2} not rated", count("best"), count("wasted"), count("unrated")),
    );
    setText(button("rate"), this.#work ? t("Stop rating") : t("Go on rating"));
    button("rate").classList.toggle("busy", !!this.#work);
    if (count("unrated") === 0) hide(button("rate"));
    else button("rate").hidden = false;
    drawChart(bounds, verdicts);
  }
}

function summary({ least, most }: Bounds, length: number, helped: number, hints: number): string {
  const [moves, percent] = [
    t("{0} move|{0} moves", length),
    (shortest: number) => Math.floor((100 * shortest) / length),
  ];
  if (helped > 0) return t("{0} of these {1} came from the solver.", helped, moves);
  if (least === length && hints === 0) return t("Perfect! You took {0}, and no solution is shorter.", moves);
  if (least === most)
    return t("You took {0} and the shortest is {1}: {2}% efficient.", moves, least, percent(least));
  return t(
    "You took {0} and the shortest is from {1} to {2}: {3}% to {4}% efficient.",
    moves,
    least,
    most,
    percent(least),
    percent(most),
  );
}

/** The moves left after each move, as a band where they are not proved. */
function drawChart(bounds: Bounds[], verdicts: Verdict[]): void {
  const top = bounds.reduce((top, { most }) => Math.max(top, most), 1);
  const point = (left: number, index: number) =>
    `${(300 * index) / verdicts.length},${80 - (80 * left) / top}`;
  const [floor, ceiling] = [
    bounds.map(({ least }, index) => point(least, index)),
    bounds.map(({ most }, index) => point(most, index)),
  ];
  const draw = (id: string, path: string) => document.getElementById(id)?.setAttribute("d", path);
  draw("chart-area", `M${ceiling.concat(floor.reverse()).join("L")}Z`);
  for (const wanted of ["best", "wasted", "unrated"]) {
    draw(
      `chart-${wanted}`,
      verdicts
        .map((verdict, index) => (verdict === wanted ? `M${ceiling[index]}L${ceiling[index + 1]}` : ""))
        .join(""),
    );
  }
}
