// Mouse, touch and keyboard on the board, for playing and for arranging.
import type { BoardView } from "./board.js";
import { announce } from "./dom.js";
import type { Game } from "./game.js";
import { reversed } from "./moves.js";

const ARROWS: Record<string, string> = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };
const SWIPE_PIXELS = 20;

interface Actions {
  game(): Game;
  play(slide: string): void;
  swap(first: number, second: number): void;
  hint(): void;
}

export class BoardInput {
  #isArranging = false;
  #chosen: number | undefined;
  #press: { x: number; y: number; cell: number | undefined } | undefined;
  #wasDragged = false;

  constructor(
    private readonly view: BoardView,
    private readonly actions: Actions,
  ) {
    view.element.addEventListener("pointerdown", (event) => {
      this.#wasDragged = false;
      if (event.button !== 0) return;
      this.#press = { x: event.clientX, y: event.clientY, cell: view.cellOf(event.target) };
    });
    document.addEventListener("pointerup", (event) => this.#release(event));
    document.addEventListener("pointercancel", () => (this.#press = undefined));
    view.element.addEventListener("click", (event) => {
      // A click from a key or a screen reader has no detail, and no drag before it.
      if (!this.#wasDragged || event.detail === 0) this.#tap(view.cellOf(event.target));
    });
    document.addEventListener("keydown", (event) => {
      if (this.#key(event)) event.preventDefault();
    });
  }

  get isArranging(): boolean {
    return this.#isArranging;
  }

  set isArranging(isArranging: boolean) {
    this.#isArranging = isArranging;
    this.view.element.classList.toggle("arranging", isArranging);
    this.#choose(undefined);
  }

  #tap(cell: number | undefined): void {
    if (cell === undefined || this.actions.game().isWall(cell)) return;
    if (!this.#isArranging) return this.actions.play(this.actions.game().slideTo(cell));
    if (this.#chosen !== undefined) return this.#swap(this.#chosen, cell);
    this.#choose(cell);
    announce(`${this.actions.game().label(cell) ?? "Blank"} is picked up. Choose where it goes.`);
  }

  #release({ clientX: x, clientY: y }: PointerEvent): void {
    const press = this.#press;
    this.#press = undefined;
    if (!press || Math.hypot(x - press.x, y - press.y) < SWIPE_PIXELS) return;
    this.#wasDragged = true;
    if (this.#isArranging) {
      const end = this.view.cellOf(document.elementFromPoint(x, y));
      if (press.cell !== undefined && end !== undefined) this.#swap(press.cell, end);
      return;
    }
    const [across, down] = [x - press.x, y - press.y];
    const move = Math.abs(across) > Math.abs(down) ? (across > 0 ? "L" : "R") : down > 0 ? "U" : "D";
    const slide = press.cell === undefined ? "" : this.actions.game().slideTo(press.cell);
    this.actions.play(slide.startsWith(move) ? slide : move);
  }

  /** Whether the key was for the game. Plain letters act only while the board has the focus. */
  #key(event: KeyboardEvent): boolean {
    const target = event.target as Element;
    if (event.altKey || target.closest("input, select, textarea, [data-scrolls]")) return false;
    const [arrow, letter] = [ARROWS[event.key], event.key.toLowerCase()];
    const hasControl = event.ctrlKey || event.metaKey;
    const isOnBoard = this.view.element.contains(target);
    if (arrow && !hasControl) {
      if (this.#isArranging) this.#moveFocus(arrow);
      else this.actions.play(reversed(arrow));
    } else if (letter === "escape" && this.#chosen !== undefined) this.#choose(undefined);
    else if (!isOnBoard && !hasControl) return false;
    else if (letter === "y" || (letter === "z" && event.shiftKey)) this.actions.game().redo();
    else if (letter === "z") this.actions.game().undo();
    else if (letter === "h" && !hasControl) this.actions.hint();
    else return false;
    return true;
  }

  #moveFocus(arrow: string): void {
    const { width } = this.actions.game().puzzle;
    const cell = this.view.cellOf(document.activeElement);
    const stride = { U: -width, D: width, L: -1, R: 1 }[arrow] ?? 0;
    this.view.focus(cell === undefined ? 0 : cell + stride);
  }

  #swap(first: number, second: number): void {
    this.#choose(undefined);
    const game = this.actions.game();
    if (first !== second && !game.isWall(first) && !game.isWall(second)) this.actions.swap(first, second);
  }

  #choose(cell: number | undefined): void {
    this.#chosen = cell;
    this.view.mark("chosen", cell === undefined ? [] : [cell]);
  }
}
