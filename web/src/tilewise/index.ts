import { Background } from "./background.js";
import { Engine } from "./engine.js";
import { type WasmSource, compile } from "./platform.js";
import { methods } from "./request.js";
import type { Solver, WorkerSolver } from "./types.js";

export { TilewiseError } from "./error.js";
export { type Picture, type PictureOptions, type Sighting, readPicture } from "./pictures.js";
export type { WasmSource } from "./platform.js";
export type * from "./types.js";

/**
 * A solver that works on the calling thread and answers at once, without promises. It suits scripts, a worker
 * of your own, and short time limits. It keeps the tables that it builds.
 *
 * ```js
 * const solver = await load();
 * solver.solve("123/456/.78").moves; // "RR"
 * ```
 */
export async function load(wasm?: WasmSource): Promise<Solver> {
  const engine = await Engine.start(await compile(wasm));
  return methods((makeRequest) => {
    const { json, onProgress, signal } = makeRequest();
    signal?.throwIfAborted();
    // Nothing but `onProgress` runs during the call, so only that can abort.
    return engine.run(json, (progress) => {
      onProgress?.(progress);
      signal?.throwIfAborted();
    });
  }) as Solver;
}

export interface WorkerOptions {
  /** Whether a browser keeps the tables between visits. Those of 4x4 boards take up to 100 MB. */
  keepTables?: boolean;
}

/** A solver with a worker of its own, which starts at the first call. Its calls run one after another. */
export function createWorker(wasm?: WasmSource, { keepTables = false }: WorkerOptions = {}): WorkerSolver {
  const background = new Background(wasm, keepTables);
  return {
    ...methods((request) => background.perform(request)),
    close: () => background.close(),
  } as WorkerSolver;
}

const shared = /* @__PURE__ */ createWorker();

/** {@link Solver.solve}, in a worker that these functions share. */
export const solve: WorkerSolver["solve"] = shared.solve;
/** {@link Solver.hint}, in the shared worker. */
export const hint: WorkerSolver["hint"] = shared.hint;
/** {@link Solver.check}, in the shared worker. */
export const check: WorkerSolver["check"] = shared.check;
/** {@link Solver.review}, in the shared worker. */
export const review: WorkerSolver["review"] = shared.review;
/** {@link Solver.scramble}, in the shared worker. */
export const scramble: WorkerSolver["scramble"] = shared.scramble;
/** {@link Solver.read}, in the shared worker. */
export const read: WorkerSolver["read"] = shared.read;
/** {@link Solver.convert}, in the shared worker. */
export const convert: WorkerSolver["convert"] = shared.convert;
