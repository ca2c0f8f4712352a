import type { Metric, Puzzle } from "../tilewise/index.js";
import { reversed, split } from "./moves.js";

/** A solvable or unsolvable puzzle, and the moves made on it. */
export class Game {
  /** For each cell, the cell of the start that its tile came from. */
  readonly tiles: number[];
  blank: number;
  moves = "";
  /** The lengths of `moves` that undo goes back to. */
  #marks: number[] = [];
  #undone: string[] = [];

  /** `onMove` gets the moves from the old board to the new. */
  constructor(
    readonly puzzle: Puzzle,
    readonly metric: Metric,
    private readonly onMove: (path: string) => void = () => {},
  ) {
    this.tiles = puzzle.cells.map((_, cell) => cell);
    this.blank = puzzle.cells.indexOf(null);
  }

  get isSolved(): boolean {
    return this.puzzle.goal_cells.every((wanted, cell) => wanted === true || wanted === this.label(cell));
  }

  get canRedo(): boolean {
    return this.#undone.length > 0;
  }

  /** The board as text for the solver. */
  get text(): string {
    return this.textOf(this.tiles);
  }

  label(cell: number): string | null {
    return this.puzzle.cells[this.tiles[cell]!] ?? null;
  }

  isWall(cell: number): boolean {
    return this.puzzle.walls.includes(cell);
  }

  textWithSwap(first: number, second: number): string {
    const source = (cell: number) => (cell === first ? second : cell === second ? first : cell);
    return this.textOf(this.tiles.map((_, cell) => this.tiles[source(cell)]!));
  }

  /** The straight slide that takes the blank to `cell`; empty if there is none. */
  slideTo(cell: number): string {
    const { width } = this.puzzle;
    const across = (cell % width) - (this.blank % width);
    const down = Math.floor(cell / width) - Math.floor(this.blank / width);
    if (across !== 0 && down !== 0) return "";
    const stride = Math.sign(across) + Math.sign(down) * width;
    for (let passed = cell; passed !== this.blank; passed -= stride) if (this.isWall(passed)) return "";
    return (across > 0 ? "R" : across < 0 ? "L" : down > 0 ? "D" : "U").repeat(Math.abs(across + down));
  }

  /** Where a straight slide takes the blank, unless that is off the board or past a wall. */
  endOf(slide: string): number | undefined {
    const { width } = this.puzzle;
    const stride = { U: -width, D: width, L: -1, R: 1 }[slide.charAt(0)] ?? 0;
    const cell = this.blank + stride * slide.length;
    return slide && cell in this.tiles && this.slideTo(cell) === slide ? cell : undefined;
  }

  /** Makes a straight slide, if it is possible. One undo takes it back. */
  play(slide: string): void {
    if (this.endOf(slide) === undefined) return;
    if (this.#undone.pop() !== slide) this.#undone = [];
    this.#marks.push(this.moves.length);
    this.#travel(slide, this.moves + slide);
  }

  undo(): void {
    const mark = this.#marks.pop();
    if (mark === undefined) return;
    const slide = this.moves.slice(mark);
    this.#undone.push(slide);
    this.#travel(reversed(slide), this.moves.slice(0, mark));
  }

  redo(): void {
    this.play(this.#undone.at(-1) ?? "");
  }

  /** Makes `moves`, which must be possible from the start, the moves of this game. */
  goTo(moves: string): void {
    let shared = 0;
    while (shared < moves.length && moves[shared] === this.moves[shared]) shared++;
    this.#undone = [];
    this.#marks = this.#marks.filter((mark) => mark < shared);
    let mark = shared;
    for (const slide of split(moves.slice(shared), this.metric)) {
      this.#marks.push(mark);
      mark += slide.length;
    }
    this.#travel(reversed(this.moves.slice(shared)) + moves.slice(shared), moves);
  }

  #travel(path: string, moves: string): void {
    for (const move of path) {
      const next = this.endOf(move)!;
      [this.tiles[this.blank], this.tiles[next]] = [this.tiles[next]!, this.tiles[this.blank]!];
      this.blank = next;
    }
    this.moves = moves;
    this.onMove(path);
  }

  /** Quotes keep a tile such as `0` or `?` from being read as anything else. */
  private textOf(tiles: number[]): string {
    const { width, height } = this.puzzle;
    const cells = tiles.map((tile, cell) => {
      const label = this.puzzle.cells[tile] ?? null;
      const separator = cell === 0 ? "" : cell % width === 0 ? "/" : " ";
      return separator + (label === null ? "." : this.isWall(tile) ? "=" : JSON.stringify(label));
    });
    return (width === 1 || height === 1 ? `${width}x${height}: ` : "") + cells.join("");
  }
}
