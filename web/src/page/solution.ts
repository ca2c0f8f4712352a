// The solution that is being followed: finding it, and going along it. cues.ts shows the moves.
import type { Method, Notation, Solver, WorkerSolver } from "../tilewise/index.js";
import type { BoardView } from "./board.js";
import type { Coach } from "./coach.js";
import { Cues } from "./cues.js";
import {
  box,
  button,
  copy,
  describeError,
  field,
  hide,
  menu,
  say,
  setAvailable,
  setText,
  stayAwake,
} from "./dom.js";
import type { Game } from "./game.js";
import { read, shared, write } from "./notation.js";
import { Position, type Step } from "./position.js";
import type { Line, Timeline } from "./state.js";
import { t } from "./words.js";

/** As on the command line. */
const firstSearchMs = ({ puzzle }: Game) => (puzzle.cells.length <= 16 || puzzle.rules ? 30_000 : 3_000);
const LONGER_SEARCH_MS = 600_000;

export class Solution {
  readonly #scrubber = field("scrubber");
  readonly #cues: Cues;
  #game!: Game;
  #coach!: Coach;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #staging: AbortController | undefined;
  /** Once a step is taken the line is fixed, since a real puzzle may have taken it too. */
  #isOpenToBetter = false;

  constructor(
    private readonly reader: Solver,
    private readonly worker: WorkerSolver,
    private readonly timeline: Timeline,
    view: BoardView,
  ) {
    const seek = (stop: () => number) => () => {
      this.halt();
      this.#seek(stop());
    };
    this.#cues = new Cues(view, (stop) => seek(() => stop)());
    button("to-start").onclick = seek(() => 0);
    button("step-back").onclick = seek(() => this.#cues.stopAt(this.#along - 1));
    button("step-forward").onclick = seek(() => this.#cues.stopAt(this.#along) + Number(this.#isOnLine));
    button("to-end").onclick = seek(() => Infinity);
    this.#scrubber.oninput = seek(() => this.#scrubber.valueAsNumber);
    button("play").onclick = () => (this.#timer === undefined ? this.#play() : this.halt());
    button("search").onclick = () => this.#toggleSearch();
    button("close-solution").onclick = () =>
      timeline.push({ ...structuredClone(this.#game.state), line: undefined });
    button("from-here").onclick = () => this.begin(this.#line?.method);
    menu("method").onchange = () => this.begin((menu("method").value || undefined) as Method | undefined);
    for (const choice of [menu("notation"), field("compact"), field("runs")])
      choice.addEventListener("change", () => this.update());
    button("copy-moves").onclick = () =>
      void copy(this.#text(), button("copy-moves"), t("The browser refused to copy."));
  }

  get #line(): Line | undefined {
    return this.#game.state.line;
  }

  /** How many of the line's steps the game has made. */
  get #along(): number {
    const { before = [], steps = [] } = this.#line ?? {};
    return Math.max(0, shared(before.concat(steps), this.#game.steps) - before.length);
  }

  get #isOnLine(): boolean {
    const { before } = this.#line ?? {};
    return (
      !!before &&
      shared(before, this.#game.steps) === before.length &&
      this.#game.state.made === before.length + this.#along
    );
  }

  /** Whether `steps` are those that the line has next. */
  isNext(steps: readonly Step[]): boolean {
    return this.#isOnLine && steps.length > 0 && this.#line?.steps?.[this.#along] === steps[0];
  }

  /** Asks for a solution from the board on screen. */
  begin(method: Method | undefined): void {
    const { state, steps, isSolved } = this.#game;
    const before = isSolved && state.line ? state.line.before : steps;
    this.timeline.push({
      ...structuredClone(state),
      made: before.length,
      line: { before, least: 0, method },
    });
    button("step-forward").focus({ preventScroll: true });
  }

  open(game: Game, coach: Coach): void {
    this.halt();
    this.#staging?.abort();
    [this.#game, this.#coach, this.#staging] = [game, coach, undefined];
    const line = game.state.draft ? undefined : this.#line;
    const isNew = !!line && !line.steps;
    this.#isOpenToBetter = isNew && !line.method;
    if (isNew && line.method) void this.#findStages(line);
    else if (isNew) coach.search(firstSearchMs(game));
    document.body.classList.toggle("following", !!line);
    stayAwake(!!line);
    menu("method").value = line?.method ?? "";
    menu("method").hidden = !!game.puzzle.rules || game.puzzle.walls.length > 0;
    box("notations").hidden = !!game.puzzle.rules;
    for (const id of ["solution", "guide"]) {
      if (line) box(id).hidden = false;
      else hide(box(id));
    }
    box("controls").hidden = !!line || !!game.state.draft;
    if (line) scrollTo(0, 0);
  }

  /** Stops playing. */
  halt(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#showPlaying();
  }

  /** Catches up with the game and the coach, and says whether the game is on the line. */
  update(): boolean {
    const [line, game, coach] = [this.#line, this.#game, this.#coach];
    if (!line || game.state.draft) return false;
    const [along, isOnLine] = [this.#along, this.#isOnLine];
    const isAtStart = isOnLine && along === 0;
    this.#isOpenToBetter &&= isAtStart || !line.steps;
    if (isOnLine && line.steps)
      coach.learn(line.steps.slice(along), line.least - game.moves(line.steps.slice(0, along)).length);
    if (isAtStart && (coach.least > line.least || (this.#isOpenToBetter && coach.route !== line.steps))) {
      Object.assign(line, { least: coach.least, steps: this.#isOpenToBetter ? coach.route : line.steps });
      this.timeline.save();
    }
    this.#cues.show(game, line, along, isOnLine);
    this.#show(line, along, isOnLine);
    return isOnLine;
  }

  async #findStages(line: Line): Promise<void> {
    const [game, { signal }] = [this.#game, (this.#staging = new AbortController())];
    const [[board, options], start] = [game.question(line.before), new Position(game.puzzle)];
    for (const step of line.before) start.apply(step);
    try {
      const found = await this.worker.solve(board, { ...options, method: line.method, signal });
      if (signal.aborted) return;
      let from = 0;
      line.stages = found.stages?.map(({ name, moves }) => ({
        name,
        from: (from += moves.length) - moves.length,
      }));
      Object.assign(line, { steps: read(start, found.moves ?? ""), least: found.lower_bound ?? 0 });
      this.timeline.save();
    } catch (error) {
      if (signal.aborted) return;
      say(describeError(error));
    }
    this.#staging = undefined;
    this.update();
  }

  #show({ steps, least, method }: Line, along: number, isOnLine: boolean): void {
    const [game, isSearching] = [this.#game, (this.#coach.isSearching && isOnLine) || !!this.#staging];
    const [length, made] = [steps ?? [], steps?.slice(0, along) ?? []].map(
      (part) => game.moves(part).length,
    ) as [number, number];
    const isProved = !!steps && least === length;
    const unproved = method
      ? t("In stages; the shortest takes at least {0}", least)
      : t("Not proved: at least {0}", least);
    setText(box("solution-length"), steps ? t("{0} move|{0} moves", length) : t("No solution yet"));
    setText(box("verdict"), !steps ? "" : isProved ? t("Proved shortest") : unproved);
    box("verdict").classList.toggle("proved", isProved);
    // Screen readers hear the outcome, and are spared each improvement.
    box("outcome").ariaBusy = `${isSearching}`;
    box("solution").classList.toggle("searching", isSearching);
    setText(button("search"), isSearching ? t("Stop searching") : t("Search longer"));
    if (isProved || method || along > 0 || !isOnLine) hide(button("search"));
    else button("search").hidden = false;
    button("from-here").hidden = isOnLine || game.isSolved;

    Object.assign(this.#scrubber, { max: this.#cues.stops.length - 1, value: this.#cues.stopAt(along) });
    this.#scrubber.ariaValueText = t("move {0} of {1}", made, length);
    setText(box("position"), `${made} / ${length}`);
    setText(button("step-forward"), isOnLine ? t("Next") : t("Back to the solution"));
    for (const id of ["to-start", "step-back"]) setAvailable(button(id), along > 0);
    for (const id of ["step-forward", "to-end"]) setAvailable(button(id), made < length || !isOnLine);
  }

  #text(): string {
    const [{ before, steps = [] }, game] = [this.#line!, this.#game];
    const [[board, options], start] = [game.question(before), new Position(game.puzzle)];
    const style = { to: menu("notation").value as Notation, compact: field("compact").checked };
    for (const step of before) start.apply(step);
    return this.reader.convert(board, write(start, steps), { ...options, ...style });
  }

  #seek(stop: number): void {
    const { before, steps } = this.#line ?? {};
    const { stops } = this.#cues;
    if (before)
      this.#game.follow(before.concat(steps?.slice(0, stops[Math.min(stop, stops.length - 1)]) ?? []));
  }

  #play(): void {
    const isAtEnd = () => this.#along === (this.#line?.steps?.length ?? 0);
    const advance = () => {
      this.#seek(isAtEnd() ? 0 : this.#cues.stopAt(this.#along) + 1);
      if (isAtEnd()) this.halt();
      else this.#timer = setTimeout(advance, Number(menu("speed").value));
    };
    advance();
    this.#showPlaying();
  }

  #showPlaying(): void {
    button("play").classList.toggle("playing", this.#timer !== undefined);
    button("play").ariaLabel = this.#timer === undefined ? t("Play") : t("Pause");
  }

  #toggleSearch(): void {
    this.#isOpenToBetter = true;
    if (this.#coach.isSearching) this.#coach.stop();
    else this.#coach.search(LONGER_SEARCH_MS);
    this.update();
  }
}
