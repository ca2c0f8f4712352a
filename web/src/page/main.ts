import { createWorker, load } from "../tilewise/index.js";
import { announce, box, button, copy, describeError, reveal, say, setText } from "./dom.js";
import { BoardInput } from "./input.js";
import { offerPictures } from "./picture.js";
import { Play } from "./play.js";
import { Setup } from "./setup.js";
import { explainUnsolvable } from "./unsolvable.js";

const ARRANGING = "Choose two tiles to swap them, or drag one onto another.";

async function main(): Promise<void> {
  // Text is read on this thread, for answers without delay. Every search is the worker's.
  const [reader, worker] = [await load(), createWorker()];
  const play = new Play(reader, worker);
  const setup: Setup = new Setup(reader, worker, {
    onScramble: () => {
      arrange(false);
      play.rest();
    },
    onPuzzle: (puzzle, metric) => {
      play.open(puzzle, metric);
      // Half of the boards on the way to an arrangement are unsolvable, and that is no news.
      explainUnsolvable(input.isArranging ? { ...puzzle, unsolvable: null } : puzzle, (board, goal) => {
        setup.load(board, goal);
      });
      if (!input.isArranging) return announce(`A ${puzzle.width} by ${puzzle.height} puzzle is ready.`);
      play.view.mark("hinted", []);
      say(ARRANGING);
    },
    onReady: () => {
      play.view.element.focus({ preventScroll: true });
      reveal(box("stage"));
    },
  });
  const input: BoardInput = new BoardInput(play.view, {
    game: () => play.game,
    play: (slide) => {
      setup.cancel();
      play.game.play(slide);
    },
    hint: () => void play.hint(),
    swap: (first, second) => {
      announce(
        `Swapped ${[first, second].map((cell) => play.game.label(cell) ?? "the blank").join(" and ")}.`,
      );
      setup.load(play.game.textWithSwap(first, second));
    },
  });

  function arrange(isArranging: boolean): void {
    if (isArranging === input.isArranging) return;
    input.isArranging = isArranging;
    box("controls").hidden = isArranging;
    box("arranging").hidden = !isArranging;
    setText(button("arrange"), isArranging ? "Finish arranging" : "Arrange by hand");
    setup.load(play.game.text);
    play.view.element.focus({ preventScroll: true });
    reveal(box("stage"));
  }

  button("undo").onclick = () => play.game.undo();
  button("redo").onclick = () => play.game.redo();
  button("restart").onclick = () => play.restart();
  button("hint").onclick = () => void play.hint();
  button("solve").onclick = () => play.solve();
  button("arrange").onclick = () => arrange(!input.isArranging);
  button("arranged").onclick = () => arrange(false);
  button("share").onclick = () =>
    void copy(setup.address, button("share"), "The browser refused to copy. The address bar has the link.");
  offerPictures();
  setup.start();
}

main().catch((error: unknown) => say(`The solver could not be loaded. ${describeError(error)}`));
