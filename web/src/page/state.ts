// All that a person has done, in one state that the browser's history names and that survives a reload.
import type { Method } from "../tilewise/index.js";
import { type Link, writeLink } from "./link.js";
import type { Step } from "./position.js";

/** A solution that is being followed. */
export interface Line {
  /** The game's steps up to where it was asked for. */
  before: Step[];
  steps?: Step[];
  /** No solution from there is shorter. */
  least: number;
  method?: Method;
  /** Each with the steps before it. */
  stages?: { name: string; from: number }[];
}

/** A board that is being drawn or corrected. */
export interface Draft {
  width: number;
  /** With "=" for a wall. */
  cells: (string | null)[];
  doubtful: number[];
  /** The goal that came with a picture; for a correction, the line's method. */
  pictured?: { goal: string };
  resumes?: { method?: Method };
}

export interface State {
  version: 1;
  link: Link;
  /** Those from `made` on are undone. */
  steps: Step[];
  made: number;
  /** For each step: whether it began a turn, and whether it was the solver's. */
  flags: number[];
  hints: number;
  ms: number;
  isScramble?: boolean;
  line?: Line;
  draft?: Draft;
}

const [STATE, ORDER] = ["tilewise-state-", "tilewise-states"];
const MOST_KEPT = 30;

export function fresh(link: Link): State {
  return { version: 1, link, steps: [], made: 0, flags: [], hints: 0, ms: 0 };
}

/** Storage may be refused or full, and the page then does without it. */
export function recall<Value>(key: string): Value | undefined {
  try {
    return (JSON.parse(localStorage.getItem(key) ?? "null") as Value | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

interface Entry {
  id: string;
  /** The state itself, where storage did not take it. */
  state?: State;
}

export class Timeline {
  #state: State | undefined;
  #id = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  readonly #inMemory = new Map<string, State>();

  /** `open` shows a state, or throws. `openLink` is for an address that has none. */
  constructor(
    private readonly open: (state: State) => void,
    private readonly openLink: () => void,
  ) {
    addEventListener("popstate", () => {
      this.#write(false);
      this.restore();
    });
    for (const event of ["beforeunload", "pagehide"]) addEventListener(event, () => this.#write(true));
    document.addEventListener("visibilitychange", () => this.#write(true));
  }

  /** Shows the state of this entry of the history; else the latest, if the address has its puzzle or none. */
  restore(): void {
    const entry = history.state as Entry | null;
    const id = entry?.id ?? recall<string[]>(ORDER)?.[0] ?? "";
    const state = this.#inMemory.get(id) ?? entry?.state ?? recall<State>(STATE + id);
    try {
      if (state?.version !== 1 || (!entry && location.hash && location.hash !== writeLink(state.link)))
        return this.openLink();
      if (entry) this.#enter(id, state);
      else this.replace(structuredClone(state));
    } catch {
      this.openLink();
    }
  }

  /** Back returns to the state before. */
  push(state: State): void {
    this.#write(true);
    this.#add(state, this.#state ? "pushState" : "replaceState");
  }

  /** Shows a state that the history does not keep. */
  preview(state: State): void {
    this.open(state);
  }

  replace(state: State): void {
    this.#add(state, "replaceState");
  }

  /** Call this after a change to the current state. */
  save(): void {
    this.#timer ??= setTimeout(() => this.#write(true), 400);
  }

  #add(state: State, how: "pushState" | "replaceState"): void {
    const id = `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
    this.#enter(id, state);
    history[how]({ id } satisfies Entry, "", writeLink(state.link));
    this.#write(true);
  }

  #enter(id: string, state: State): void {
    this.open(state);
    [this.#id, this.#state] = [id, state];
    this.#inMemory.set(id, state);
    this.save();
  }

  /** `isCurrent` says whether the history is still at this state's entry. */
  #write(isCurrent: boolean): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const [id, state] = [this.#id, this.#state];
    if (!state) return;
    const order = [id, ...(recall<string[]>(ORDER) ?? []).filter((other) => other !== id)];
    for (const old of order.splice(MOST_KEPT)) remember(STATE + old, undefined);
    const isStored = remember(STATE + id, state) && remember(ORDER, order);
    const entry = history.state as Entry | null;
    if (isCurrent && entry?.id === id && (!isStored || entry.state))
      history.replaceState({ id, state } satisfies Entry, "");
  }
}
