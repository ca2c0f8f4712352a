// Rates the moves of a finished game, from what play has proved and then by search after search.
import type { WorkerSolver } from "../tilewise/index.js";
import type { Bounds } from "./coach.js";
import type { Game } from "./game.js";
import { read } from "./notation.js";
import { Position, type Step } from "./position.js";

export type Verdict = "best" | "wasted" | "unrated";

export class Rating {
  readonly moves: Step[][];
  /** Before the first move, and after each. A position that comes twice has the same object. */
  readonly bounds: Bounds[];
  readonly #position: Position;

  constructor(
    private readonly game: Game,
    known: Map<string, Bounds>,
  ) {
    this.moves = game.moves(game.steps);
    const position = (this.#position = new Position(game.puzzle));
    this.bounds = [[], ...this.moves].map((move) => {
      for (const step of move) position.apply(step);
      const { key } = position;
      if (!known.has(key)) known.set(key, { least: 0, most: Infinity });
      return known.get(key)!;
    });
    this.#spread();
  }

  get verdicts(): Verdict[] {
    return this.moves.map((_, index) => {
      const [before, after] = [this.bounds[index]!, this.bounds[index + 1]!];
      return after.most < before.least ? "best" : after.least >= before.most ? "wasted" : "unrated";
    });
  }

  /** Gives each open position `timeMs`: the start first, and then from the end, where proofs are cheap. */
  async search(
    solver: WorkerSolver,
    timeMs: number,
    signal: AbortSignal,
    onChange: () => void,
  ): Promise<void> {
    for (const index of [0, ...[...this.bounds.keys()].reverse()]) {
      const bounds = this.bounds[index]!;
      if (bounds.least === bounds.most) continue;
      const before = this.moves.slice(0, index).flat();
      const [[board, options], position] = [this.game.question(before), new Position(this.game.puzzle)];
      const found = await solver.solve(board, { ...options, timeMs, signal });
      for (const step of before) position.apply(step);
      bounds.least = Math.max(bounds.least, found.lower_bound ?? 0);
      const route = this.game.moves(read(position, found.moves ?? ""));
      // The solution serves every position that it shares with the game.
      for (const [shared, move] of route.entries()) {
        this.#offer(index + shared, route.length - shared, move);
        if (move.join() !== this.moves[index + shared]?.join()) break;
      }
      this.#spread();
      onChange();
    }
  }

  #offer(index: number, most: number, first: Step[]): void {
    if (most < this.bounds[index]!.most) Object.assign(this.bounds[index]!, { most, first });
  }

  /** Positions that are one move apart differ in distance by at most one. */
  #spread(): void {
    const passOn = (from: number, to: number, move: Step[]) => {
      const { least, most } = this.bounds[from]!;
      this.bounds[to]!.least = Math.max(this.bounds[to]!.least, least - 1);
      this.#offer(to, most + 1, move);
    };
    for (let index = this.moves.length; index-- > 0;) passOn(index + 1, index, this.moves[index]!);
    this.moves.forEach((move, index) => passOn(index, index + 1, this.#position.reversed(move)));
  }
}
