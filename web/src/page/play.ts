import type { Metric, Puzzle, Solver, WorkerSolver } from "../tilewise/index.js";
import { BoardView } from "./board.js";
import { Coach } from "./coach.js";
import { announce, box, button, count, reveal, say, setAvailable, setText } from "./dom.js";
import { Game } from "./game.js";
import { lengthOf, reversed, split, tileWay } from "./moves.js";
import { ReviewPanel } from "./review.js";
import { SolutionPanel } from "./solution.js";
import { Stopwatch } from "./stopwatch.js";

/** How long the count of moves left may take after a move. Larger boards are seldom proved at any price. */
const countingMs = (cells: number) => (cells <= 16 ? 10_000 : 250);
const HINT_WAIT_MS = 2000;

/** Ties a game to all that shows it: the board, the counters, hints, the solution and the review. */
export class Play {
  readonly view = new BoardView();
  game!: Game;
  #coach!: Coach;
  #hints = 0;
  #isReplaying = false;
  #isRedrawDue = false;
  readonly #stopwatch = new Stopwatch();
  readonly #solution: SolutionPanel;
  readonly #review: ReviewPanel;

  constructor(
    reader: Solver,
    private readonly worker: WorkerSolver,
  ) {
    this.#solution = new SolutionPanel(
      reader,
      (moves) => this.#replay(moves),
      () => this.#count(),
    );
    this.#review = new ReviewPanel(worker, (moves) => {
      this.#solution.close();
      this.#replay(moves);
      reveal(this.view.element);
      void this.hint();
    });
  }

  open(puzzle: Puzzle, metric: Metric): void {
    (this.#coach as Coach | undefined)?.stop();
    this.game = new Game(puzzle, metric, (path) => this.#moved(path));
    this.#coach = new Coach(this.worker, this.game, () => this.#redrawSoon());
    this.view.open(this.game);
    this.view.mark("hinted", puzzle.unsolvable?.mend ?? []);
    this.#begin();
  }

  restart(): void {
    this.#replay("");
    this.#begin();
  }

  /** Frees the worker for other work. */
  rest(): void {
    this.#coach.stop();
    this.#solution.close();
    this.#review.close();
  }

  solve(): void {
    if (this.#hasWork()) this.#solution.open(this.game, this.#coach);
  }

  async hint(): Promise<void> {
    if (!this.#hasWork()) return;
    const [game, coach, { moves }] = [this.game, this.#coach, this.game];
    if (coach.route === undefined && !coach.isSearching) this.#count();
    if (coach.isSearching) {
      say("Thinking…");
      await Promise.race([coach.done, new Promise((resume) => setTimeout(resume, HINT_WAIT_MS))]);
      if (coach.route === undefined) await coach.done;
    }
    const [slide] = split(coach.route ?? "", game.metric);
    if (game !== this.game || moves !== game.moves || !slide) return;
    const cell = game.endOf(slide)!;
    this.#hints++;
    this.view.mark("hinted", [cell]);
    const basis = coach.isProved ? "a shortest solution" : "the best solution found";
    say(`Slide ${game.label(cell)} ${tileWay(slide)}. That begins ${basis}.`);
  }

  #hasWork(): boolean {
    if (this.game.puzzle.unsolvable) say("No moves solve this board.");
    else if (this.game.isSolved) say("The board is solved already.");
    else return true;
    return false;
  }

  #begin(): void {
    this.#hints = 0;
    this.#stopwatch.reset();
    this.#solution.close();
    this.#review.close();
    say(this.game.puzzle.unsolvable ? "This board cannot be solved." : "");
    this.#count();
  }

  #replay(moves: string): void {
    this.#isReplaying = true;
    this.game.goTo(moves);
    this.#isReplaying = false;
  }

  #moved(path: string): void {
    this.#coach.moved(path);
    this.view.update();
    this.view.mark("hinted", []);
    if (this.#isReplaying) this.#stopwatch.stop();
    else this.#solution.pause();
    this.#solution.update();
    say("");
    if (this.#solution.isOpen) this.#redraw();
    else this.#count();
    if (!this.#isReplaying) this.#played(path);
    else if (this.game.isSolved && this.game.moves) this.view.celebrate();
  }

  #played(path: string): void {
    const { game } = this;
    const behind = game.endOf(reversed(path));
    announce(`${game.label(behind ?? game.blank)} ${tileWay(path)}.`);
    if (!game.isSolved || !game.moves) return this.#stopwatch.start();
    this.#stopwatch.stop();
    const length = count(lengthOf(game.moves, game.metric), "move");
    say(
      `Solved in ${length} and ${this.#stopwatch.text}${this.#hints ? `, with ${count(this.#hints, "hint")}` : ""}!`,
    );
    this.view.celebrate();
    this.#solution.close();
    void this.#review.open(game);
  }

  #count(): void {
    this.#coach.search(countingMs(this.game.tiles.length));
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
    const { moves, metric, puzzle, isSolved, canRedo } = this.game;
    const { least, most, isProved } = this.#coach;
    const left = most === undefined ? "…" : isProved ? `${most}` : `${least}–${most}`;
    setText(box("moves-made"), `${lengthOf(moves, metric)}`);
    setText(box("moves-left"), puzzle.unsolvable ? "∞" : left);
    for (const id of ["undo", "restart"]) setAvailable(button(id), moves !== "");
    for (const id of ["hint", "solve"]) setAvailable(button(id), !isSolved && !puzzle.unsolvable);
    setAvailable(button("redo"), canRedo);
    this.view.element.classList.toggle("solved", isSolved);
  }
}
