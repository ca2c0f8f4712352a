// The forms that choose a puzzle: size, goal, scramble and typed text.
import type { Difficulty, Metric, Puzzle, ReadOptions, Solver, WorkerSolver } from "../tilewise/index.js";
import { TilewiseError } from "../tilewise/index.js";
import { box, button, byId, describeError, field, make, menu, say, sentence, setText } from "./dom.js";
import { type Link, readLink, writeLink } from "./link.js";

/** Beyond this, tiles are too small to see. */
const MAX_SIDE = 32;
const MENU_SIDES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 16, 20];
const NAMED_GOALS = ["last", "first", "snail"];
const SCRAMBLE_MS = 6000;

const OPTION_NAMES: Record<string, string> = {
  "use the option anyLabels": "tick “Accept any labels”",
  "the option blank": "“Label of the blank”",
  "give the option size": "choose its columns and rows",
};

interface Listener {
  /** A scramble is about to need the worker. */
  onScramble(): void;
  onPuzzle(puzzle: Puzzle, metric: Metric): void;
  /** The user is done with the forms, and wants the board. */
  onReady(): void;
}

export class Setup {
  readonly #boardText = byId("board-text", HTMLTextAreaElement);
  readonly #goalText = byId("goal-text", HTMLTextAreaElement);
  #link: Link | undefined;
  /** The goal of the puzzle on screen, written out, if it has walls. */
  #walledGoal: string | undefined;
  #scrambling: AbortController | undefined;

