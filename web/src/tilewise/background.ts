// Requests queued for a worker, which keeps its tables from one to the next.
import { TilewiseError } from "./error.js";
import { type Thread, type WasmSource, compile, startThread } from "./platform.js";
import type { Request } from "./request.js";
import type { Order, Report } from "./worker.js";

/** How long a cancelled worker has to stop before it is replaced. Without JSPI it cannot hear the order. */
const GRACE_MS = "Suspending" in WebAssembly ? 3000 : 300;

interface Job extends Request {
  resolve(result: unknown): void;
  reject(error: unknown): void;
  isSettled: boolean;
}

export class Background {
  #module: Promise<WebAssembly.Module> | undefined;
  #thread: Thread<Order> | undefined;
  #waiting: Job[] = [];
  #running: Job | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly source: WasmSource | undefined,
    private readonly keepTables: boolean,
  ) {}

  async perform(makeRequest: () => Request): Promise<unknown> {
    const request = makeRequest();
    const { signal } = request;
    signal?.throwIfAborted();
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const job = { ...request, resolve, reject, isSettled: false };
        abort = () => this.#abandon(job, signal?.reason);
        signal?.addEventListener("abort", abort);
        this.#waiting.push(job);
        void this.#startNext();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  close(): void {
    const error = new DOMException("the solver was closed", "AbortError");
    for (const job of [this.#running, ...this.#waiting.splice(0)]) if (job) fail(job, error);
    this.#replaceThread();
  }

  async #startNext(): Promise<void> {
    if (this.#running) return;
    const job = (this.#running = this.#waiting.shift());
    this.#thread?.keepAlive(job !== undefined);
    if (!job) return;
    try {
      const module = await (this.#module ??= compile(this.source));
      if (job !== this.#running) return;
      if (job.isSettled) this.#finish();
      else
        (this.#thread ??= this.#startThread()).post({ run: job.json, module, keepTables: this.keepTables });
    } catch (error) {
      this.#module = undefined;
      if (job === this.#running) this.#crash(error);
    }
  }

  #startThread(): Thread<Order> {
    const thread: Thread<Order> = startThread<Order, Report>(
      (report) => thread === this.#thread && this.#receive(report),
      (error) => thread === this.#thread && this.#crash(error),
    );
    return thread;
  }

  #receive(report: Report): void {
    const job = this.#running;
    if (!job) return;
    if ("crash" in report) return this.#crash(new Error(report.crash));
    if ("progress" in report) {
      try {
        if (!job.isSettled) job.onProgress?.(report.progress);
      } catch (error) {
        this.#abandon(job, error);
      }
      return;
    }
    if ("failure" in report) job.reject(new TilewiseError(report.failure));
    else job.resolve(report.result);
    job.isSettled = true;
    this.#finish();
  }

  #abandon(job: Job, reason: unknown): void {
    if (job.isSettled) return;
    fail(job, reason);
    this.#waiting = this.#waiting.filter((other) => other !== job);
    if (job !== this.#running) return;
    this.#thread?.post({ cancel: true });
    this.#grace = setTimeout(() => this.#replaceThread(), GRACE_MS);
  }

  #crash(error: unknown): void {
    if (this.#running) fail(this.#running, error);
    this.#replaceThread();
  }

  #replaceThread(): void {
    this.#thread?.terminate();
    this.#thread = undefined;
    this.#finish();
  }

  #finish(): void {
    clearTimeout(this.#grace);
    this.#running = undefined;
    void this.#startNext();
  }
}

function fail(job: Job, error: unknown): void {
  job.isSettled = true;
  job.reject(error);
}
