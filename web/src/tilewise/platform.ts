// Loading and threads, in browsers and in Node.js. Node's modules are not imported, so bundlers leave them be.

const node = globalThis.process as NodeJS.Process | undefined;
const threads = node?.getBuiltinModule?.("node:worker_threads");

/** The module to use in place of the packaged tilewise.wasm: its address, its bytes, or it compiled. */
export type WasmSource = string | URL | BufferSource | WebAssembly.Module;

/** Vite's development server moves the package's scripts to a cache, and leaves the other files where they were. */
const home = /\/\.vite\/deps[^/]*\//.test(import.meta.url)
  ? import.meta.url.replace(/\.vite\/deps.*/, "tilewise/dist/tilewise/")
  : undefined;

/** A file of the package. Bundlers need to see its `usual` address written out. */
export function packagedFile(name: string, usual: URL): URL {
  return home ? new URL(name, home) : usual;
}

let packaged: Promise<WebAssembly.Module> | undefined;

export async function compile(source?: WasmSource): Promise<WebAssembly.Module> {
  if (source === undefined) {
    packaged ??= compile(packagedFile("tilewise.wasm", new URL("./tilewise.wasm", import.meta.url)));
    packaged.catch(() => (packaged = undefined));
    return packaged;
  }
  if (typeof source === "string" || source instanceof URL) return WebAssembly.compile(await bytesAt(source));
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

async function bytesAt(address: string | URL): Promise<BufferSource> {
  const files = node?.getBuiltinModule?.("node:fs/promises");
  const text = address.toString();
  if (files && !/^(https?|data|blob):/.test(text)) {
    return files.readFile(text.startsWith("file:") ? new URL(text) : text);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${text}: status ${response.status}`);
  return response.arrayBuffer();
}

export interface Thread<Sent> {
  post(message: Sent): void;
  /** Whether the thread keeps a Node.js program running. */
  keepAlive(isNeeded: boolean): void;
  terminate(): void;
}

export function startThread<Sent, Received>(
  onMessage: (message: Received) => void,
  onError: (error: Error) => void,
): Thread<Sent> {
  if (threads) {
    // Some of the parent's flags, such as --input-type, are refused in a worker.
    const worker = new threads.Worker(new URL("./worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onMessage).on("error", onError);
    return {
      post: (message) => worker.postMessage(message),
      keepAlive: (isNeeded) => (isNeeded ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  const worker = home
    ? new Worker(`${home}worker.js`, { type: "module" })
    : new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event: MessageEvent<Received>) => onMessage(event.data);
  worker.onerror = (event) => onError(new Error(event.message || "the solver's worker did not start"));
  return {
    post: (message) => worker.postMessage(message),
    keepAlive: () => {},
    terminate: () => worker.terminate(),
  };
}