  constructor(
    private readonly reader: Solver,
    private readonly worker: WorkerSolver,
    private readonly listener: Listener,
  ) {
    for (const side of [menu("columns"), menu("rows")]) {
      side.onchange = () => {
        if (menu("goal").value === "custom") this.#showGoal("last");
        this.#walledGoal = undefined;
        void this.scramble();
      };
    }
    this.#showSize(4, 4);
    menu("goal").onchange = () => this.#changeGoal();
    menu("metric").onchange = button("use-goal").onclick = () => this.#applyRules();
    button("scramble").onclick = () => {
      void this.scramble();
      listener.onReady();
    };
    byId("entry", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      this.#enter();
    };
    this.#boardText.oninput = (event) => {
      if ((event as InputEvent).inputType === "insertFromPaste") this.#enter();
    };
    this.#boardText.onkeydown = (event) => {
      // Enter begins the next row of a grid, but ends a board whose rows are apart by slashes.
      const isWhole = /^.*\/.*$/.test(this.#boardText.value) && !event.shiftKey;
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || isWhole)) return;
      event.preventDefault();
      this.#enter();
    };
    addEventListener("hashchange", () => this.#openLink());
  }

  /** The address of the puzzle on screen. */
  get address(): string {
    return new URL(this.#link ? writeLink(this.#link) : "", location.href).href;
  }

  /** Opens the puzzle in the address. Failing that there is a solved board, which a plain visit scrambles. */
  start(): void {
    const solved = Array.from({ length: 16 }, (_, cell) => (cell + 1) % 16);
    this.listener.onPuzzle(this.reader.read(solved), "stm");
    this.#link = { board: solved.join(" "), goal: "last", metric: "stm", anyLabels: false };
    if (!this.#openLink()) void this.scramble();
  }

  /** Makes `board`, in canonical text, the puzzle. */
  load(board: string, goal?: string): void {
    if (goal) this.#showGoal(goal);
    this.#attempt(() => this.#use(this.reader.read(board, { goal: this.#goal, anyLabels: true })));
  }

  /** Gives up a scramble that has not arrived yet. */
  cancel(): void {
    this.#scrambling?.abort();
  }

  async scramble(): Promise<void> {
    this.cancel();
    const [size, goal] = [this.#size, (menu("goal").value !== "custom" && this.#walledGoal) || this.#goal];
    this.listener.onScramble();
    const scrambling = (this.#scrambling = new AbortController());
    const { signal } = scrambling;
    const puzzle = { size, goal, metric: this.#metric, signal };
    const difficulty = (menu("difficulty").value || undefined) as Difficulty | undefined;
    button("scramble").classList.add("busy");
    try {
      const ordered = await this.worker
        .scramble({ ...puzzle, difficulty, timeMs: SCRAMBLE_MS })
        .catch(() => null);
      const { start } = ordered ?? (await this.worker.scramble(puzzle));
      if (signal.aborted) return;
      this.load(start, goal);
      if (!ordered) say("No board could be proved to have that difficulty in time, so this one is random.");
    } catch (error) {
      if (!signal.aborted) this.#showError(error);
    } finally {
      scrambling.abort();
      if (this.#scrambling === scrambling) button("scramble").classList.remove("busy");
    }
  }

  get #goal(): string {
    return menu("goal").value === "custom" ? this.#goalText.value : menu("goal").value;
  }

  get #size(): string {
    return `${menu("columns").value}x${menu("rows").value}`;
  }

  get #metric(): Metric {
    return menu("metric").value as Metric;
  }

  /** Whether the address has a puzzle, good or bad. */
  #openLink(): boolean {
    let link: Link | undefined;
    const isGood = this.#attempt(() => {
      link = readLink(location.hash);
      if (!link) return;
      this.#boardText.value = link.board;
      this.#showGoal(link.goal);
      menu("metric").value = link.metric;
      this.#use(this.reader.read(link.board, { goal: link.goal, anyLabels: link.anyLabels }));
    });
    if (!isGood) say("The link could not be read. The reason is beside its text, under “Your own board”.");
    return link !== undefined || !isGood;
  }

  #enter(): void {
    const options = {
      goal: this.#goal,
      blank: field("blank").value.trim() || undefined,
      anyLabels: field("any-labels").checked,
    };
    if (this.#attempt(() => this.#use(this.#readTyped(options), { keepText: true }))) this.listener.onReady();
  }

  /** The chosen size applies only to text that is no puzzle without it. */
  #readTyped(options: ReadOptions): Puzzle {
    try {
      return this.reader.read(this.#boardText.value, options);
    } catch (first) {
      try {
        return this.reader.read(this.#boardText.value, { ...options, size: this.#size });
      } catch {
        throw first;
      }
    }
  }

  #changeGoal(): void {
    box("custom-goal").hidden = menu("goal").value !== "custom";
    if (menu("goal").value !== "custom") this.#applyRules();
  }

  /** Gives the chosen goal and metric to the board on screen, or to the scramble that is on its way. */
  #applyRules(): void {
    if (this.#scrambling?.signal.aborted === false) void this.scramble();
    else this.load(this.#link?.board ?? "");
  }

  #use(puzzle: Puzzle, { keepText = false } = {}): void {
    const { width, height, start: board } = puzzle;
    if (Math.max(width, height) > MAX_SIDE) {
      throw new Error(
        `the page shows up to ${MAX_SIDE} columns and rows; the command line solves this board`,
      );
    }
    this.cancel();
    const goal = this.#nameOfGoal(puzzle) ?? puzzle.goal;
    this.#link = { board, goal, metric: this.#metric, anyLabels: !this.#reads(board, { goal }) };
    history.replaceState(null, "", writeLink(this.#link));
    if (!keepText) this.#boardText.value = board;
    this.#showSize(width, height);
    this.#showGoal(goal);
    this.#goalText.value = puzzle.goal;
    this.#walledGoal = puzzle.walls.length > 0 ? puzzle.goal : undefined;
    this.listener.onPuzzle(puzzle, this.#metric);
    if (puzzle.notice) say(sentence(puzzle.notice));
  }

  #nameOfGoal({ start, goal }: Puzzle): string | undefined {
    const names = [menu("goal").value, ...NAMED_GOALS].filter((name) => NAMED_GOALS.includes(name));
    return names.find((name) => this.reader.read(start, { goal: name, anyLabels: true }).goal === goal);
  }

  #reads(board: string, options: ReadOptions): boolean {
    try {
      return Boolean(this.reader.read(board, options));
    } catch {
      return false;
    }
  }

  #showSize(width: number, height: number): void {
    for (const [id, chosen] of Object.entries({ columns: width, rows: height })) {
      const sides = [...new Set([...MENU_SIDES, chosen])].sort((first, second) => first - second);
      menu(id).replaceChildren(...sides.map((side) => make("option", { text: `${side}` })));
      menu(id).value = `${chosen}`;
    }
  }

  #showGoal(goal: string): void {
    const isNamed = NAMED_GOALS.includes(goal);
    menu("goal").value = isNamed ? goal : "custom";
    box("custom-goal").hidden = isNamed;
    if (!isNamed) this.#goalText.value = goal;
  }

  #attempt(work: () => void): boolean {
    this.#showError(undefined);
    try {
      work();
      return true;
    } catch (error) {
      this.cancel();
      this.#showError(error);
      return false;
    }
  }

  #showError(error: unknown): void {
    const fault = error instanceof TilewiseError ? error : undefined;
    const rename = (text: string, [option, name]: [string, string]) => text.replace(option, name);
    const message = Object.entries(OPTION_NAMES).reduce(rename, describeError(error));
    for (const [name, input] of Object.entries({ board: this.#boardText, goal: this.#goalText })) {
      const isHere = error !== undefined && (name === "goal") === Boolean(fault?.inGoal);
      input.setAttribute("aria-invalid", `${isHere}`);
      setText(box(`${name}-error`), isHere ? message : "");
      setText(box(`${name}-excerpt`), isHere ? (fault?.excerpt ?? "") : "");
    }
  }
}
