import type { WorkerSolver } from "../tilewise/index.js";
import { describeError, say } from "./dom.js";
import type { Game } from "./game.js";
import { joined, lengthOf, reversed } from "./moves.js";

/**
 * What is known of the way from the board on screen to the goal. A move updates that at once, from what was
 * known before; a search in the worker then narrows it.
 */
export class Coach {
  /** The shortest solution known. */
  route: string | undefined;
  /** No solution is shorter. */
  least = 0;
  /** Settles when the latest search has ended. */
  done: Promise<void> = Promise.resolve();
  #search: AbortController | undefined;

  constructor(
    private readonly solver: WorkerSolver,
    private readonly game: Game,
    private readonly onChange: () => void,
  ) {
    if (game.isSolved) this.route = "";
  }

  get most(): number | undefined {
    return this.route === undefined ? undefined : lengthOf(this.route, this.game.metric);
  }

  get isProved(): boolean {
    return this.least === this.most;
  }

  get isSearching(): boolean {
    return this.#search !== undefined;
  }

  moved(path: string): void {
    this.stop();
    const { isSolved, metric } = this.game;
    this.least = isSolved ? 0 : Math.max(1, this.least - lengthOf(path, metric));
    if (isSolved) this.route = "";
    else if (this.route !== undefined) this.route = joined(reversed(path), this.route);
  }

  learn(route: string | null, least: number | null): void {
    if (route !== null && lengthOf(route, this.game.metric) < (this.most ?? Infinity)) this.route = route;
    this.least = Math.max(this.least, least ?? 0);
  }

  search(timeMs: number): void {
    this.stop();
    if (!this.isProved && !this.game.puzzle.unsolvable) this.done = this.#run(timeMs);
  }

  stop(): void {
    this.#search?.abort();
    this.#search = undefined;
  }

  async #run(timeMs: number): Promise<void> {
    const { signal } = (this.#search = new AbortController());
    const learn = (news: { moves: string | null; lower_bound: number | null }) => {
      if (signal.aborted) return;
      this.learn(news.moves, news.lower_bound);
      if (this.isProved) this.stop();
      this.onChange();
    };
    const { text, puzzle, metric } = this.game;
    const options = { goal: puzzle.goal, metric, signal };
    try {
      // A proof may have no solution to show until it ends, so any solution is asked for first.
      if (this.route === undefined) learn(await this.solver.solve(text, { ...options, timeMs: 0 }));
      learn(await this.solver.solve(text, { ...options, timeMs, onProgress: learn }));
    } catch (error) {
      if (!signal.aborted) say(`The solver failed. ${describeError(error)}`);
    }
    if (signal.aborted) return;
    this.#search = undefined;
    this.onChange();
  }
}
