// For `cargo xtask bench web`: solves each line of standard input in a metric, within a limit of nodes.
import { readFileSync } from "node:fs";
import { load } from "tilewise";

const [metric, nodes] = process.argv.slice(2);
const solver = await load();
for (const board of readFileSync(0, "utf8").trim().split("\n")) {
  console.log(JSON.stringify(solver.solve(board, { metric, nodes: Number(nodes) })));
}
