import type { Puzzle, SolveOptions, Solver } from "../tilewise/index.js";
import type { Link } from "./link.js";
import { boardText, shared, split, write } from "./notation.js";
import { Position, type Step, WALL } from "./position.js";
import type { State } from "./state.js";

const [BEGINS_TURN, BY_SOLVER] = [1, 2];

/** The solver's types keep tiles and pieces apart. The page treats them alike, and passes these as a tile's. */
export function optionsOf({ goal, rules, blanks }: Omit<Link, "board" | "metric">): SolveOptions {
  return { goal, anyLabels: true, ...{ rules, blanks } };
}

/** The steps of a state, played on its puzzle. */
export class Game {
  readonly position: Position;
  isSolved = false;
  /** Gets the steps from the old board to the new, and whether the player made them. */
  onMove: (path: Step[], isOwn: boolean) => void = () => {};

  constructor(
    readonly state: State,
    readonly puzzle: Puzzle,
    private readonly reader: Solver,
  ) {
    this.position = new Position(puzzle);
    for (const step of this.steps) {
      if (!this.position.isPossible(step)) throw new Error("the stored moves do not fit the puzzle");
      this.position.apply(step);
    }
    this.#judge();
  }

  get steps(): Step[] {
    return this.state.steps.slice(0, this.state.made);
  }

  /** Whether the step with this index came from a solution. */
  isSolvers(index: number): boolean {
    return (this.state.flags[index]! & BY_SOLVER) !== 0;
  }

  moves(steps: readonly Step[]): Step[][] {
    return split(this.position, steps, this.state.link.metric);
  }

  /** The board after `steps` from the start, for the solver. Blocks with one label may have come to touch, so they go as moves. */
  question(steps: readonly Step[] = this.steps): [board: string, options: SolveOptions] {
    const [start, { link }] = [new Position(this.puzzle), this.state];
    const options = { ...optionsOf(link), goal: this.puzzle.goal, metric: link.metric } as SolveOptions;
    if (this.puzzle.rules) return [this.puzzle.start, { ...options, after: write(start, steps) }];
    for (const step of steps) start.apply(step);
    return [boardText(start.cells, this.puzzle.width, (cell) => start.owners[cell] === WALL), options];
  }

  /** One undo takes back a turn, with all that `goesOn` from it. */
  play(steps: readonly Step[], { goesOn = false, bySolver = false } = {}): void {
    const { state } = this;
    if (steps.length === 0) return;
    const isRedone = shared(steps, state.steps.slice(state.made, state.made + steps.length)) === steps.length;
    if (!isRedone) state.steps.length = state.flags.length = state.made;
    steps.forEach((step, index) => {
      state.steps[state.made + index] = step;
      state.flags[state.made + index] =
        (index === 0 && !goesOn ? BEGINS_TURN : 0) | (bySolver ? BY_SOLVER : 0);
    });
    this.seek(state.made + steps.length, true);
  }

  undo(): void {
    const { flags, made } = this.state;
    this.seek(
      Math.max(
        0,
        flags.findLastIndex((flag, index) => index < made && flag & BEGINS_TURN),
      ),
    );
  }

  redo(): void {
    const { flags, made } = this.state;
    const next = flags.findIndex((flag, index) => index > made && flag & BEGINS_TURN);
    this.seek(next < 0 ? flags.length : next);
  }

  /** Goes to where so many of the steps are made. */
  seek(made: number, isOwn = false): void {
    const { state } = this;
    const path =
      made < state.made
        ? this.position.reversed(state.steps.slice(made, state.made))
        : state.steps.slice(state.made, made);
    if (path.length > 0) this.#travel(path, made, isOwn);
  }

  /** Makes `steps` the game's. Those that are new are the solver's. */
  follow(steps: readonly Step[]): void {
    const { state } = this;
    const kept = shared(steps, state.steps);
    if (kept === steps.length) return this.seek(kept);
    const from = Math.min(kept, state.made);
    const path = this.position.reversed(state.steps.slice(from, state.made)).concat(steps.slice(from));
    const flags = this.moves(steps.slice(kept)).flatMap((move) =>
      move.map((_, index) => BY_SOLVER | (index ? 0 : BEGINS_TURN)),
    );
    Object.assign(state, { steps: [...steps], flags: state.flags.slice(0, kept).concat(flags) });
    this.#travel(path, steps.length, false);
  }

  #travel(path: Step[], made: number, isOwn: boolean): void {
    for (const step of path) this.position.apply(step);
    this.state.made = made;
    this.#judge();
    this.onMove(path, isOwn);
  }

  #judge(): void {
    const { goal_cells: goal, rules } = this.puzzle;
    const { cells } = this.position;
    // A block's goal may name a shape, which only the solver can match.
    const fits = (wanted: string | null | true, cell: number) =>
      wanted === true || (rules ? (wanted === null) === (cells[cell] === null) : wanted === cells[cell]);
    const isConfirmed = () => {
      const [board, options] = this.question();
      return this.reader.check(board, "", options).solves;
    };
    this.isSolved = goal.every(fits) && (!rules || isConfirmed());
  }
}
