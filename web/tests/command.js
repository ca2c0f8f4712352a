import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

const command =
  process.env.TILEWISE_COMMAND ?? fileURLToPath(new URL("../../target/debug/tilewise", import.meta.url));
const stores = mkdtempSync(join(tmpdir(), "tilewise-"));
after(() => rmSync(stores, { recursive: true }));

/** Runs the command with no stored tables, as a new instance of the module has none. */
export function native(words, options = {}) {
  const flags = Object.entries(options).flatMap(([name, value]) => [`--${name}`, `${value}`]);
  const env = { ...process.env, TILEWISE_TABLES: mkdtempSync(join(stores, "tables-")) };
  const threads = words[0] === "read" ? [] : ["--threads", "1"];
  return JSON.parse(execFileSync(command, [...words, ...flags, "--json", ...threads], { env }));
}
