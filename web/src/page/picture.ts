// Tiles cut from the user's picture, which stays in the browser.
import { box, button, field, make, setText } from "./dom.js";
import { t } from "./words.js";

/** Every tile draws the whole picture, so a camera's is shrunk first. */
const LONGEST_SIDE = 1400;

const [CACHE, NAME] = ["tilewise-picture", "picture"];

let current: Blob | undefined;

export const tilePicture = (): Blob | undefined => current;

/** Keeps `picture` for the next visit, where the browser allows it. */
async function keep(picture: Blob | undefined): Promise<void> {
  const cache = await caches.open(CACHE);
  await (picture ? cache.put(NAME, new Response(picture)) : cache.delete(NAME));
}

async function kept(): Promise<Blob | undefined> {
  return (await caches.match(NAME, { cacheName: CACHE }))?.blob();
}

export function offerPictures(): void {
  const [file, remove, numbers] = [field("picture"), button("remove-picture"), field("numbers")];
  let address: string | undefined;
  const show = (picture?: Blob) => {
    keep((current = picture)).catch(() => {});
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
      setText(box("picture-error"), t("This browser cannot read that file as a picture."));
    }
  };
  remove.onclick = () => {
    file.value = "";
    file.focus();
    show();
  };
  numbers.onchange = () => document.body.classList.toggle("unlabelled", !numbers.checked);
  document.body.classList.toggle("unlabelled", !numbers.checked);
  kept().then(
    (picture) => picture && !current && show(picture),
    () => {},
  );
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
