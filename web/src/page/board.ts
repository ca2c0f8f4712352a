import { box, byId, prefersStillness } from "./dom.js";
import { type Position } from "./position.js";
import { TilePainter, place, shape, sizeGrid, wall } from "./tiles.js";
import { t } from "./words.js";

/** The board on screen: a button for each piece, which slides to wherever it is placed. */
export class BoardView {
  readonly element = box("board");
  #pieces: HTMLButtonElement[] = [];
  #position!: Position;
  #painter!: TilePainter;
  #shown: number[] = [];

  constructor() {
    box("goal-button").onclick = () => {
      this.#painter.paintGoal(box("large-goal"));
      byId("goal-dialog", HTMLDialogElement).showModal();
    };
    box("goal-dialog").onclick = () => byId("goal-dialog", HTMLDialogElement).close();
  }

  open(position: Position): void {
    const { puzzle, pieces } = (this.#position = position);
    const hadFocus = this.element.contains(document.activeElement);
    this.#painter = new TilePainter(puzzle);
    this.#painter.paintGoal(box("goal-picture"));
    box("goal-picture").classList.toggle("dense", Math.max(puzzle.width, puzzle.height) > 4);
    box("large-goal").ariaLabel = puzzle.goal.replaceAll("/", "; ");
    sizeGrid(this.element, puzzle.cells, puzzle.width);
    this.#pieces = pieces.map(({ label }, piece) =>
      shape("button", position.cellsOf(piece), puzzle.width, label),
    );
    // With one blank, the arrow keys need no chosen tile.
    for (const piece of this.#pieces) piece.tabIndex = puzzle.rules ? 0 : -1;
    const named =
      puzzle.rules && puzzle.rules !== "tiles"
        ? [...puzzle.goal_cells.keys()].filter((cell) => typeof puzzle.goal_cells[cell] === "string")
        : [];
    const spots = named.map((cell) => Object.assign(wall(cell, puzzle.width), { className: "tile spot" }));
    this.element.replaceChildren(
      ...spots,
      ...puzzle.walls.map((cell) => wall(cell, puzzle.width)),
      ...this.#pieces,
    );
    this.#shown = [];
    this.update();
    if (hadFocus) this.element.focus({ preventScroll: true });
  }

  /** Catches up with the position. */
  update(): void {
    const { anchors, pieces, puzzle } = this.#position;
    anchors.forEach((cell, piece) => {
      if (cell === this.#shown[piece]) return;
      const [tile, { label }] = [this.#pieces[piece]!, pieces[piece]!];
      place(tile, cell, puzzle.width);
      this.#painter.paint(tile, label, this.#position.cellsOf(piece));
      tile.ariaLabel = t(
        "{0}, row {1}, column {2}",
        label,
        Math.floor(cell / puzzle.width) + 1,
        (cell % puzzle.width) + 1,
      );
    });
    this.#shown = [...anchors];
  }

  /** Marks these pieces and no others, the last with `arrows`. */
  mark(pieces: readonly number[], arrows = ""): void {
    for (const tile of this.element.querySelectorAll(".hinted")) tile.classList.remove("hinted");
    for (const piece of pieces) {
      const tile = this.#pieces[piece]!;
      tile.classList.add("hinted");
      (tile.lastChild as HTMLElement).dataset.arrows = piece === pieces.at(-1) ? arrows.slice(0, 3) : "";
    }
  }

  celebrate(): void {
    if (prefersStillness()) return;
    const { width, height } = this.#position.puzzle;
    this.#position.anchors.forEach((cell, piece) => {
      const delay = 130 + (((cell % width) + Math.floor(cell / width)) * 400) / (width + height);
      this.#pieces[piece]!.animate({ scale: [1, 0.82, 1] }, { duration: 420, delay, easing: "ease-in-out" });
    });
  }

  /** The distance from one cell to the next, in pixels. */
  get pitch(): number {
    return this.element.clientWidth / this.#position.puzzle.width;
  }

  pieceOf(target: EventTarget | null): number | undefined {
    const piece = this.#pieces.findIndex((tile) => target instanceof Node && tile.contains(target));
    return piece < 0 ? undefined : piece;
  }
}
