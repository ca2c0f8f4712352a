import { t } from "./words.js";

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

export const box = (id: string) => byId(id, HTMLElement);
export const button = (id: string) => byId(id, HTMLButtonElement);
export const field = (id: string) => byId(id, HTMLInputElement);
export const menu = (id: string) => byId(id, HTMLSelectElement);

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), properties);
}

export function makeButton(textContent: string, onclick: () => void, className = ""): HTMLButtonElement {
  return make("button", { type: "button", textContent, onclick, className });
}

export function setVariables(element: HTMLElement, variables: Record<string, string | number>): void {
  for (const [name, value] of Object.entries(variables)) element.style.setProperty(`--${name}`, `${value}`);
}

/** Writes only a change, so that a live region does not repeat itself. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

/** Unlike `disabled`, this leaves the focus where it is. Handlers must cope with being called all the same. */
export function setAvailable(control: HTMLElement, isAvailable: boolean): void {
  control.setAttribute("aria-disabled", `${!isAvailable}`);
}

/** Hides a part of the page without dropping the focus. */
export function hide(part: HTMLElement): void {
  if (part.contains(document.activeElement)) box("board").focus({ preventScroll: true });
  part.hidden = true;
}

/** Shows a line under the board, which screen readers speak. */
export function say(text: string): void {
  setText(box("message"), text);
}

/** Tells screen readers what others can see on the board. */
export function announce(text: string): void {
  setText(box("announcement"), text);
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function reveal(element: HTMLElement): void {
  element.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
}

export function sentence(text: string): string {
  return `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
}

export function describeError(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

export async function copy(text: string, source: HTMLElement, refusal: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return say(refusal);
  }
  announce(t("Copied"));
  source.dataset.done = t("Copied");
  source.classList.add("copied");
  setTimeout(() => source.classList.remove("copied"), 1500);
}

let wakeLock: Promise<WakeLockSentinel | undefined> | undefined;

/** Keeps the screen on, where the browser allows it. A hidden page loses its lock, and asks again. */
export function stayAwake(isWanted: boolean): void {
  void wakeLock?.then((lock) => lock?.release());
  wakeLock =
    isWanted && "wakeLock" in navigator ? navigator.wakeLock.request().catch(() => undefined) : undefined;
  document.onvisibilitychange = isWanted ? () => stayAwake(true) : null;
}

/** The second click of a double one may land on whatever has taken the first button's place. */
export function ignoreStrayClicks(): void {
  let first: Element | null = null;
  const guard = (event: MouseEvent) => {
    const control = (event.target as Element).closest("button:not(.tile), label, summary");
    if (event.detail < 2 || control === first) return void (first = control);
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", guard, { capture: true });
}
