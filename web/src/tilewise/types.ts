// Results have the fields of the command line's --json, in which null means that a field does not apply.

type Cell = number | string | null;

/** Text in any form that the command line takes, a square's cells in one array, or an array of rows. */
export type Board = string | ArrayLike<Cell> | readonly ArrayLike<Cell>[];

/** Tiles in order with the blank last or first, or along a clockwise spiral. */
export type GoalName = "last" | "first" | "snail";

/** How people solve: `rows` in turn, or the `fringe`, a row and a column at a time. */
export type Method = "rows" | "fringe";

/** `stm` counts every tile moved; `mtm` counts a run in one direction once. */
export type Metric = "stm" | "mtm";

/** U, D, L and R for the way the `blank` or the `tile` goes, or the `labels` of the tiles moved. */
export type Notation = "blank" | "tile" | "labels";

/** For blocks, or several blanks, one move is one piece's `step`, its straight `slide`, or any path of the `piece`. */
export type PieceMetric = "step" | "slide" | "piece";

/** Under all but `tiles`, cells with one label that share an edge are one piece. */
export type Rules = "tiles" | "blocks" | "klotski" | "rush-hour";

/** A move of one piece. */
export interface Slide {
  /** Its label. */
  piece: string;
  /** Its first cell in reading order before the move, from 1. */
  row: number;
  column: number;
  /** U, D, L and R for the way that it goes, a letter a cell. */
  path: string;
}

export type Difficulty = "easy" | "medium" | "hard" | "expert";

export interface Cancellable {
  /** Ends the call, which then fails with the signal's reason. */
  signal?: AbortSignal;
}

export interface ReadOptions extends Cancellable {
  /** `last` (the default), `first`, `snail`, `gap`, or a board in which `?` stands for any tile. */
  goal?: Board;
  /** Columns and rows, as in `"4x3"`, for a flat list that is not square. */
  size?: string;
  /** The label that stands for the blank, where that is ambiguous. */
  blank?: string;
  /** Whether to accept, with a named goal, numbers that are not each of 1 to the last once. */
  anyLabels?: boolean;
  /** Moves to make first; the puzzle is then the board after them. */
  after?: string;
}

export interface CheckOptions extends ReadOptions {
  /** By default `stm`. */
  metric?: Metric;
  /** By default `blank`. */
  notation?: Notation;
}

export interface Limits {
  /** The deadline, in milliseconds from the start of the search. By default 30 s up to 16 cells, 3 s above. */
  timeMs?: number;
  /** A limit on the boards generated, in place of the default deadline. */
  nodes?: number;
  /** A cap in bytes; by default 256 MiB. */
  memory?: number;
  /** Whether to go on until the length is proved, with no deadline unless one is given. */
  optimal?: boolean;
}

export interface SearchOptions extends CheckOptions, Limits {}

export interface ReviewOptions extends SearchOptions {
  /** Also cuts the moves into the stages of this method. */
  method?: Method;
}

export interface SolveOptions extends SearchOptions {
  /** Solves in named stages, as people do. */
  method?: Method;
  /** As `optimal`, for every shortest solution. */
  all?: boolean;
  /** The most solutions that `all` lists; by default 10,000. */
  maxSolutions?: number;
  /** Hears of each shorter solution and each higher bound. */
  onProgress?: (progress: Progress) => void;
}

export interface ConvertOptions extends ReadOptions {
  /** The notation of the moves given; by default `blank`. */
  notation?: Notation;
  /** The notation to write; by default the same. */
  to?: Notation;
  /** Whether to write runs with counts, as in `R2U`. */
  compact?: boolean;
}

/** With none of `distance`, `difficulty` and `unsolvable`, every solvable board is as likely as any other. */
export interface ScrambleOptions extends Limits, Cancellable {
  /** Columns and rows, as in `"4x4"`. A goal that is a board needs none. */
  size?: string;
  goal?: Board;
  /** A board with the pieces and the walls that the level should have. */
  board?: Board;
  metric?: Metric;
  /** A whole number that gives the same board everywhere, in every release. By default a random one. */
  seed?: number;
  /** The length of the shortest solution, or the least and the most that it may be. */
  distance?: number | readonly [least: number, most: number];
  difficulty?: Difficulty;
  unsolvable?: boolean;
  /** Whether it should be at the greatest distance. */
  hardest?: boolean;
  /** How many stages of the method to leave solved. */
  keep?: number;
  /** By default `rows`. */
  method?: Method;
  /** For the command line's batches; one board is always distinct. */
  distinct?: boolean;
}

