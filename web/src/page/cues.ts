// A solution's next move in large type and on the board, and the list round it.
import type { BoardView } from "./board.js";
import { box, field, make, makeButton, menu, setText } from "./dom.js";
import type { Game } from "./game.js";
import { split, tell } from "./notation.js";
import { LETTERS, Position, type Step, wayOf } from "./position.js";
import type { Line } from "./state.js";
import { stageName, t } from "./words.js";

/** A long solution is listed a page at a time. */
const PAGE = 200;

export class Cues {
  /** How many steps each tap has made, from none to all. */
  stops = [0];
  #cut: [steps?: Step[], isGrouped?: boolean] = [];
  #listed = "";
  #chips: HTMLElement[] = [];

  constructor(
    private readonly view: BoardView,
    private readonly seek: (stop: number) => void,
  ) {}

  /** The last stop that is not past so many steps. */
  stopAt(along: number): number {
    return Math.max(
      0,
      this.stops.findLastIndex((stop) => stop <= along),
    );
  }

  show(game: Game, line: Line, along: number, isOnLine: boolean): void {
    const { steps = [], stages = [] } = line;
    this.#cutUp(game, line);
    const stop = this.stopAt(along);
    const next =
      isOnLine && along < steps.length
        ? tell(game.position, steps.slice(along, this.stops[stop + 1]))
        : undefined;
    const stage = stages.findLast(({ from }) => from <= along);
    const idle = !isOnLine ? t("You have left the solution.") : line.steps ? t("Done") : t("Thinking…");
    setText(box("cue"), next ? `${next.labels} ${next.arrows}` : idle);
    box("cue").classList.toggle("long", box("cue").textContent.length > 11);
    setText(box("spoken-cue"), next ? t("Slide {0}", next.words) : idle);
    setText(box("cue-stage"), next && stage ? stageName(stage.name) : "");
    this.view.mark(next?.pieces ?? [], next?.arrows);

    const first = Math.max(0, Math.floor(stop / PAGE) * PAGE - 20);
    this.#list(game, line, first);
    this.#chips.forEach((chip, index) => {
      chip.classList.toggle("played", first + index < stop);
      chip.ariaCurrent = first + index === stop ? "step" : null;
    });
    // The list scrolls itself, and never the page.
    const [list, current] = [box("solution-moves"), this.#chips[stop - first] ?? this.#chips.at(-1)];
    if (current) list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
  }

  #cutUp(game: Game, { steps, stages = [] }: Line): void {
    const isGrouped = field("runs").checked;
    if (this.#cut[0] === steps && this.#cut[1] === isGrouped) return;
    const moves = isGrouped
      ? split(game.position, steps ?? [], game.puzzle.rules ? "piece" : "mtm")
      : game.moves(steps ?? []);
    let made = 0;
    const stops = new Set([
      0,
      ...moves.map((move) => (made += move.length)),
      ...stages.map(({ from }) => from),
    ]);
    this.stops = [...stops].sort((one, other) => one - other);
    [this.#cut, this.#listed] = [[steps, isGrouped], ""];
  }

  #list(game: Game, { before, steps = [], stages = [] }: Line, first: number): void {
    const [notation, hasCounts] = [
      game.puzzle.rules ? "labels" : menu("notation").value,
      field("compact").checked,
    ];
    if (this.#listed === (this.#listed = `${first} ${notation} ${hasCounts}`)) return;
    const position = new Position(game.puzzle);
    for (const step of before.concat(steps.slice(0, this.stops[first]))) position.apply(step);
    this.#chips = [];
    const items = this.stops
      .slice(first, Math.min(first + PAGE + 60, this.stops.length - 1))
      .flatMap((from, index) => {
        const move = steps.slice(from, this.stops[first + index + 1]);
        const [{ labels, arrows, words }, letter] = [
          tell(position, move),
          LETTERS[wayOf(move[0]!) ^ Number(notation === "blank")]!,
        ];
        for (const step of move) position.apply(step);
        const letters = hasCounts && move.length > 1 ? letter + move.length : letter.repeat(move.length);
        const chip = makeButton(
          notation === "labels" ? `${labels} ${arrows}` : letters,
          () => this.seek(first + index),
          "chip",
        );
        this.#chips.push(Object.assign(chip, { tabIndex: -1, title: words }));
        const stage = stages.findLast((stage) => stage.from === from);
        return stage ? [make("strong", { textContent: stageName(stage.name) }), chip] : [chip];
      });
    box("solution-moves").replaceChildren(...items);
  }
}
