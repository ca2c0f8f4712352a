// Serves a folder on the loopback address: `node scripts/serve.js PORT` serves dist.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));

const TYPES = {
  ".bin": "application/octet-stream",
  ".png": "image/png",
  ".webmanifest": "application/manifest+json",
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

async function fileFor(folder, address) {
  const name = decodeURIComponent(address.split("?")[0]);
  const path = join(folder, name.endsWith("/") ? `${name}index.html` : name);
  if (!path.startsWith(folder + sep)) throw new Error("outside the folder");
  return { type: TYPES[extname(path)] ?? "text/plain", body: await readFile(path), path };
}

export function serve(folder, port = 0, edit = (body) => body) {
  const server = createServer((request, response) => {
    fileFor(resolve(folder), request.url).then(
      ({ type, body, path }) => response.writeHead(200, { "Content-Type": type }).end(edit(body, path)),
      () => response.writeHead(404).end("Not found"),
    );
  });
  return new Promise((started, failed) => {
    server.once("error", failed).listen(port, "127.0.0.1", () => {
      started({ url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() });
    });
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  try {
    console.log(`Serving ${(await serve(DIST, Number(process.argv[2] ?? 0))).url} until Ctrl-C`);
  } catch (error) {
    console.error(`Cannot serve the page (${error.message}); choose another port with --port`);
    process.exitCode = 1;
  }
}
