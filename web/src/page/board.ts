import { box, prefersStillness } from "./dom.js";
import type { Game } from "./game.js";
import { TilePainter } from "./tiles.js";

const SLIDE = { duration: 130, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const SHUFFLE = { duration: 380, easing: "cubic-bezier(0.4, 0, 0.2, 1)" };

/**
 * The board on screen. Its buttons never move, so that they keep the reading order and the focus: a tile is
 * drawn in its new cell, and slides in from its old one.
 */
export class BoardView {
  readonly element = box("board");
  #cells: HTMLButtonElement[] = [];
  #game!: Game;
  #painter!: TilePainter;
  #shown: number[] = [];

  /** Shows a new game. The tiles of a board of the same size fly to their new places. */
  open(game: Game): void {
    const old = this.#game as Game | undefined;
    const isSameSize = old?.puzzle.width === game.puzzle.width && old.puzzle.height === game.puzzle.height;
    const focused = this.cellOf(document.activeElement);
    this.#game = game;
    this.#painter = new TilePainter(game.puzzle);
    this.#painter.paintGoal(box("goal-picture"));
    this.#cells = this.#painter.layOut(this.element, "button");
    this.#shown = [...game.tiles];
    const oldCells = new Map(isSameSize ? old.tiles.map((_, cell) => [old.label(cell), cell]) : []);
    this.#cells.forEach((tile, cell) => {
      tile.tabIndex = -1;
      const isStill = isSameSize && old.label(cell) === game.label(cell);
      this.#draw(cell, isStill ? cell : oldCells.get(game.label(cell)), SHUFFLE);
    });
    if (focused !== undefined) (isSameSize ? this.#cells[focused]! : this.element).focus();
  }

  /** Catches up with the moves of the game. */
  update(): void {
    const { tiles } = this.#game;
    const changed = [...tiles.keys()].filter((cell) => tiles[cell] !== this.#shown[cell]);
    const oldCells = new Map(changed.map((cell) => [this.#shown[cell], cell]));
    for (const cell of changed) this.#draw(cell, oldCells.get(tiles[cell]), SLIDE);
    this.#shown = [...tiles];
  }

  /** Gives `name` to these cells, and to no others. */
  mark(name: "hinted" | "chosen", cells: readonly number[]): void {
    for (const tile of this.element.querySelectorAll(`.${name}`)) tile.classList.remove(name);
    for (const cell of cells) this.#cells[cell]?.classList.add(name);
  }

  celebrate(): void {
    if (prefersStillness()) return;
    const { width, height } = this.#game.puzzle;
    this.#cells.forEach((tile, cell) => {
      const delay = SLIDE.duration + (((cell % width) + Math.floor(cell / width)) * 400) / (width + height);
      tile.animate({ scale: [1, 0.82, 1] }, { duration: 420, delay, easing: "ease-in-out" });
    });
  }

  focus(cell: number): void {
    this.#cells[cell]?.focus();
  }

  cellOf(target: EventTarget | null): number | undefined {
    const cell = this.#cells.findIndex((tile) => target instanceof Node && tile.contains(target));
    return cell < 0 ? undefined : cell;
  }

  #draw(cell: number, from: number | undefined, timing: KeyframeAnimationOptions): void {
    const { width } = this.#game.puzzle;
    const [tile, label] = [this.#cells[cell]!, this.#game.label(cell)];
    const row = (index: number) => Math.floor(index / width);
    this.#painter.paint(tile, label, cell);
    tile.setAttribute(
      "aria-label",
      `${this.#game.isWall(cell) ? "Wall" : (label ?? "Blank")}, row ${row(cell) + 1}, column ${(cell % width) + 1}`,
    );
    if (
      from === undefined ||
      from === cell ||
      label === null ||
      this.#game.isWall(cell) ||
      prefersStillness()
    )
      return;
    const steps = [(from % width) - (cell % width), row(from) - row(cell)];
    const translate = steps.map((step) => `calc(${step} * (100% + var(--gap)))`).join(" ");
    tile.animate({ translate: [translate, "0 0"] }, timing);
  }
}
