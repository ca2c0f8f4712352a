// A puzzle as the part of a link after `#`, which is never sent to a server. Old links must always open.
import type { Metric, PieceMetric, Rules } from "../tilewise/index.js";
import { t } from "./words.js";

export interface Link {
  board: string;
  goal: string;
  metric: Metric | PieceMetric;
  anyLabels: boolean;
  /** Only for blocks, or several blanks. */
  rules?: Rules;
  blanks?: number;
}

const RULES = ["tiles", "blocks", "klotski", "rush-hour"];

/** The usual one comes first. */
export function metricsOf(rules: Rules | undefined): Link["metric"][] {
  if (rules === undefined) return ["stm", "mtm"];
  if (rules === "tiles") return ["step", "slide", "piece"];
  return rules === "rush-hour" ? ["slide", "step"] : ["piece", "slide", "step"];
}

/** Links to pieces have version 2, so that an older page refuses them and does not misread them. */
export function writeLink({ board, goal, metric, anyLabels, rules, blanks }: Link): string {
  const fields = new URLSearchParams({ v: rules ? "2" : "1", board, goal });
  if (metric !== metricsOf(rules)[0]) fields.set("metric", metric);
  if (anyLabels) fields.set("labels", "any");
  if (rules) fields.set("rules", rules);
  if (blanks) fields.set("blanks", `${blanks}`);
  return `#${fields.toString().replaceAll("%2F", "/")}`;
}

export function readLink(hash: string): Link | undefined {
  const fields = new URLSearchParams(hash.slice(1));
  if (!["1", "2"].includes(fields.get("v") ?? "1"))
    throw new Error(t("this link needs a newer version of the page"));
  const [board, blanks] = [fields.get("board"), Number(fields.get("blanks")) || undefined];
  if (board === null) return undefined;
  const named = fields.get("rules") ?? "tiles";
  const rules = named === "tiles" && (blanks ?? 1) === 1 ? undefined : (named as Rules);
  const metric = metricsOf(rules).find((metric) => metric === (fields.get("metric") ?? metric));
  if (!metric || !RULES.includes(named))
    throw new Error(t("the link has unknown rules, or an unknown metric"));
  return {
    board,
    goal: fields.get("goal") ?? "last",
    metric,
    anyLabels: fields.get("labels") === "any",
    rules,
    blanks,
  };
}
