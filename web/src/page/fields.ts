// The forms' own state: what has been typed and chosen, and the errors beside it.
import { TilewiseError } from "../tilewise/index.js";
import { box, describeError, setText } from "./dom.js";
import { recall, remember } from "./state.js";
import { t } from "./words.js";

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const KEY = "tilewise-fields";

/** Brings back the controls that are marked `data-kept`, except for text that has been typed meanwhile. */
export function keepFields(): void {
  const controls = [...document.querySelectorAll<Control>("[data-kept]")];
  const stored = recall<{ version: number; values: Record<string, string | boolean> }>(KEY);
  for (const control of controls) {
    const value = stored?.version === 1 ? stored.values[control.id] : undefined;
    if (typeof value === "boolean") Object.assign(control, { checked: value });
    else if (value !== undefined && (control instanceof HTMLSelectElement || !control.value))
      control.value = value;
  }
  const valueOf = (control: Control) =>
    control.type === "checkbox" ? (control as HTMLInputElement).checked : control.value;
  const save = () =>
    remember(KEY, {
      version: 1,
      values: Object.fromEntries(controls.map((control) => [control.id, valueOf(control)])),
    });
  for (const control of controls) control.addEventListener("input", save);
}

/** The library's advice, in the page's terms. */
export function explain(error: unknown): string {
  const advice = {
    "use the option anyLabels": t("tick “Accept any labels”"),
    "give the option blanks, and for blocks the option rules": t("or blocks, choose that kind of puzzle"),
    "the option blank": t("“Label of the blank”"),
    "give the option size": t("choose its columns and rows"),
  };
  return Object.entries(advice).reduce(
    (text, [option, name]) => text.replace(option, name),
    describeError(error),
  );
}

/** Shows an error beside the field that has it, or clears both. */
export function showError(error: unknown): void {
  const fault = error instanceof TilewiseError ? error : undefined;
  for (const name of ["board", "goal"]) {
    const isHere = error !== undefined && (name === "goal") === Boolean(fault?.inGoal);
    box(`${name}-text`).ariaInvalid = `${isHere}`;
    setText(box(`${name}-error`), isHere ? explain(error) : "");
    setText(box(`${name}-excerpt`), isHere ? (fault?.excerpt ?? "") : "");
    if (isHere && name === "goal") box("custom-goal").hidden = false;
  }
}

/** Whether `work` was done without an error. */
export function attempt(work: () => void): boolean {
  showError(undefined);
  try {
    work();
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}
