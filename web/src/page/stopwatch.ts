import { box, setText } from "./dom.js";

/** The time from the first move to the last. */
export class Stopwatch {
  #earlierMs = 0;
  #startedAt: number | undefined;
  #ticker: ReturnType<typeof setInterval> | undefined;

  get text(): string {
    const seconds = Math.floor(this.#elapsedMs / 1000);
    return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
  }

  start(): void {
    this.#startedAt ??= performance.now();
    this.#ticker ??= setInterval(() => this.#show(), 200);
  }

  stop(): void {
    this.#earlierMs = this.#elapsedMs;
    clearInterval(this.#ticker);
    this.#startedAt = this.#ticker = undefined;
    this.#show();
  }

  reset(): void {
    this.stop();
    this.#earlierMs = 0;
    this.#show();
  }

  get #elapsedMs(): number {
    return this.#earlierMs + (this.#startedAt === undefined ? 0 : performance.now() - this.#startedAt);
  }

  #show(): void {
    setText(box("time"), this.text);
  }
}
