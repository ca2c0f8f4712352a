// Tiles cut from the user's picture, which stays in the browser's memory.
import { box, button, field, make, setText } from "./dom.js";

/** Every tile draws the whole picture, so a camera's is shrunk first. */
const LONGEST_SIDE = 1400;

export function offerPictures(): void {
  const [file, remove, numbers] = [field("picture"), button("remove-picture"), field("numbers")];
  let address: string | undefined;
  const show = (picture?: Blob) => {
    if (address) URL.revokeObjectURL(address);
    address = picture && URL.createObjectURL(picture);
    document.body.style.setProperty("--picture", address ? `url("${address}")` : null);
    document.body.classList.toggle("pictured", address !== undefined);
    box("picture-options").hidden = address === undefined;
    setText(box("picture-error"), "");
  };
  file.onchange = async () => {
    try {
      if (file.files?.[0]) show(await shrunk(file.files[0]));
    } catch {
      setText(box("picture-error"), "This browser cannot read that file as a picture.");
    }
  };
  remove.onclick = () => {
    file.value = "";
    file.focus();
    show();
  };
  numbers.onchange = () => document.body.classList.toggle("unlabelled", !numbers.checked);
}

async function shrunk(file: File): Promise<Blob> {
  const image = make("img", { src: URL.createObjectURL(file) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const [width, height] = [Math.ceil(image.width * scale), Math.ceil(image.height * scale)];
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d")!.drawImage(image, 0, 0, width, height);
  return new Promise((resolve, reject) => {
    canvas.toBlob((picture) => (picture ? resolve(picture) : reject(new Error("an empty picture"))));
  });
}
