import type { Notation, Solver } from "../tilewise/index.js";
import type { Coach } from "./coach.js";
import { box, button, copy, count, field, hide, make, menu, reveal, setAvailable, setText } from "./dom.js";
import type { Game } from "./game.js";
import { split } from "./moves.js";

/** As on the command line. */
const firstSearchMs = (cells: number) => (cells <= 16 ? 30_000 : 3_000);
const LONGER_SEARCH_MS = 600_000;

/** A solution from the board on which Solve was pressed. */
interface Line {
  game: Game;
  coach: Coach;
  /** The game's moves up to that board, and its text. */
  before: string;
  board: string;
  moves?: string;
  least: number;
  /** How many letters of `moves` each step has played, from none to all. */
  stops: number[];
}

/** The panel that shows a solution as it improves, and plays it on the board. */
export class SolutionPanel {
  readonly #panel = box("solution");
  readonly #scrubber = field("scrubber");
  #line: Line | undefined;
  #text = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** `goTo` puts the game at a point of the solution. */
  constructor(
    private readonly solver: Solver,
    private readonly goTo: (moves: string) => void,
    onClose: () => void,
  ) {
    const seek = (step: () => number) => () => {
      this.pause();
      this.#seek(step());
    };
    button("to-start").onclick = seek(() => 0);
    button("step-back").onclick = seek(() => this.#step - 1);
    button("step-forward").onclick = seek(() => this.#step + 1);
    button("to-end").onclick = seek(() => Infinity);
    this.#scrubber.oninput = seek(() => this.#scrubber.valueAsNumber);
    button("play").onclick = () => (this.#timer === undefined ? this.#play() : this.pause());
    button("search").onclick = () => this.#toggleSearch();
    button("close-solution").onclick = () => {
      this.close();
      onClose();
    };
    menu("notation").onchange = field("compact").onchange = () => this.#write();
    button("copy-moves").onclick = () =>
      void copy(this.#text, button("copy-moves"), "The browser refused to copy. Select the moves instead.");
  }

  get isOpen(): boolean {
    return this.#line !== undefined;
  }

  open(game: Game, coach: Coach): void {
    this.pause();
    this.#line = { game, coach, before: game.moves, board: game.text, least: 0, stops: [0] };
    this.#panel.hidden = false;
    coach.search(firstSearchMs(game.tiles.length));
    this.#write();
    this.update();
    // On a phone, this much leaves the board in view.
    reveal(this.#scrubber);
  }

  close(): void {
    this.pause();
    this.#line = undefined;
    hide(this.#panel);
  }

  pause(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#showPlaying();
  }

  /** Catches up with the game and the coach, and closes if the player has left the solution. */
  update(): void {
    const line = this.#line;
    if (!line) return;
    const { game, coach, before, moves = "" } = line;
    if (!game.moves.startsWith(before) || !(before + moves).startsWith(game.moves)) return this.close();
    if (line.moves !== undefined) coach.learn(moves.slice(this.#played), line.least - this.#stepsBegun);
    if (game.moves === before) this.#adopt(line);
    this.#show(line);
  }

  get #played(): number {
    return this.#line ? this.#line.game.moves.length - this.#line.before.length : 0;
  }

  get #step(): number {
    return this.#line?.stops.findLastIndex((stop) => stop <= this.#played) ?? 0;
  }

  get #stepsBegun(): number {
    return this.#line?.stops.findIndex((stop) => stop >= this.#played) ?? 0;
  }

  #adopt(line: Line): void {
    const { route, least } = line.coach;
    line.least = least;
    if (route === undefined || route === line.moves) return;
    line.moves = route;
    let stop = 0;
    line.stops = [0, ...split(route, line.game.metric).map((slide) => (stop += slide.length))];
    this.#write();
  }

  #show({ coach, moves, least, stops }: Line): void {
    const length = stops.length - 1;
    const isProved = moves !== undefined && least === length;
    const verdict = isProved ? "Proved shortest" : `Not proved: at least ${least.toLocaleString("en")}`;
    setText(box("solution-length"), moves === undefined ? "No solution yet" : count(length, "move"));
    setText(box("verdict"), moves === undefined ? "" : verdict);
    box("verdict").classList.toggle("proved", isProved);
    // Screen readers hear the outcome, and are spared each improvement.
    box("outcome").setAttribute("aria-busy", `${coach.isSearching}`);
    this.#panel.classList.toggle("searching", coach.isSearching);
    setText(button("search"), coach.isSearching ? "Stop searching" : "Search longer");
    if (isProved) hide(button("search"));
    else button("search").hidden = false;

    const step = this.#step;
    Object.assign(this.#scrubber, { max: length, value: step });
    this.#scrubber.setAttribute("aria-valuetext", `move ${step} of ${length}`);
    setText(box("position"), `${step} / ${length}`);
    for (const id of ["to-start", "step-back"]) setAvailable(button(id), this.#played > 0);
    for (const id of ["step-forward", "to-end"]) setAvailable(button(id), step < length);
    this.#showMoves();
  }

  #write(): void {
    const { board = "", moves, game } = this.#line ?? {};
    const options = { to: menu("notation").value as Notation, compact: field("compact").checked };
    this.#text = moves ? this.solver.convert(board, moves, { ...options, goal: game?.puzzle.goal }) : "";
    this.#showMoves();
  }

  /** Dims the moves that have been played. */
  #showMoves(): void {
    const words = /"(?:\\.|[^"])*" ?|[^ ]+ ?/g;
    const isLabels = menu("notation").value === "labels";
    let [played, cut] = [0, 0];
    for (const [word] of this.#text.matchAll(isLabels ? words : /\D\d*/g)) {
      played += isLabels ? 1 : Number(word.slice(1) || 1);
      if (played > this.#played) break;
      cut += word.length;
    }
    const done = make("span", { className: "played", textContent: this.#text.slice(0, cut) });
    box("solution-moves").replaceChildren(done, this.#text.slice(cut));
  }

  #seek(step: number): void {
    if (this.#line?.moves === undefined) return;
    const { before, moves, stops } = this.#line;
    const played = stops[Math.min(Math.max(step, 0), stops.length - 1)];
    if (played !== this.#played) this.goTo(before + moves.slice(0, played));
  }

  #play(): void {
    const line = this.#line;
    if (!line?.moves) return;
    const isAtEnd = () => this.#step === line.stops.length - 1;
    const advance = () => {
      this.#seek(isAtEnd() ? 0 : this.#step + 1);
      if (isAtEnd()) this.pause();
      else this.#timer = setTimeout(advance, Number(menu("speed").value));
    };
    advance();
    this.#showPlaying();
  }

  #showPlaying(): void {
    button("play").classList.toggle("playing", this.#timer !== undefined);
    button("play").setAttribute("aria-label", this.#timer === undefined ? "Play" : "Pause");
  }

  #toggleSearch(): void {
    const coach = this.#line?.coach;
    if (coach?.isSearching) coach.stop();
    else {
      this.pause();
      this.#seek(0);
      coach?.search(LONGER_SEARCH_MS);
    }
    this.update();
  }
}