/** All that a running search knows. */
export interface Progress {
  /** The best solution so far. */
  moves: string | null;
  length: number | null;
  /** No solution is shorter. */
  lower_bound: number;
}

interface Answer {
  id: string;
  /** Only `optimal` is proved shortest. */
  status: "optimal" | "solved" | "unsolvable";
  metric: Metric;
  notation: Notation;
  /** The length of the best solution found, in the metric. */
  length: number | null;
  /** No solution is shorter. It equals `length` exactly when the status is `optimal`. */
  lower_bound: number | null;
  /** Why the puzzle is unsolvable. */
  reason: string | null;
}

interface Boards {
  width: number;
  height: number;
  /** The start in canonical text, such as `1 2 3/4 0 5`. */
  start: string;
  /** The goal in canonical text. */
  goal: string;
}

export interface Solution extends Answer, Boards {
  /** A letter or label for every tile moved, in either metric. */
  moves: string | null;
  /** With `all`: the shortest solutions. */
  solutions: string[] | null;
  /** With `all`: whether `solutions` is all of them. */
  complete: boolean | null;
  /** The boards generated. */
  nodes: number;
  seconds: number;
  /** The version of this format. */
  version: number;
  /** With a method: the parts of `moves`. */
  stages?: Stage[];
}

export interface Stage {
  /** What it puts in place, such as `row 1`. */
  name: string;
  moves: string;
  length: number;
  /** Whether that is proved shortest, of the ways that leave the earlier stages alone. */
  shortest: boolean;
}

export interface ReviewedStage extends Omit<Stage, "shortest"> {
  /** Whether the player's moves finish it. */
  done: boolean;
  /** The best moves found for it, from where the player began it. */
  best: string;
  best_length: number;
  /** Whether those are proved shortest. */
  proved: boolean;
}

export interface Hint extends Answer {
  /** The next move; null on a solved or unsolvable board. */
  move: string | null;
  /** The labels of the tiles that it moves. */
  tiles: string[] | null;
}

/** What an answer has for blocks, or for several blanks, in place of the fields of tiles. */
type OfPieces<Record> = Omit<Record, "status" | "metric" | "notation"> & {
  /** It is `stopped` if a limit came before any solution. */
  status: Answer["status"] | "stopped";
  metric: PieceMetric;
  notation: "pieces";
};

/** Its `moves` read `G:DD B:L`. */
export type PieceSolution = OfPieces<Solution> & { rules: Rules; slides: Slide[] | null };

export type PieceHint = OfPieces<Hint> & { slide?: Slide };

interface PieceOptions {
  /** By default `tiles`. */
  rules?: Rules;
  /** The number of empty cells, for tiles that have several. */
  blanks?: number;
  /** By default `step` for tiles, `slide` in Rush Hour, and else `piece`. */
  metric?: PieceMetric | "stm";
}

/** Options that name the rules, or the number of blanks. */
export type ForPieces<Options> = Omit<Options, "metric"> &
  PieceOptions &
  ({ rules: Rules } | { blanks: number });

export interface Check {
  id: string;
  /** Whether the moves lead to the goal. */
  solves: boolean;
  length: number | null;
  /** The first impossible move, counting single tiles from 1. */
  failed_at: number | null;
  /** Why they do not. */
  reason: string | null;
  /** If they do not: the board before the impossible move, or after the last. */
  board: string | null;
}

