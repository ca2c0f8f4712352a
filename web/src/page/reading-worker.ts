// The other side of camera.ts.
import { type Sighting, readPicture } from "../tilewise/pictures.js";

export type Reading = Sighting | { fault: string };

onmessage = async ({ data: { picture, whole } }: MessageEvent<{ picture: Blob; whole?: Blob }>) => {
  const byPieces = (error: unknown) =>
    whole ? readPicture(picture, { whole }) : Promise.reject(error as Error);
  const read = readPicture(picture).catch(byPieces);
  postMessage(await read.catch((error: Error): Reading => ({ fault: error.message })));
};
