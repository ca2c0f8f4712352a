// Mouse, touch and keys on the board. Only a piece that is touched moves, with any tiles that it pushes.
import type { BoardView } from "./board.js";
import { say } from "./dom.js";
import type { Game } from "./game.js";
import { EMPTY, type Step, type Way } from "./position.js";
import { t } from "./words.js";

export const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const WAYS = [0, 1, 2, 3];
const SWIPE_PIXELS = 24;

export interface Actions {
  /** None while the board is not in play. */
  game(): Game | undefined;
  play(steps: Step[], goesOn?: boolean): void;
  hint(): void;
}

/** One finger on a piece, and where it would be had it gone as far as the piece has. */
interface Grip {
  game: Game;
  piece: number;
  x: number;
  y: number;
  hasMoved: boolean;
}

export class BoardInput {
  readonly #grips = new Map<number, Grip>();
  #releasedAt = -Infinity;

  constructor(
    private readonly view: BoardView,
    private readonly actions: Actions,
  ) {
    view.element.addEventListener("pointerdown", ({ button, target, pointerId, clientX: x, clientY: y }) => {
      const [piece, game] = [view.pieceOf(target), actions.game()];
      if (button === 0 && piece !== undefined && game)
        this.#grips.set(pointerId, { game, piece, x, y, hasMoved: false });
    });
    document.addEventListener("pointermove", (event) => this.#drag(event));
    document.addEventListener("pointerup", (event) => this.#release(event));
    document.addEventListener("pointercancel", ({ pointerId }) => this.#grips.delete(pointerId));
    view.element.addEventListener("click", ({ detail, target, timeStamp }) => {
      // Keys and screen readers click with no pointer before.
      const piece = view.pieceOf(target);
      if (piece !== undefined && (detail === 0 || timeStamp - this.#releasedAt > 700)) this.#tap(piece);
    });
    document.addEventListener("keydown", (event) => {
      if (this.#key(event)) event.preventDefault();
    });
  }

  #tap(piece: number): void {
    const position = this.actions.game()?.position;
    const pushes = WAYS.map((way) => position?.push(piece, way) ?? []).filter((steps) => steps.length > 0);
    const shortest = pushes.filter((steps) => pushes.every((other) => steps.length <= other.length));
    if (shortest.length > 1) say(t("It can go several ways: drag it, or use the arrow keys."));
    else this.actions.play(shortest[0] ?? []);
  }

  #drag({ pointerId, clientX, clientY }: PointerEvent): void {
    const grip = this.#grips.get(pointerId);
    while (grip && grip.game === this.actions.game()) {
      const [{ pitch }, { position, puzzle }] = [this.view, grip.game];
      // A tile has one cell to go, so a short swipe says enough.
      if (grip.hasMoved && !puzzle.rules) return;
      const least = grip.hasMoved ? 0.6 * pitch : Math.min(SWIPE_PIXELS, 0.6 * pitch);
      const pull = (way: Way) => (way < 2 ? clientY - grip.y : clientX - grip.x) * (way & 1 ? 1 : -1);
      const ways = WAYS.filter((way) => pull(way) >= least).sort((one, other) => pull(other) - pull(one));
      const way = ways.find((way) => position.push(grip.piece, way).length > 0);
      if (way === undefined) return;
      this.actions.play(position.push(grip.piece, way), grip.hasMoved);
      grip.hasMoved = true;
      // After a short swipe the piece is ahead of the finger, which must not count as a pull back.
      grip[way < 2 ? "y" : "x"] += (way & 1 ? 1 : -1) * Math.min(pitch, pull(way) + 0.4 * pitch);
    }
  }

  #release(event: PointerEvent): void {
    this.#drag(event);
    const grip = this.#grips.get(event.pointerId);
    this.#grips.delete(event.pointerId);
    if (!grip) return;
    this.#releasedAt = event.timeStamp;
    const isNear =
      Math.hypot(event.clientX - grip.x, event.clientY - grip.y) <
      Math.max(this.view.pitch / 2, SWIPE_PIXELS);
    if (!grip.hasMoved && isNear && grip.game === this.actions.game()) this.#tap(grip.piece);
  }

  /** Whether the key was for the game. */
  #key(event: KeyboardEvent): boolean {
    const [target, game] = [event.target as Element, this.actions.game()];
    const [way, letter, hasControl] = [
      ARROWS.indexOf(event.key),
      event.key.toLowerCase(),
      event.ctrlKey || event.metaKey,
    ];
    if (!game || event.altKey || target.closest('dialog, select, textarea, input[type="text"]')) return false;
    if (way >= 0 && !hasControl && !target.closest("input, [data-scrolls]")) {
      const { position, puzzle } = game;
      const beside = position.owners[position.owners.indexOf(EMPTY) - position.stride(way)] ?? EMPTY;
      const piece = puzzle.rules ? (this.view.pieceOf(target) ?? EMPTY) : beside;
      if (piece >= 0) this.actions.play(position.push(piece, way));
      return piece >= 0 || !puzzle.rules;
    }
    if (letter === "y" || (letter === "z" && event.shiftKey)) game.redo();
    else if (letter === "z") game.undo();
    else if (letter === "h" && !hasControl) this.actions.hint();
    else return false;
    return true;
  }
}
