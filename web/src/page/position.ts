// The rules of sliding, for tiles and blocks alike.
import type { Puzzle } from "../tilewise/index.js";

/** Up, down, left and right are 0 to 3, and `way ^ 1` is the opposite. */
export type Way = number;
/** One piece goes one cell: four times its first cell, and its way. */
export type Step = number;

export const LETTERS = "UDLR";
export const [EMPTY, WALL] = [-1, -2];

export const stepOf = (cell: number, way: Way): Step => 4 * cell + way;
export const cellOf = (step: Step): number => step >> 2;
export const wayOf = (step: Step): Way => step & 3;

export interface Piece {
  label: string;
  /** Of its cells, from the first. */
  offsets: number[];
}

export class Position {
  readonly pieces: Piece[];
  /** The first cell of each piece, and the piece on each cell. */
  readonly anchors: number[];
  readonly owners: number[];

  constructor(readonly puzzle: Puzzle) {
    const { cells, walls, pieces } = puzzle;
    this.owners = cells.map(() => EMPTY);
    for (const wall of walls) this.owners[wall] = WALL;
    const isTile = (cell: number) => cells[cell] !== null && this.owners[cell] !== WALL;
    const shapes = pieces ?? [...cells.keys()].filter(isTile).map((cell) => [cell]);
    this.anchors = shapes.map((shape) => shape[0]!);
    this.pieces = shapes.map((shape) => ({
      label: cells[shape[0]!]!,
      offsets: shape.map((cell) => cell - shape[0]!),
    }));
    this.pieces.forEach((_, piece) => this.#fill(piece, piece));
  }

  /** The label in each cell, with null where it is empty. */
  get cells(): (string | null)[] {
    return this.owners.map((owner) => (owner === WALL ? "=" : (this.pieces[owner]?.label ?? null)));
  }

  /** Equal for positions that no goal tells apart. */
  get key(): string {
    const name = (owner: number, cell: number) =>
      this.anchors[owner] === cell ? this.pieces[owner]!.label : Math.min(owner, 0);
    return this.owners.map(name).join("\n");
  }

  cellsOf(piece: number): number[] {
    return this.pieces[piece]!.offsets.map((offset) => this.anchors[piece]! + offset);
  }

  stride(way: Way): number {
    return [-this.puzzle.width, this.puzzle.width, -1, 1][way]!;
  }

  /** The steps that take a piece one cell on; a tile pushes those before it. There are none if it cannot go. */
  push(piece: number, way: Way): Step[] {
    const { rules = "tiles", width } = this.puzzle;
    const isUpright = this.pieces[piece]!.offsets[1] === width;
    if (rules === "rush-hour" && isUpright !== way < 2) return [];
    const ahead = this.cellsOf(piece).map((cell) => {
      const next = cell + this.stride(way);
      return way < 2 || Math.floor(next / width) === Math.floor(cell / width)
        ? (this.owners[next] ?? WALL)
        : WALL;
    });
    const own = stepOf(this.anchors[piece]!, way);
    if (ahead.every((owner) => owner === EMPTY || owner === piece)) return [own];
    const before = rules === "tiles" && ahead[0] !== WALL ? this.push(ahead[0]!, way) : [];
    return before.length > 0 ? [...before, own] : [];
  }

  /** Makes a step that is possible, and gives the piece. */
  apply(step: Step): number {
    const piece = this.owners[cellOf(step)]!;
    this.#fill(piece, EMPTY);
    this.anchors[piece]! += this.stride(wayOf(step));
    this.#fill(piece, piece);
    return piece;
  }

  isPossible(step: Step): boolean {
    const piece = this.anchors.indexOf(cellOf(step));
    return piece >= 0 && this.push(piece, wayOf(step))[0] === step;
  }

  /** The steps that undo `steps`. */
  reversed(steps: readonly Step[]): Step[] {
    return steps.map((step) => stepOf(cellOf(step) + this.stride(wayOf(step)), wayOf(step) ^ 1)).reverse();
  }

  /** What `look` makes of the position after `steps`. */
  after<Seen>(steps: readonly Step[], look: () => Seen): Seen {
    for (const step of steps) this.apply(step);
    const seen = look();
    for (const step of this.reversed(steps)) this.apply(step);
    return seen;
  }

  #fill(piece: number, owner: number): void {
    for (const cell of this.cellsOf(piece)) this.owners[cell] = owner;
  }
}
