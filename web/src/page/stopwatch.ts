import { box, setText } from "./dom.js";

/** The time from the first move to the last, which it keeps in the state that it is given. */
export class Stopwatch {
  #kept = { ms: 0 };
  #last: number | undefined;
  #ticker: ReturnType<typeof setInterval> | undefined;

  get text(): string {
    const hundredths = Math.floor(this.#kept.ms / 10);
    return `${Math.floor(hundredths / 6000)}:${((hundredths % 6000) / 100).toFixed(2).padStart(5, "0")}`;
  }

  open(kept: { ms: number }): void {
    this.stop();
    this.#kept = kept;
    this.#tick();
  }

  start(): void {
    this.#last ??= performance.now();
    this.#ticker ??= setInterval(() => this.#tick(), 70);
  }

  stop(): void {
    this.#tick();
    clearInterval(this.#ticker);
    this.#last = this.#ticker = undefined;
  }

  #tick(): void {
    if (this.#last !== undefined) this.#kept.ms -= this.#last - (this.#last = performance.now());
    setText(box("time"), this.text);
  }
}
