/** The fields of a {@link TilewiseError}, as they pass between threads. */
export interface Failure {
  message: string;
  line?: number | null;
  column?: number | null;
  excerpt?: string | null;
  inGoal?: boolean;
}

/** Bad input, or a request that cannot be met. An unsolvable board is an answer, not an error. */
export class TilewiseError extends Error {
  override readonly name = "TilewiseError";
  /** The line of the fault, from 1, if it is in one place. */
  readonly line: number | null;
  /** The character in that line, from 1. */
  readonly column: number | null;
  /** Two lines: the text around the fault, and a `^` under it. */
  readonly excerpt: string | null;
  /** Whether the fault is in the `goal` option. */
  readonly inGoal: boolean;

  constructor(failure: Failure) {
    super(failure.message);
    this.line = failure.line ?? null;
    this.column = failure.column ?? null;
    this.excerpt = failure.excerpt ?? null;
    this.inGoal = failure.inGoal ?? false;
  }
}
