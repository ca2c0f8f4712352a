// A puzzle from a picture that is pasted, dropped, chosen or taken. It is read in a worker, and never leaves the device.
import type { Sighting } from "../tilewise/index.js";
import { box, byId, field, reveal, say, sentence, setText } from "./dom.js";
import type { Editor } from "./editor.js";
import { tilePicture } from "./picture.js";
import type { Reading } from "./reading-worker.js";
import type { Setup } from "./setup.js";
import { t } from "./words.js";

export function acceptPictures(editor: Editor, setup: Setup): (file: File) => void {
  let worker: Worker | undefined;
  const fail = (message: string) => {
    say("");
    setText(box("shot-error"), `${t("The picture could not be read.")} ${sentence(message)}`);
    reveal(box("shot-error"));
  };
  const show = (picture: Blob, { width, start, goal, doubtful }: Sighting) => {
    const shot = byId("shot", HTMLImageElement);
    URL.revokeObjectURL(shot.src);
    shot.src = URL.createObjectURL(picture);
    const cells = start.split(/[ /]/).map((label) => (label === "0" ? null : label));
    editor.begin({ width, cells, doubtful: doubtful.map((cell) => cell - 1), pictured: { goal } });
  };
  const take = (file: File) => {
    if (file.type.startsWith("text/")) return void file.text().then((text) => setup.enter(text));
    worker?.terminate();
    const own = (worker = new Worker(new URL("./reading-worker.js", import.meta.url), { type: "module" }));
    own.onmessage = ({ data }: MessageEvent<Reading>) => {
      own.terminate();
      if ("fault" in data) fail(data.fault);
      else show(file, data);
    };
    own.onerror = () => fail(t("the reader could not be loaded"));
    own.postMessage({ picture: file, whole: tilePicture() });
    setText(box("shot-error"), "");
    say(t("Reading the picture…"));
  };
  const chooser = field("shot-file");
  chooser.onchange = () => {
    if (chooser.files?.[0]) take(chooser.files[0]);
    chooser.value = "";
  };
  document.ondragover = (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault();
  document.ondrop = ({ dataTransfer, target }) => {
    const file = target === field("picture") ? undefined : dataTransfer?.files[0];
    if (file) take(file);
    return !file;
  };
  return take;
}
