// A board that is being drawn, arranged, or checked against its picture.
import type { Setup } from "./setup.js";
import { announce, box, button, field, hide, makeButton, reveal, say, setText, setVariables } from "./dom.js";
import { explain } from "./fields.js";
import { ARROWS } from "./input.js";
import { boardText } from "./notation.js";
import type { Play } from "./play.js";
import { NAMED_GOALS } from "./puzzles.js";
import { type Draft, type State, type Timeline } from "./state.js";
import { shape, sizeGrid } from "./tiles.js";
import { t } from "./words.js";

type Tool = "swap" | "draw" | "erase" | "wall";

const TOOLS: Tool[] = ["swap", "draw", "erase", "wall"];
/** Rush Hour reads `O` and `X` as no car. */
const NAMES = [..."ABCDEFGHIJKLMNPQRSTUVWYZ"];
const MOST_KEYS = 100;

export class Editor {
  readonly #grid = box("draft");
  #state!: State;
  #cells: HTMLElement[] = [];
  #chosen: number | undefined;
  #pressed: number | undefined;

  constructor(
    private readonly timeline: Timeline,
    private readonly play: Play,
    private readonly setup: Setup,
  ) {
    button("arrange").onclick = () => this.begin();
    button("correct").onclick = () => this.begin({ resumes: { method: this.#state.line?.method } });
    button("arranged").onclick = () => this.#finish();
    button("cancel-draft").onclick = () =>
      timeline.push({ ...structuredClone(this.#state), draft: undefined });
    button("clear-draft").onclick = () => this.#change(() => this.#draft.cells.fill(null));
    for (const tool of TOOLS) field(`tool-${tool}`).onchange = () => this.#change(() => {});
    const cellAt = ({ clientX, clientY }: MouseEvent) =>
      this.#cellOf(document.elementFromPoint(clientX, clientY));
    this.#grid.onpointerdown = (event) => (this.#pressed = cellAt(event));
    this.#grid.onpointerup = (event) => {
      const [first, last] = [this.#pressed, cellAt(event)];
      if (first === undefined || last === undefined) return;
      if (first !== last && ["swap", "draw"].includes(this.#tool)) this.#chosen = first;
      this.#choose(last, true);
    };
    this.#grid.onclick = ({ detail, target }) => detail === 0 && this.#choose(this.#cellOf(target), false);
    this.#grid.onkeydown = (event) => {
      const stride = [-this.#draft.width, this.#draft.width, -1, 1][ARROWS.indexOf(event.key)];
      if (stride) event.preventDefault();
      this.#cells[(this.#cellOf(event.target) ?? 0) + (stride ?? NaN)]?.focus();
    };
  }

  get #draft(): Draft {
    return this.#state.draft!;
  }

  get #hasBlocks(): boolean {
    return !this.#draft.pictured && (this.#state.link.rules ?? "tiles") !== "tiles";
  }

  get #tool(): Tool {
    return TOOLS.find((tool) => field(`tool-${tool}`).checked)!;
  }

  /** From the board on screen, unless `given` has another. */
  begin(given: Partial<Draft> = {}): void {
    const { position, puzzle, state } = this.play.game;
    this.timeline.push({
      ...structuredClone(state),
      draft: { width: puzzle.width, cells: position.cells, doubtful: [], ...given },
    });
    reveal(box("stage"));
    this.#cells[this.#draft.doubtful[0] ?? 0]?.focus({ preventScroll: true });
  }

  open(state: State): void {
    this.#state = state;
    document.body.classList.toggle("drafting", !!state.draft);
    box("board").hidden = !!state.draft;
    for (const id of ["draft", "arranging"]) {
      if (state.draft) box(id).hidden = false;
      else hide(box(id));
    }
    if (!state.draft) return;
    const isChecked = !!(state.draft.pictured ?? state.draft.resumes) && !this.#hasBlocks;
    box("tools").hidden = isChecked;
    box("shot").hidden = !state.draft.pictured || !box("shot").getAttribute("src");
    field("tool-swap").parentElement!.hidden = this.#hasBlocks;
    field("tool-draw").parentElement!.hidden = button("clear-draft").hidden = !this.#hasBlocks;
    field(this.#hasBlocks ? "tool-draw" : "tool-swap").checked = true;
    this.#change(() => {});
  }

  #cellOf(target: EventTarget | null): number | undefined {
    const cell = this.#cells.findIndex((tile) => target instanceof Node && tile.contains(target));
    return cell < 0 ? undefined : cell;
  }

  /** Swapping and drawing take two cells. */
  #choose(cell: number | undefined, byPointer: boolean): void {
    if (cell === undefined) return;
    const [first, tool] = [this.#chosen, this.#tool];
    if (tool === "erase" || tool === "wall")
      this.#change(() => this.#toggle(cell, tool === "wall" ? "=" : null));
    else if (first !== undefined)
      this.#change(() => (tool === "swap" ? this.#swap(first, cell) : this.#drawBlock(first, cell)));
    else {
      this.#chosen = cell;
      this.#draw();
    }
    if (!byPointer) this.#cells[cell]?.focus();
  }

  #change(work: () => void): void {
    work();
    this.#chosen = undefined;
    this.timeline.save();
    this.#draw();
  }

  #swap(first: number, second: number): void {
    const { cells, doubtful } = this.#draft;
    [cells[first], cells[second]] = [cells[second]!, cells[first]!];
    this.#draft.doubtful = doubtful.filter((cell) => cell !== first && cell !== second);
    announce(t("Swapped {0} and {1}.", this.#name(first), this.#name(second)));
  }

  /** Takes away what is on `cell`. The numbers above a tile's close up. */
  #remove(cell: number): void {
    const { cells } = this.#draft;
    const label = cells[cell];
    cells[cell] = null;
    if (label === null || label === "=" || (this.#hasBlocks && /[卒兵]/.test(label!))) return;
    cells.forEach((other, index) => {
      if (this.#hasBlocks) cells[index] = other === label ? null : other;
      else if (Number(other) > Number(label)) cells[index] = `${Number(other) - 1}`;
    });
  }

  #toggle(cell: number, content: string | null): void {
    const { cells } = this.#draft;
    const next = `${cells.filter((label) => label !== null && label !== "=").length + 1}`;
    const wanted = cells[cell] !== content ? content : this.#hasBlocks ? null : next;
    this.#remove(cell);
    cells[cell] = wanted;
  }

  #drawBlock(first: number, last: number): void {
    const { cells, width } = this.#draft;
    const isBetween = (line: (cell: number) => number, cell: number) =>
      (line(cell) - line(first)) * (line(cell) - line(last)) <= 0;
    const own = [...cells.keys()].filter(
      (cell) =>
        isBetween((cell) => cell % width, cell) && isBetween((cell) => Math.floor(cell / width), cell),
    );
    for (const cell of own) this.#remove(cell);
    const label = NAMES.find((name) => !cells.includes(name)) ?? `${first + 1}`;
    for (const cell of own) cells[cell] = label;
  }

  #name(cell: number): string {
    const label = this.#draft.cells[cell];
    return label === "=" ? t("Wall") : (label ?? t("Blank"));
  }

  #draw(): void {
    const [{ cells, width, doubtful, pictured }, chosen] = [this.#draft, this.#chosen];
    sizeGrid(this.#grid, cells, width);
    this.#cells = cells.map((label, cell) => {
      const tile = shape("button", [cell], width, label === "=" ? "" : (label ?? ""));
      const isRed = this.#hasBlocks && label === "A";
      const marks = {
        wall: label === "=",
        blank: label === null,
        doubtful: doubtful.includes(cell),
        chosen: cell === chosen,
        home: isRed,
      };
      for (const [name, isOn] of Object.entries(marks)) tile.classList.toggle(name, isOn);
      setVariables(tile, {
        hue: isRed ? 22 : this.#hasBlocks ? 60 + (((label?.codePointAt(0) ?? 0) * 67) % 270) : 240,
      });
      const name = marks.doubtful ? t("{0}, doubtful", this.#name(cell)) : this.#name(cell);
      return Object.assign(tile, {
        ariaLabel: t("{0}, row {1}, column {2}", name, Math.floor(cell / width) + 1, (cell % width) + 1),
        tabIndex: cell ? -1 : 0,
      });
    });
    this.#grid.replaceChildren(...this.#cells);
    // With a cell chosen, the tile that belongs there can be named in place of looked for.
    const keys =
      chosen === undefined || this.#tool !== "swap" || cells.length > MOST_KEYS ? [] : [...cells.keys()];
    keys.sort((one, other) => (cells[one] ?? "").localeCompare(cells[other] ?? "", "en", { numeric: true }));
    const distinct = keys.filter((cell, index) => cells[cell] !== cells[keys[index - 1] ?? -1]);
    box("keypad").replaceChildren(
      ...distinct.map((cell) => makeButton(this.#name(cell), () => this.#choose(cell, false))),
    );
    setText(box("draft-error"), "");
    const isRushHour = this.#state.link.rules === "rush-hour";
    const advice = {
      swap:
        chosen === undefined
          ? t("Choose two tiles to swap them, or drag one onto another.")
          : t("Which tile belongs here?"),
      draw: isRushHour
        ? t("Drag from one end of a car to the other. Car A is the one to free.")
        : t("Drag from one corner of a block to the other, or tap both."),
      erase: t("Tap a cell to empty it."),
      wall: t("Tap a cell to wall it, or to open it again."),
    };
    const check =
      doubtful.length > 0
        ? t("The marked cells may be misread. Tap one to correct it.")
        : t("This is what was read. Tap a cell to correct it.");
    say(pictured && chosen === undefined ? check : advice[this.#tool]);
  }

  #finish(): void {
    const [{ cells, width, pictured, resumes }, { link }] = [this.#draft, this.#state];
    const [board, blanks] = [
      boardText(cells, width, (cell) => cells[cell] === "="),
      cells.filter((cell) => cell === null).length,
    ];
    const rules = this.#hasBlocks ? link.rules : blanks > 1 ? "tiles" : undefined;
    const drawn = {
      ...link,
      board,
      goal: pictured?.goal ?? link.goal,
      anyLabels: true,
      rules,
      blanks: rules === "tiles" ? blanks : undefined,
    };
    // A goal of one's own may not fit new walls.
    const old = this.play.game.puzzle;
    const isReshaped = cells.some((cell, index) => (cell === "=") !== old.walls.includes(index));
    if (!pictured && isReshaped && !NAMED_GOALS.includes(link.goal) && rules !== "blocks")
      drawn.goal = "last";
    try {
      this.setup.load(drawn);
      if (resumes) this.play.solve(resumes.method);
    } catch (error) {
      setText(
        box("draft-error"),
        explain(error).replace(/^Line \d+, column \d+: (.)/, (_, first: string) => first.toUpperCase()),
      );
    }
  }
}
