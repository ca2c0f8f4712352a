// Steps as the solver writes them, as the metrics count them, and as people are told them.
import type { Link } from "./link.js";
import { EMPTY, LETTERS, type Position, type Step, cellOf, stepOf, wayOf } from "./position.js";
import { t } from "./words.js";

/** Quotes keep a label such as `0` or `?` from being read as anything else. */
export function boardText(
  cells: readonly (string | null)[],
  width: number,
  isWall: (cell: number) => boolean,
): string {
  const words = cells.map((label, cell) => {
    const separator = cell === 0 ? "" : cell % width === 0 ? "/" : " ";
    return separator + (label === null ? "." : isWall(cell) ? "=" : JSON.stringify(label));
  });
  return (width === 1 || width === cells.length ? `${width}x${cells.length / width}: ` : "") + words.join("");
}

/** The solver's text of steps from `position`. */
export function write(position: Position, steps: readonly Step[]): string {
  const { rules, width } = position.puzzle;
  if (!rules) return steps.map((step) => LETTERS[wayOf(step) ^ 1]).join("");
  const words = split(position, steps, "piece").map((move) => {
    const [piece, cell] = [move.map((step) => position.apply(step))[0]!, cellOf(move[0]!)];
    const path = move.map((step) => LETTERS[wayOf(step)]).join("");
    return `${JSON.stringify(position.pieces[piece]!.label)}@${Math.floor(cell / width) + 1},${(cell % width) + 1}:${path}`;
  });
  for (const step of position.reversed(steps)) position.apply(step);
  return words.join(" ");
}

export function read(position: Position, text: string): Step[] {
  const { rules, width } = position.puzzle;
  if (!rules) {
    let blank = position.owners.indexOf(EMPTY);
    return Array.from(text, (letter) => LETTERS.indexOf(letter)).map((way) =>
      stepOf((blank += position.stride(way)), way ^ 1),
    );
  }
  const steps: Step[] = [];
  for (const [, name = "", row, column, path = ""] of text.matchAll(
    /("(?:\\.|[^"])*"|[^\s@:]+)(?:@(\d+),(\d+))?:([UDLR]+)/g,
  )) {
    const label = name.startsWith('"') ? (JSON.parse(name) as string) : name;
    const piece = row
      ? position.owners[(Number(row) - 1) * width + Number(column) - 1]!
      : position.pieces.findIndex((piece) => piece.label === label);
    for (const letter of path) {
      steps.push(stepOf(position.anchors[piece]!, LETTERS.indexOf(letter)));
      position.apply(steps.at(-1)!);
    }
  }
  for (const step of position.reversed(steps)) position.apply(step);
  return steps;
}

/** The parts of `steps` that count as one move each. */
export function split(position: Position, steps: readonly Step[], metric: Link["metric"]): Step[][] {
  const moves: Step[][] = [];
  steps.forEach((step, index) => {
    const last = steps[index - 1] ?? NaN;
    const [isStraight, isSame] = [
      wayOf(step) === wayOf(last),
      cellOf(step) === cellOf(last) + position.stride(wayOf(last)),
    ];
    const goesOn = { stm: false, step: false, mtm: isStraight, slide: isStraight && isSame, piece: isSame }[
      metric
    ];
    if (index > 0 && goesOn) moves.at(-1)!.push(step);
    else moves.push([step]);
  });
  return moves;
}

/** `first` and then `second`, less the steps that cancel where they meet. */
export function joined(position: Position, first: readonly Step[], second: readonly Step[]): Step[] {
  const cancelled = shared(position.reversed(first), second);
  return first.slice(0, first.length - cancelled).concat(second.slice(cancelled));
}

/** The length of their common start. */
export function shared(first: readonly Step[], second: readonly Step[]): number {
  const differs = first.findIndex((step, index) => step !== second[index]);
  return differs < 0 ? first.length : differs;
}

export interface Told {
  /** The pieces that move; the last is the one to push. */
  pieces: number[];
  labels: string;
  arrows: string;
  /** As in "12 left". */
  words: string;
}

/** One move from `position`. */
export function tell(position: Position, move: readonly Step[]): Told {
  const pieces = [...new Set(move.map((step) => position.apply(step)))];
  for (const step of position.reversed(move)) position.apply(step);
  const ways = (pieces.length > 1 ? move.slice(0, 1) : move).map(wayOf);
  const labels = pieces.map((piece) => position.pieces[piece]!.label).join(" ");
  const names = [t("up"), t("down"), t("left"), t("right")];
  const words = t("{0} {1}", labels, ways.map((way) => names[way]).join(", "));
  return { pieces, labels, arrows: ways.map((way) => "↑↓←→"[way]).join(""), words };
}
