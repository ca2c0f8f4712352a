import type { Method, Puzzle, Solver, WorkerSolver } from "../tilewise/index.js";
import { BoardView } from "./board.js";
import { type Bounds, Coach } from "./coach.js";
import { announce, box, button, reveal, say, setAvailable, setText } from "./dom.js";
import { Game } from "./game.js";
import { writeLink } from "./link.js";
import { tell } from "./notation.js";
import type { Step } from "./position.js";
import { ReviewPanel } from "./review.js";
import { Solution } from "./solution.js";
import { type State, type Timeline, fresh } from "./state.js";
import { Stopwatch } from "./stopwatch.js";
import { t } from "./words.js";

/** How long the count of moves left may take after a move. Larger boards are seldom proved at any price. */
const countingMs = ({ cells, rules = "tiles" }: Puzzle) =>
  cells.length <= 16 || rules !== "tiles" ? 10_000 : 250;
const HINT_WAIT_MS = 2000;

/** Ties a game to all that shows it: the board, the counters, hints, the solution and the review. */
export class Play {
  readonly view = new BoardView();
  game!: Game;
  #coach!: Coach;
  #isRedrawDue = false;
  /** By link, since bounds hold for a goal and a metric. */
  readonly #known = new Map<string, Map<string, Bounds>>();
  readonly #stopwatch = new Stopwatch();
  readonly #solution: Solution;
  readonly #review: ReviewPanel;

  constructor(
    private readonly reader: Solver,
    private readonly worker: WorkerSolver,
    private readonly timeline: Timeline,
    private readonly onImpossible: (reason: string) => void,
  ) {
    this.#solution = new Solution(reader, worker, timeline, this.view);
    this.#review = new ReviewPanel(worker, (made) => {
      this.game.seek(made);
      reveal(this.view.element);
      void this.hint();
    });
    button("undo").onclick = () => this.game.undo();
    button("redo").onclick = () => this.game.redo();
    button("restart").onclick = () => this.game.state.made > 0 && timeline.push(fresh(this.game.state.link));
    button("hint").onclick = () => void this.hint();
    button("solve").onclick = () => this.solve(undefined);
  }

  open(state: State, puzzle: Puzzle): void {
    const game = new Game(state, puzzle, this.reader);
    const [last, link] = [this.#coach as Coach | undefined, writeLink(state.link)];
    const isSamePlace =
      last && writeLink(this.game.state.link) === link && this.game.position.key === game.position.key;
    last?.stop();
    this.game = game;
    game.onMove = (path, isOwn) => this.#moved(path, isOwn);
    if (!this.#known.has(link)) this.#known.set(link, new Map());
    this.#coach = new Coach(this.worker, game, this.#known.get(link)!, () => this.#redrawSoon());
    if (isSamePlace) this.#coach.learn(last.route, last.least);
    this.view.open(game.position);
    this.view.mark(
      (puzzle.unsolvable?.mend ?? [])
        .filter(() => state.made === 0)
        .map((cell) => game.position.owners[cell]!),
    );
    this.#stopwatch.open(state);
    say("");
    this.#solution.open(game, this.#coach);
    this.#settle();
  }

  /** Frees the worker for other work. */
  rest(): void {
    this.#coach.stop();
    this.#solution.halt();
    this.#review.close();
  }

  play(steps: Step[], goesOn = false): void {
    this.game.play(steps, { goesOn, bySolver: this.#solution.isNext(steps) });
  }

  solve(method: Method | undefined): void {
    if (this.#hasWork()) this.#solution.begin(method);
  }

  async hint(): Promise<void> {
    if (!this.#hasWork()) return;
    const [game, coach, { key }] = [this.game, this.#coach, this.game.position];
    if (!coach.route && !coach.isSearching) coach.search(Math.max(countingMs(game.puzzle), HINT_WAIT_MS));
    if (coach.isSearching) {
      say(t("Thinking…"));
      await Promise.race([coach.done, new Promise((resume) => setTimeout(resume, HINT_WAIT_MS))]);
      if (!coach.route) await coach.done;
    }
    if (game !== this.game || key !== game.position.key) return;
    const [move] = game.moves(coach.route ?? []);
    if (!move)
      return say(coach.impossible ? t("No moves solve this board.") : t("No solution was found in time."));
    const { pieces, arrows, words } = tell(game.position, move);
    game.state.hints++;
    this.timeline.save();
    this.view.mark(pieces, arrows);
    say(
      coach.isProved
        ? t("Slide {0}. That begins a shortest solution.", words)
        : t("Slide {0}. That begins the best solution found.", words),
    );
  }

  #hasWork(): boolean {
    if (this.#coach.impossible) say(t("No moves solve this board."));
    else if (this.game.isSolved) say(t("The board is solved already."));
    else return true;
    return false;
  }

  #moved(path: Step[], isOwn: boolean): void {
    const { game } = this;
    this.#coach.moved(path);
    this.view.update();
    this.view.mark([]);
    say("");
    if (isOwn) this.#solution.halt();
    if (isOwn && !game.state.line)
      announce(game.position.after(game.position.reversed(path), () => tell(game.position, path).words));
    if (game.isSolved || game.state.line) this.#stopwatch.stop();
    else if (isOwn) this.#stopwatch.start();
    if (game.isSolved && game.state.made > 0) this.view.celebrate();
    this.#settle();
    this.timeline.save();
  }

  /** Shows what follows from where the game stands. */
  #settle(): void {
    const { game } = this;
    const { made, hints, line, draft } = game.state;
    const isFollowing = this.#solution.update();
    this.#review.close();
    if (!isFollowing && !draft && (!line || line.steps)) this.#coach.search(countingMs(game.puzzle));
    if (game.isSolved && made > 0 && !draft && !game.isSolvers(made - 1)) {
      const moves = t("{0} move|{0} moves", game.moves(game.steps).length);
      const aid = t("{0} hint|{0} hints", hints);
      const { text } = this.#stopwatch;
      say(
        hints
          ? t("Solved in {0} and {1}, with {2}.", moves, text, aid)
          : t("Solved in {0} and {1}.", moves, text),
      );
      void this.#review.open(game, this.#coach.known);
    }
    this.#redraw();
  }

  /** A search may improve many times in a frame. */
  #redrawSoon(): void {
    if (this.#isRedrawDue) return;
    this.#isRedrawDue = true;
    requestAnimationFrame(() => {
      this.#isRedrawDue = false;
      this.#solution.update();
      this.#redraw();
    });
  }

  #redraw(): void {
    const { state, steps, isSolved, puzzle } = this.game;
    const { least, most, isProved, impossible, failure, isSearching } = this.#coach;
    const unknown = isSearching || state.draft ? "…" : `≥ ${least}`;
    setText(box("moves-made"), `${this.game.moves(steps).length}`);
    setText(
      box("moves-left"),
      impossible ? "∞" : most === undefined ? unknown : isProved ? `${most}` : `${least}–${most}`,
    );
    for (const id of ["undo", "restart"]) setAvailable(button(id), state.made > 0);
    for (const id of ["hint", "solve"]) setAvailable(button(id), !isSolved && !impossible);
    setAvailable(button("redo"), state.made < state.steps.length);
    this.view.element.classList.toggle("solved", isSolved);
    setText(box("failure"), failure ? `${t("The solver failed.")} ${failure}` : "");
    if (impossible && !puzzle.unsolvable) this.onImpossible(impossible);
  }
}
