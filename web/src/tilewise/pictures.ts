// Boards from pictures. crates/tilewise-vision-wasm/src/lib.rs is the other side.
import { Engine } from "./engine.js";
import { TilewiseError } from "./error.js";
import { type WasmSource, compile, packagedFile } from "./platform.js";

/** The file of a PNG, JPEG or WebP. */
export type Picture = Blob | ArrayBuffer | ArrayBufferView;

export interface PictureOptions {
  /** The finished picture, for tiles that have no numbers. */
  whole?: Picture;
  /** Columns and rows, as in `"4x4"`, if they are known. */
  size?: string;
  /** The module to use in place of the packaged vision.wasm. */
  wasm?: WasmSource;
}

/** The best reading of a picture. */
export interface Sighting {
  width: number;
  height: number;
  start: string;
  goal: string;
  /** The cells that may be misread, from 1 in reading order. Have them checked before the board is solved. */
  doubtful: number[];
}

const MAX_BYTES = 64 << 20;
const HEADER = 6;

let packaged: Promise<WebAssembly.Module> | undefined;

/** Reads a screenshot or a photograph, on the calling thread. One with no board, or several, is an error. */
export async function readPicture(
  picture: Picture,
  { whole, size, wasm }: PictureOptions = {},
): Promise<Sighting> {
  const sides = size === undefined ? ["0", "0"] : /^([2-9]|10)x([2-9]|10)$/.exec(size)?.slice(1);
  if (!sides) throw new TilewiseError({ message: "the size of a pictured board is from 2x2 to 10x10" });
  const [shot, finished] = [await bytesOf(picture), await bytesOf(whole ?? new Uint8Array())];
  const request = new Uint8Array(HEADER + shot.length + finished.length);
  new DataView(request.buffer).setUint32(0, shot.length, true);
  request.set(sides.map(Number), 4);
  request.set(shot, HEADER);
  request.set(finished, HEADER + shot.length);
  if (wasm === undefined) {
    packaged ??= compile(packagedFile("vision.wasm", new URL("./vision.wasm", import.meta.url)));
    packaged.catch(() => (packaged = undefined));
  }
  // An instance of its own gives the memory back afterwards.
  const engine = await Engine.start(await (wasm === undefined ? packaged! : compile(wasm)));
  return engine.run(request) as Sighting;
}

async function bytesOf(picture: Picture): Promise<Uint8Array> {
  if (!(picture instanceof Blob || picture instanceof ArrayBuffer || ArrayBuffer.isView(picture))) {
    throw new TilewiseError({ message: "a picture is a Blob, or the bytes of its file" });
  }
  if ((picture instanceof Blob ? picture.size : picture.byteLength) > MAX_BYTES) {
    throw new TilewiseError({ message: "a picture has at most 64 MiB" });
  }
  if (ArrayBuffer.isView(picture))
    return new Uint8Array(picture.buffer, picture.byteOffset, picture.byteLength);
  return new Uint8Array(picture instanceof Blob ? await picture.arrayBuffer() : picture);
}