/** The lists are null if the puzzle is unsolvable. */
export interface Review extends Check {
  /** The length of the shortest solution, if that is proved. */
  shortest: number | null;
  /** How many moves longer than that this solution is. */
  excess: number | null;
  /** The fewest moves left before the first move and after each; null where not proved. */
  distances: (number | null)[] | null;
  lower_bounds: number[] | null;
  upper_bounds: number[] | null;
  /** Each move of the metric. */
  played: string[] | null;
  /** Whether each brought the goal nearer, left it as far, or took it further. */
  verdicts: ("best" | "idle" | "lost" | "unknown")[] | null;
  /** For each idle or lost move, a best one. */
  better: (string | null)[] | null;
  /** The ground gained for each move made, from 0 to 1, if that is proved. */
  efficiency: number | null;
  efficiency_bounds: [least: number, most: number] | null;
  /** With a method. */
  stages?: ReviewedStage[];
}

export interface Scramble {
  id: string;
  /** The board in canonical text. */
  start: string;
  goal: string;
  metric: Metric;
  /** The length of the shortest solution, if a distance or a difficulty was asked for. */
  distance: number | null;
  seed: number;
}

export interface Puzzle extends Boards {
  /** The labels of the start, row by row, with null for the blank. */
  cells: (string | null)[];
  /** The same for the goal, with true where anything will do. */
  goal_cells: (string | null | true)[];
  /** The indices of the cells that are walls. Both lists have "=" there. */
  walls: number[];
  /** For blocks, or several blanks. */
  rules?: Rules;
  /** With `rules`: the indices of each piece's cells. */
  pieces?: number[][];
  /** Null if the puzzle has a solution; for pieces, if only a search can tell. */
  unsolvable: Unsolvable | null;
  /** What else the text held: a title, or more puzzles. */
  notice: string | null;
}

export interface Unsolvable {
  reason: string;
  /** Two indices of `cells` whose tiles, if swapped, make the puzzle solvable. */
  mend: [number, number] | null;
  /** The start after that swap. */
  mended: string | null;
  /** The named goals that the start can reach as it is. */
  reachable_goals: GoalName[];
}

/** Every method throws a `TilewiseError` for bad input. */
export type Solver = PieceSolver & TileSolver;

/** The methods of {@link TileSolver}, for blocks and for several blanks. */
interface PieceSolver {
  solve: (board: Board, options: ForPieces<SolveOptions>) => PieceSolution;
  hint: (board: Board, options: ForPieces<SearchOptions>) => PieceHint;
  check: (board: Board, moves: string, options: ForPieces<CheckOptions>) => Check;
  review: (board: Board, moves: string, options: ForPieces<SearchOptions>) => Review;
  scramble: (
    options: ForPieces<ScrambleOptions>,
  ) => Omit<Scramble, "metric"> & { metric: PieceMetric; rules: Rules };
  read: (board: Board, options: ForPieces<ReadOptions>) => Puzzle;
  convert: (board: Board, moves: string, options: ForPieces<ConvertOptions>) => string;
}

interface TileSolver {
  /** The shortest solution if it can be proved by the deadline, else the best found and a lower bound. */
  solve: (board: Board, options?: SolveOptions) => Solution;
  /** The next move. The solver keeps its solution, and searches again only when the player leaves it. */
  hint: (board: Board, options?: SearchOptions) => Hint;
  /** Whether `moves` solve the puzzle, and if not, why. */
  check: (board: Board, moves: string, options?: CheckOptions) => Check;
  /** As `check`, and rates each move. The limits hold for the review as a whole. */
  review: (board: Board, moves: string, options?: ReviewOptions) => Review;
  /** A board made to order. The default deadline is 60 s. */
  scramble: (options: ScrambleOptions) => Scramble;
  /** The puzzle as understood, without a search. The text may also be that of a file of puzzles. */
  read: (board: Board, options?: ReadOptions) => Puzzle;
  /** The same moves in another notation. */
  convert: (board: Board, moves: string, options: ConvertOptions) => string;
}

type Promised<Method> = Method extends (...given: infer Given) => infer Result
  ? (...given: Given) => Promise<Result>
  : never;

/** A {@link Solver} in a worker: the same methods, which return promises. */
export type WorkerSolver = {
  [Name in keyof Solver]: Promised<PieceSolver[Name]> & Promised<TileSolver[Name]>;
} & {
  /** Fails the calls under way and frees the worker. A later call starts another. */
  close: () => void;
};
