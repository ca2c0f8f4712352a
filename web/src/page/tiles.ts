// How a piece looks: on the board, in the editor and in the picture of the goal.
import type { Puzzle } from "../tilewise/index.js";
import { make, setVariables } from "./dom.js";

/** Coral, amber, mint, sky, violet and pink. */
const HUES = [22, 75, 165, 240, 295, 345];

/** A tall board spreads its rows over the same range. */
function hueOf(row: number, height: number): number {
  return height <= HUES.length ? HUES[row]! : 22 + (row * 323) / (height - 1);
}

export function sizeGrid(grid: HTMLElement, cells: readonly (string | null | true)[], columns: number): void {
  const longest = Math.max(...cells.map((label) => (typeof label === "string" ? [...label].length : 0)));
  setVariables(grid, { columns, rows: cells.length / columns, letters: Math.min(Math.max(longest, 2), 8) });
}

/** Puts the first cell of what `element` draws on `cell`. */
export function place(element: HTMLElement, cell: number, width: number): void {
  setVariables(element, { x: cell % width, y: Math.floor(cell / width) });
}

/** A piece with these cells. A rectangle is one face; any other shape has overlapping ones, so that it shows no seam. */
export function shape<Tag extends "button" | "span">(
  tag: Tag,
  cells: readonly number[],
  width: number,
  label: string,
): HTMLElementTagNameMap[Tag] {
  const [element, first, last] = [make(tag), cells[0]!, cells.at(-1)!];
  const from = (cell: number) => ({
    left: (cell % width) - (first % width),
    top: Math.floor(cell / width) - Math.floor(first / width),
  });
  const face = (cell: number, across: number, down: number) => {
    const part = make("span", { className: "face" });
    setVariables(part, { ...from(cell), across, down });
    return part;
  };
  const { left, top } = from(last);
  const has = (cell: number, ...more: [number, number][]) =>
    more.every(
      ([right, down]) => (cell % width) + right < width && cells.includes(cell + right + down * width),
    );
  const isRectangle =
    (left + 1) * (top + 1) === cells.length &&
    cells.every((cell) => from(cell).left >= 0 && from(cell).left <= left);
  const faces = isRectangle
    ? [face(first, left + 1, top + 1)]
    : cells.flatMap((cell) =>
        has(cell, [1, 0], [0, 1], [1, 1])
          ? [face(cell, 2, 2)]
          : [face(cell, has(cell, [1, 0]) ? 2 : 1, 1), face(cell, 1, has(cell, [0, 1]) ? 2 : 1)],
      );
  faces[0]!.append(make("span", { textContent: label }));
  element.className = isRectangle ? "tile" : "tile bent";
  element.append(...faces.reverse());
  place(element, first, width);
  return element;
}

export function wall(cell: number, width: number): HTMLElement {
  return Object.assign(shape("span", [cell], width, ""), { className: "tile wall" });
}

export class TilePainter {
  /** The first cell of the goal that wants each label. */
  readonly #homes = new Map<string, number>();

  constructor(private readonly puzzle: Puzzle) {
    puzzle.goal_cells.forEach((label, cell) => {
      if (typeof label === "string" && !this.#homes.has(label)) this.#homes.set(label, cell);
    });
  }

  /**
   * A tile takes its colour from the row where it belongs, and its piece of the picture from that cell. A block that the
   * goal names is red, and the others are coloured by their shape.
   */
  paint(tile: HTMLElement, label: string, cells: readonly number[]): void {
    const { width, height, goal_cells: goal, rules = "tiles" } = this.puzzle;
    const isHome = cells.every((cell) => goal[cell] === label);
    const home = isHome ? cells[0] : this.#homes.get(label);
    const [column, row] = [(home ?? 0) % width, Math.floor((home ?? 0) / width)];
    const byShape =
      home === undefined
        ? HUES[1 + ((cells.length + (cells[1] === cells[0]! + 1 ? 2 : 0) + 3) % 4)]!
        : HUES[0]!;
    setVariables(tile, { column, row, hue: rules === "tiles" ? hueOf(row, height) : byShape });
    tile.classList.toggle("home", rules === "tiles" ? isHome : home !== undefined);
    tile.classList.toggle("homeless", rules === "tiles" && home === undefined);
    tile.classList.toggle("cut", rules === "tiles" && home !== undefined);
  }

  paintGoal(grid: HTMLElement): void {
    const { goal_cells: goal, width, walls } = this.puzzle;
    sizeGrid(grid, goal, width);
    const tiles = goal.flatMap((wanted, cell) => {
      if (walls.includes(cell)) return [wall(cell, width)];
      if (wanted === null) return [];
      const tile = shape("span", [cell], width, wanted === true ? "" : wanted);
      if (wanted === true) tile.classList.add("homeless");
      else this.paint(tile, wanted, [cell]);
      return [tile];
    });
    grid.replaceChildren(...tiles);
  }
}
