// One instance of the WebAssembly module. crates/tilewise-wasm/src/host.rs is the other side.
import { type Failure, TilewiseError } from "./error.js";
import type { Tables } from "./tables.js";
import type { Progress } from "./types.js";

const [RESULT, FAILURE, PROGRESS] = [0, 1, 2];

/** JavaScript Promise Integration, where there is any, lets a search pause for the event loop. */
const { Suspending, promising } = WebAssembly as {
  Suspending?: new (wait: () => Promise<boolean>) => WebAssembly.ImportValue;
  promising?: (call: Exports["tilewise_call"]) => (length: number) => Promise<void>;
};

interface Exports {
  memory: WebAssembly.Memory;
  tilewise_call: (length: number) => void;
}

interface Call {
  request: Uint8Array;
  onProgress?: (progress: Progress) => unknown;
  isCancelled: boolean;
  result?: unknown;
  error?: unknown;
}

export class Engine {
  #exports!: Exports;
  #call: Call | undefined;
  #canPause = false;

  /** An engine that `pauses` can be cancelled by a message, and must be run with {@link Engine.runPausing}. */
  static async start(
    module: WebAssembly.Module,
    { pauses = false, tables }: { pauses?: boolean; tables?: Tables } = {},
  ): Promise<Engine> {
    const engine = new Engine();
    engine.#canPause = pauses && Suspending !== undefined;
    const instance = await WebAssembly.instantiate(module, { host: engine.#imports(tables) });
    engine.#exports = instance.exports as unknown as Exports;
    return engine;
  }

  run(request: string | Uint8Array, onProgress?: Call["onProgress"]): unknown {
    const call = this.#begin(request, onProgress);
    try {
      this.#exports.tilewise_call(call.request.length);
    } catch (trap) {
      call.error ??= trap;
    }
    return this.#end(call);
  }

  async runPausing(request: string, onProgress?: Call["onProgress"]): Promise<unknown> {
    if (!this.#canPause || !promising) return this.run(request, onProgress);
    const call = this.#begin(request, onProgress);
    await promising(this.#exports.tilewise_call)(call.request.length).catch((trap: unknown) => {
      call.error ??= trap;
    });
    return this.#end(call);
  }

  cancel(): void {
    if (this.#call) this.#call.isCancelled = true;
  }

  #begin(request: string | Uint8Array, onProgress: Call["onProgress"]): Call {
    if (this.#call) throw new TilewiseError({ message: "a solver cannot be called from its own onProgress" });
    const bytes = typeof request === "string" ? new TextEncoder().encode(request) : request;
    return (this.#call = { request: bytes, onProgress, isCancelled: false });
  }

  #end(call: Call): unknown {
    this.#call = undefined;
    if ("error" in call) throw call.error;
    return call.result;
  }

  #imports(tables: Tables | undefined): WebAssembly.ModuleImports {
    const bytes = (at: number, length: number) =>
      new Uint8Array(this.#exports.memory.buffer, at >>> 0, length);
    const text = (at: number, length: number) =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes(at, length));
    const isCancelled = () => this.#call!.isCancelled;
    return {
      read_request: (at: number, length: number) => bytes(at, length).set(this.#call!.request),
      send_message: (kind: number, at: number, length: number) =>
        receive(this.#call!, kind, JSON.parse(text(at, length))),
      normalize: (at: number, length: number) =>
        (this.#call!.request = new TextEncoder().encode(text(at, length).normalize())).length,
      keeps_tables: () => tables !== undefined,
      table_length: (name: number, length: number) => tables?.length(text(name, length)),
      read_table: (name: number, length: number, offset: number, at: number, count: number) =>
        tables?.read(text(name, length), offset, bytes(at, count)),
      write_table: (
        name: number,
        length: number,
        head: number,
        headLength: number,
        at: number,
        count: number,
      ) => tables?.write(text(name, length), [bytes(head, headLength), bytes(at, count)]),
      milliseconds: performance.now.bind(performance),
      is_cancelled: this.#canPause ? new Suspending!(() => nextTask().then(isCancelled)) : isCancelled,
    };
  }
}

function receive(call: Call, kind: number, content: unknown): void {
  if (kind === RESULT) call.result = content;
  else if (kind === FAILURE) call.error ??= new TilewiseError(content as Failure);
  else if (kind !== PROGRESS) call.error = new Error(`a fault in tilewise: ${content as string}`);
  else if (!("error" in call)) {
    // An exception must not pass through the module, which would be left in mid-search.
    try {
      call.onProgress?.(content as Progress);
    } catch (error) {
      Object.assign(call, { error, isCancelled: true });
    }
  }
}

/** Lets waiting messages in. Unlike a timer, a channel adds no delay. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = () => resume(port1.close());
    port2.postMessage(null);
  });
}
