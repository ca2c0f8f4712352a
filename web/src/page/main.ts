import { createWorker, load } from "../tilewise/index.js";
import { acceptPictures } from "./camera.js";
import { box, button, byId, copy, describeError, ignoreStrayClicks, say } from "./dom.js";
import { Editor } from "./editor.js";
import { attempt, keepFields } from "./fields.js";
import { BoardInput } from "./input.js";
import { writeLink } from "./link.js";
import { offerPictures } from "./picture.js";
import { Play } from "./play.js";
import { readPuzzle } from "./puzzles.js";
import { Setup } from "./setup.js";
import { type State, Timeline } from "./state.js";
import { explainUnsolvable } from "./unsolvable.js";
import { chooseLanguage, t } from "./words.js";

/** It is served compressed, whatever the server does. */
async function loadModule(): Promise<WebAssembly.Module> {
  const response = await fetch("solver.bin");
  if (!response.ok) throw new Error(`status ${response.status}`);
  return WebAssembly.compile(
    await new Response(response.body!.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer(),
  );
}

async function main(): Promise<void> {
  const text = byId("board-text", HTMLTextAreaElement);
  let [isPasted, pasted] = [text.value !== "", undefined as File | string | undefined];
  let paste = (content: File | string) => void (pasted = content);
  keepFields();
  ignoreStrayClicks();
  // A paste counts anywhere on the page, and waits for the solver.
  document.onpaste = ({ clipboardData, target }) => {
    const content =
      clipboardData?.files[0] ??
      ((target as Element).closest("input, textarea") ? "" : clipboardData?.getData("text"));
    if (content) paste(content);
    isPasted ||= target === text;
    return !content;
  };
  byId("entry", HTMLFormElement).onsubmit = () => !(isPasted = true);

  // Text is read on this thread, for answers without delay. Every search is the worker's.
  const [module] = await Promise.all([loadModule(), chooseLanguage().catch(() => {})]);
  const [reader, worker] = [await load(module), createWorker(module, { keepTables: true })];
  const explain = (reason: string | undefined) =>
    explainUnsolvable(play.game.puzzle, reason, (board, goal) => {
      const { link } = play.game.state;
      attempt(() => setup.load({ ...link, board, goal: goal ?? link.goal, anyLabels: true }));
    });
  const open = (state: State) => {
    const puzzle = readPuzzle(reader, state.link);
    play.open(state, puzzle);
    setup.show(state, puzzle);
    editor.open(state);
    explain(state.draft ? undefined : puzzle.unsolvable?.reason);
    if (puzzle.unsolvable && !state.draft) say(t("This board cannot be solved."));
  };
  const timeline: Timeline = new Timeline(open, () => setup.openLink());
  const play: Play = new Play(reader, worker, timeline, explain);
  const setup: Setup = new Setup(reader, worker, timeline, play);
  const editor: Editor = new Editor(timeline, play, setup);
  new BoardInput(play.view, {
    game: () => (setup.isScrambling || play.game.state.draft ? undefined : play.game),
    play: (steps, goesOn) => play.play(steps, goesOn),
    hint: () => void play.hint(),
  });
  button("share").onclick = () => {
    const { href } = new URL(writeLink(play.game.state.link), location.href);
    void copy(href, button("share"), t("The browser refused to copy. The address bar has the link."));
  };
  offerPictures();
  const take = acceptPictures(editor, setup);
  paste = (content) => void (typeof content === "string" ? setup.enter(content) : take(content));

  timeline.restore();
  box("stage").ariaBusy = "false";
  if (pasted) paste(pasted);
  else if (isPasted) setup.enter();
  // Without it, the page only does not work offline.
  if ("serviceWorker" in navigator)
    navigator.serviceWorker.register("offline.js", { type: "module" }).catch(() => {});
  addEventListener("appinstalled", () => void fetch("tilewise/vision.wasm"));
}

main().catch((error: unknown) => say(`${t("The solver could not be loaded.")} ${describeError(error)}`));
