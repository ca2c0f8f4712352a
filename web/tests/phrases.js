// Every phrase of the page, as a key of its dictionaries.
import { readFileSync, readdirSync } from "node:fs";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");

export function phrases() {
  const sources = readdirSync(new URL("../src/page", import.meta.url)).map((name) =>
    read(`src/page/${name}`),
  );
  const markup = read("static/index.html").replace(/<(noscript|kbd|h1)>.*?<\/\1>/gs, "<br>");
  const found = [
    ...sources.join("").matchAll(/\bt\(\s*"([^"]+)"/g),
    ...markup.matchAll(/aria-label="([^"]+)"/g),
    ...markup.matchAll(/>([^<]*[a-z][^<]*)</g),
  ];
  return [...new Set(found.map(([, phrase]) => phrase.trim().replace(/\s+/g, " ")))];
}
