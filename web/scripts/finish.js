// The last step of a build: compresses the page's solver, and tells the service worker which files make this version.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DIST } from "./serve.js";

const read = (name) => readFileSync(join(DIST, name));
writeFileSync(join(DIST, "solver.bin"), gzipSync(read("tilewise/tilewise.wasm"), { level: 9 }));

const names = readdirSync(DIST, { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => /\.(bin|css|html|js|svg|wasm|webmanifest)$/.test(name) && name !== "offline.js")
  .sort();
const version = names.reduce((hash, name) => hash.update(read(name)), createHash("sha256")).digest("hex");
const build = { version, files: names.filter((name) => !name.endsWith(".wasm")) };
writeFileSync(join(DIST, "offline.js"), `self.build = ${JSON.stringify(build)};\n${read("offline.js")}`);
