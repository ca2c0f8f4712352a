import type { Review, WorkerSolver } from "../tilewise/index.js";
import { box, count, describeError, hide, make, makeButton, setText } from "./dom.js";
import { Game } from "./game.js";
import { split, tileWay } from "./moves.js";

const REVIEW_MS = 6000;
const MOST_LISTED = 12;

/** The panel that holds a finished solve against the shortest. */
export class ReviewPanel {
  readonly #panel = box("review");
  #work: AbortController | undefined;

  /** `revisit` puts the game back to where the moves given had been played. */
  constructor(
    private readonly solver: WorkerSolver,
    private readonly revisit: (moves: string) => void,
  ) {}

  async open({ puzzle, moves, metric }: Game): Promise<void> {
    this.close();
    const { signal } = (this.#work = new AbortController());
    setText(box("review-summary"), "Comparing your moves with the best…");
    box("review-details").hidden = true;
    this.#panel.hidden = false;
    try {
      const options = { goal: puzzle.goal, metric, timeMs: REVIEW_MS, signal };
      this.#show(await this.solver.review(puzzle.start, moves, options), new Game(puzzle, metric), moves);
    } catch (error) {
      if (!signal.aborted) setText(box("review-summary"), describeError(error));
    }
  }

  close(): void {
    this.#work?.abort();
    hide(this.#panel);
  }

  #show(review: Review, replay: Game, moves: string): void {
    const slides = split(moves, replay.metric);
    const slips: HTMLElement[] = [];
    slides.forEach((slide, index) => {
      const better = review.better?.[index];
      if (better) slips.push(this.#slip(replay, index + 1, slide, better));
      replay.play(slide);
    });
    const rest = slips.length - MOST_LISTED;
    if (rest > 0) slips.splice(MOST_LISTED, rest, make("li", { textContent: `and ${rest} more` }));
    box("slips").replaceChildren(...slips);
    setText(box("review-summary"), summary(review, slides.length));
    drawChart(review);
    box("review-details").hidden = false;
  }

  #slip(replay: Game, number: number, played: string, better: string): HTMLElement {
    const name = (slide: string) => `${replay.label(replay.endOf(slide)!)} ${tileWay(slide)}`;
    const { moves } = replay;
    const item = make("li");
    item.append(
      makeButton(`Move ${number}`, () => this.revisit(moves), "quiet"),
      ` You slid ${name(played)}; ${name(better)} was better.`,
    );
    return item;
  }
}

function summary(review: Review, length: number): string {
  const [least, most] = [review.lower_bounds?.[0] ?? 0, review.upper_bounds?.[0] ?? length];
  const percent = (shortest: number) => Math.floor((100 * shortest) / length);
  const yours = `You took ${count(length, "move")}`;
  if (least === length) return `Perfect! ${yours}, and no solution is shorter.`;
  if (least === most) return `${yours} and the shortest is ${least}: ${percent(least)}% efficient.`;
  return `${yours} and the shortest is from ${least} to ${most}: ${percent(least)}% to ${percent(most)}% efficient.`;
}

/** The moves left after each move, as a band where they are not proved. */
function drawChart(review: Review): void {
  const [lower, upper] = [review.lower_bounds ?? [], review.upper_bounds ?? []];
  const top = upper.reduce((top: number, left) => Math.max(top, left ?? 0), 1);
  const point = (left: number | null, index: number) =>
    `${(300 * index) / (upper.length - 1)},${80 - (80 * (left ?? 0)) / top}`;
  const [floor, ceiling] = [lower.map(point), upper.map(point)];
  const slips = ceiling
    .slice(1)
    .map((end, index) => (review.better?.[index] ? `M${ceiling[index]}L${end}` : ""));
  const draw = (id: string, path: string) => document.getElementById(id)?.setAttribute("d", path);
  draw("chart-area", `M0,80L${floor.join("L")}Z`);
  draw("chart-line", `M${ceiling.join("L")}`);
  draw("chart-slips", slips.join(""));
}
