// How a tile looks, on the board and in the small picture of the goal.
import type { Puzzle } from "../tilewise/index.js";
import { make, setVariables } from "./dom.js";

/** Coral, amber, mint, sky, violet and pink. */
const HUES = [22, 75, 165, 240, 295, 345];

/** A tall board spreads its rows over the same range. */
function hueOf(row: number, height: number): number {
  return height <= HUES.length ? HUES[row]! : 22 + (row * 323) / (height - 1);
}

export class TilePainter {
  readonly #puzzle: Puzzle;
  /** The first cell of the goal that wants each label. */
  readonly #homes = new Map<string, number>();

  constructor(puzzle: Puzzle) {
    this.#puzzle = puzzle;
    puzzle.goal_cells.forEach((label, cell) => {
      if (typeof label === "string" && !this.#homes.has(label)) this.#homes.set(label, cell);
    });
  }

  /** Fills `grid` with an empty element for each cell. */
  layOut<Tag extends "button" | "span">(grid: HTMLElement, tag: Tag): HTMLElementTagNameMap[Tag][] {
    const { width, height, cells } = this.#puzzle;
    const longest = Math.max(...cells.map((label) => [...(label ?? "")].length));
    setVariables(grid, { columns: width, rows: height, letters: Math.min(Math.max(longest, 2), 8) });
    const tiles = cells.map(() => Object.assign(make(tag), { className: "tile" }));
    grid.replaceChildren(...tiles);
    return tiles;
  }

  /** A tile takes its colour from the row where it belongs, and its piece of the picture from that cell. */
  paint(tile: HTMLElement, label: string | null, cell: number): void {
    const { width, height, goal_cells: goal } = this.#puzzle;
    if (this.#puzzle.walls.includes(cell)) return tile.classList.add("blank", "wall");
    const isHome = label !== null && goal[cell] === label;
    const home = isHome ? cell : label === null ? undefined : this.#homes.get(label);
    const [column, row] = [(home ?? 0) % width, Math.floor((home ?? 0) / width)];
    setVariables(tile, { column, row, hue: hueOf(row, height) });
    tile.classList.toggle("blank", label === null);
    tile.classList.toggle("home", isHome);
    tile.classList.toggle("homeless", label !== null && home === undefined);
    tile.replaceChildren(make("span", { textContent: label ?? "" }));
  }

  paintGoal(grid: HTMLElement): void {
    this.layOut(grid, "span").forEach((tile, cell) => {
      const wanted = this.#puzzle.goal_cells[cell] ?? null;
      this.paint(tile, wanted === true ? "?" : wanted, cell);
    });
    grid.classList.toggle("dense", Math.max(this.#puzzle.width, this.#puzzle.height) > 5);
    grid.setAttribute("aria-label", `The goal: ${this.#puzzle.goal.replaceAll("/", "; ")}`);
  }
}
