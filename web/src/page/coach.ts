import type { WorkerSolver } from "../tilewise/index.js";
import { describeError } from "./dom.js";
import type { Game } from "./game.js";
import { joined, read } from "./notation.js";
import type { Step } from "./position.js";

/** What is known of the fewest moves from a position, and the move that begins a way of the `most`. */
export interface Bounds {
  least: number;
  most: number;
  first?: Step[];
}

/**
 * What is known of the way from the board on screen to the goal. A move updates that at once, from what was
 * known before; a search in the worker then narrows it.
 */
export class Coach {
  /** The shortest solution known. */
  route: Step[] | undefined;
  /** No solution is shorter. */
  least = 0;
  /** Why a search has found that there is no solution; or what went wrong with the last one. */
  impossible: string | undefined;
  failure: string | undefined;
  /** Settles when the latest search has ended. */
  done: Promise<void> = Promise.resolve();
  #search: AbortController | undefined;

  /** `known` has the bounds of every position that has been met, by its key. */
  constructor(
    private readonly solver: WorkerSolver,
    private readonly game: Game,
    readonly known: Map<string, Bounds>,
    private readonly onChange: () => void,
  ) {
    this.impossible = game.puzzle.unsolvable?.reason;
    this.moved([]);
  }

  get most(): number | undefined {
    return this.route && this.game.moves(this.route).length;
  }

  get isProved(): boolean {
    return this.least === this.most;
  }

  get isSearching(): boolean {
    return this.#search !== undefined;
  }

  moved(path: readonly Step[]): void {
    this.stop();
    const { isSolved, position } = this.game;
    this.least = isSolved ? 0 : Math.max(1, this.least - this.game.moves(path).length);
    this.route = isSolved ? [] : this.route && joined(position, position.reversed(path), this.route);
    this.learn(undefined, this.known.get(position.key)?.least ?? 0);
  }

  learn(route: Step[] | undefined, least: number): void {
    if (route && this.game.moves(route).length < (this.most ?? Infinity)) this.route = route;
    this.least = Math.max(this.least, least);
    const [{ key }, moves] = [this.game.position, this.route && this.game.moves(this.route)];
    const [found, before] = [{ most: moves?.length ?? Infinity, first: moves?.[0] }, this.known.get(key)];
    this.known.set(key, { ...(before && before.most < found.most ? before : found), least: this.least });
  }

  search(timeMs: number): void {
    this.stop();
    if (!this.isProved && !this.impossible) this.done = this.#run(timeMs);
  }

  stop(): void {
    this.#search?.abort();
    this.#search = this.failure = undefined;
  }

  async #run(timeMs: number): Promise<void> {
    const { signal } = (this.#search = new AbortController());
    const learn = (news: { moves: string | null; lower_bound: number | null; reason?: string | null }) => {
      if (signal.aborted) return;
      this.learn(
        news.moves === null ? undefined : read(this.game.position, news.moves),
        news.lower_bound ?? 0,
      );
      this.impossible = news.reason ?? undefined;
      if (this.isProved || this.impossible) this.stop();
      this.onChange();
    };
    const [board, options] = this.game.question();
    try {
      // A proof of tiles may have no solution to show until it ends, so any solution is asked for first.
      if (!this.route && !this.game.puzzle.rules)
        learn(await this.solver.solve(board, { ...options, signal, timeMs: 0 }));
      learn(await this.solver.solve(board, { ...options, signal, timeMs, onProgress: learn }));
    } catch (error) {
      if (!signal.aborted) this.failure = describeError(error);
    }
    if (signal.aborted) return;
    this.#search = undefined;
    this.onChange();
  }
}
