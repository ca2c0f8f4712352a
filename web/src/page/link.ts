// A puzzle as the part of a link after `#`, which is never sent to a server. Old links must always open.
import type { Metric } from "../tilewise/index.js";

export interface Link {
  board: string;
  goal: string;
  metric: Metric;
  anyLabels: boolean;
}

const VERSION = "1";

export function writeLink({ board, goal, metric, anyLabels }: Link): string {
  const fields = new URLSearchParams({ v: VERSION, board, goal });
  if (metric !== "stm") fields.set("metric", metric);
  if (anyLabels) fields.set("labels", "any");
  return `#${fields.toString().replaceAll("%2F", "/")}`;
}

export function readLink(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  if ((fields.get("v") ?? VERSION) !== VERSION)
    throw new Error("this link needs a newer version of the page");
  const [board, metric] = [fields.get("board"), fields.get("metric") ?? "stm"];
  if (board === null) return undefined;
  if (metric !== "stm" && metric !== "mtm") throw new Error("the link's metric is neither stm nor mtm");
  return { board, goal: fields.get("goal") ?? "last", metric, anyLabels: fields.get("labels") === "any" };
}
