// Calls as the module reads them. crates/tilewise-wasm/src/call.rs is the other side.
import { TilewiseError } from "./error.js";
import type { Board, Cancellable, Progress, Solver } from "./types.js";

export interface Request extends Cancellable {
  json: string;
  onProgress?: (progress: Progress) => unknown;
}

/** The package's methods, each of which hands its request to `perform`. */
export function methods(perform: (request: () => Request) => unknown): Record<keyof Solver, unknown> {
  const ofBoard = (method: keyof Solver) => (board: Board, options?: object) =>
    perform(() => encode(method, options, { board: boardText(board) }));
  const ofMoves = (method: keyof Solver) => (board: Board, moves: string, options?: object) =>
    perform(() => encode(method, options, { board: boardText(board), moves: movesText(moves) }));
  return {
    read: ofBoard("read"),
    solve: ofBoard("solve"),
    hint: ofBoard("hint"),
    check: ofMoves("check"),
    review: ofMoves("review"),
    convert: ofMoves("convert"),
    scramble: (options?: object) =>
      perform(() => encode("scramble", { seed: randomSeed(), ...defined(options) })),
  };
}

function encode(method: keyof Solver, given: object | undefined, texts?: object): Request {
  const { onProgress, signal, goal, board, ...rest } = defined(given) as Partial<Request> & {
    goal?: Board;
    board?: Board;
  };
  const text = (given?: Board) => (given === undefined ? undefined : boardText(given));
  const options = { ...rest, goal: text(goal), board: text(board) };
  const json = JSON.stringify({ method, ...texts, options, watched: onProgress !== undefined }, finite);
  return { json, onProgress, signal };
}

function defined(options: unknown = {}): object {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TilewiseError({ message: "the options are an object, such as { goal: 'first' }" });
  }
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value != null));
}

function boardText(board: Board): string {
  if (typeof board === "string") return board;
  if (!Array.isArray(board) && !ArrayBuffer.isView(board)) {
    throw new TilewiseError({ message: "a board is a string, an array of cells or an array of rows" });
  }
  return listText(board);
}

/** A cell reads as it would if typed, unless it needs quotes to stay one label. */
function listText(list: unknown): string {
  if (Array.isArray(list) || ArrayBuffer.isView(list))
    return `[${Array.from(list as unknown[], listText).join(",")}]`;
  if (list === null) return ".";
  if (typeof list !== "string" && !Number.isInteger(list)) {
    throw new TilewiseError({ message: "a cell is a whole number, a string, or null for the blank" });
  }
  const text = `${list as string | number}`;
  return /^([\w-]+|[.?*=])$/.test(text) ? text : JSON.stringify(text);
}

function movesText(moves: unknown): string {
  if (typeof moves !== "string")
    throw new TilewiseError({ message: "the moves are a string, such as 'RDL'" });
  return moves;
}

/** JSON would turn these into null, which reads as an option left out. */
function finite(name: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new TilewiseError({ message: `${name} cannot be ${value}` });
  }
  return value;
}

function randomSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
