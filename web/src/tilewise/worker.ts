// The worker's side of background.ts: it runs one request at a time.
// It does not import platform.ts, where a bundler would find this worker inside itself.
import { Engine } from "./engine.js";
import { type Failure, TilewiseError } from "./error.js";
import { Tables } from "./tables.js";
import type { Progress } from "./types.js";

type Run = { run: string; module: WebAssembly.Module; keepTables: boolean };
export type Order = Run | { cancel: true };
export type Report = { progress: Progress } | { result: unknown } | { failure: Failure } | { crash: string };

let engine: Engine | undefined;
let isCancelled = false;

const node = globalThis.process as NodeJS.Process | undefined;
const port = (node?.getBuiltinModule?.("node:worker_threads").parentPort ??
  globalThis) as unknown as MessagePort;
const report = (message: Report) => port.postMessage(message);

port.addEventListener("message", ({ data: order }: MessageEvent<Order>) => {
  isCancelled = "cancel" in order;
  if ("run" in order) void run(order).then(report);
  else engine?.cancel();
});

async function run({ run: request, module, keepTables }: Run): Promise<Report> {
  try {
    engine ??= await Engine.start(module, {
      pauses: true,
      tables: keepTables ? await Tables.open() : undefined,
    });
    const result = engine.runPausing(request, (progress) => report({ progress }));
    // The order to cancel may have come while the engine was starting.
    if (isCancelled) engine.cancel();
    return { result: await result };
  } catch (error) {
    if (error instanceof TilewiseError) return { failure: { ...error, message: error.message } };
    return { crash: error instanceof Error ? error.message : String(error) };
  }
}
