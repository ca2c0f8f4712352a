// New puzzles of each kind.
import type { Difficulty, ScrambleOptions, Solver, WorkerSolver } from "../tilewise/index.js";
import type { Link } from "./link.js";

export type Kind = "tiles" | "walls" | "blanks" | "klotski" | "rush-hour" | "blocks";

export interface Order {
  kind: Kind;
  width: number;
  height: number;
  goal: string;
  metric: Link["metric"];
  difficulty: Difficulty | undefined;
  /** The puzzle on screen, if it is of this kind and size, and so gives the walls or the pieces. */
  like: Link | undefined;
}

const PATIENCE_MS = 6000;
/** The slides that a level of Rush Hour should take. */
const JAMS = { easy: 4, medium: 9, hard: 15, expert: 22 };

const below = (end: number) => Math.floor(Math.random() * end);

/** A board with a few walls that touch neither each other nor the edge, and so leave room to pass. */
function walled(width: number, height: number): string[][] {
  const rows = Array.from({ length: height }, () => Array<string>(width).fill(""));
  for (let tries = width > 2 && height > 2 ? Math.ceil((width * height) / 12) : 0; tries > 0; tries--) {
    const [row, column] = [1 + below(height - 2), 1 + below(width - 2)];
    if (!rows.slice(row - 1, row + 2).some((cells) => cells.slice(column - 1, column + 2).includes("=")))
      rows[row]![column] = "=";
  }
  let tile = 0;
  return rows.map((cells) => cells.map((cell) => cell || (tile++ ? `${tile - 1}` : ".")));
}

/** Cars at random, with the red one at the exit. */
function traffic(): string {
  const cells = [..."................AA.................."];
  for (let [tries, car] = [0, 0]; tries < 200 && car < 11; tries++) {
    const [length, isUpright] = [below(4) ? 2 : 3, below(2) === 0];
    const [lane, first] = [below(6), below(7 - length)];
    const own = Array.from({ length }, (_, part) =>
      isUpright ? 6 * (first + part) + lane : 6 * lane + first + part,
    );
    if ((!isUpright && lane === 2) || own.some((cell) => cells[cell] !== ".")) continue;
    for (const cell of own) cells[cell] = "BCDEFGHIJKL"[car]!;
    car++;
  }
  return cells.join("");
}

/** Most sets of cars are easy at their hardest, so many are tried. */
async function jam(
  worker: WorkerSolver,
  { difficulty }: Order,
  signal: AbortSignal,
): Promise<[string, boolean]> {
  const [wanted, end] = [JAMS[difficulty ?? "medium"], performance.now() + PATIENCE_MS];
  let best = { start: "", distance: 0 };
  while (best.distance < wanted && (!best.start || performance.now() < end)) {
    const { start, distance } = await worker.scramble({
      rules: "rush-hour",
      board: traffic(),
      hardest: true,
      signal,
    });
    if (distance! > best.distance) best = { start, distance: distance! };
  }
  if (best.distance < wanted) return [best.start, false];
  const distance = [wanted, Math.min(best.distance, wanted + 4)] as const;
  return [(await worker.scramble({ rules: "rush-hour", board: best.start, distance, signal })).start, true];
}

/** A puzzle, and whether it has the difficulty that was ordered. */
export async function makeLevel(
  reader: Solver,
  worker: WorkerSolver,
  order: Order,
  signal: AbortSignal,
): Promise<[Link, boolean]> {
  const { kind, width, height, metric, difficulty, like } = order;
  const rules = kind === "tiles" || kind === "walls" ? undefined : kind === "blanks" ? "tiles" : kind;
  const link = {
    goal: order.goal,
    metric,
    anyLabels: false,
    rules,
    blanks: kind === "blanks" ? (like?.blanks ?? 2) : undefined,
  } satisfies Partial<Link>;
  if (kind === "rush-hour") {
    const [board, isAsOrdered] = await jam(worker, order, signal);
    return [{ ...link, board, goal: "last" }, isAsOrdered];
  }
  const options = { ...link, anyLabels: true, signal } as ScrambleOptions;
  if (kind === "walls")
    options.goal = reader.read(like?.board ?? walled(width, height), {
      goal: link.goal,
      anyLabels: true,
    }).goal;
  else if (like && rules) options.board = like.board;
  else if (kind !== "klotski") options.size = `${width}x${height}`;
  const ordered = await worker
    .scramble({ ...options, difficulty, timeMs: PATIENCE_MS })
    .catch(() => undefined);
  return [{ ...link, board: (ordered ?? (await worker.scramble(options))).start }, ordered !== undefined];
}
