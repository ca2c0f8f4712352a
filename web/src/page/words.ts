// The page's words. English is the key: `{0}` stands for a value, and `|` divides the singular from the plural.
let dictionary: Record<string, string> = {};

export function t(text: string, ...values: (string | number)[]): string {
  const forms = (dictionary[text] ?? text).split("|");
  const form = values[0] === 1 ? forms[0]! : forms.at(-1)!;
  return form.replace(/\{(\d)\}/g, (_, index: string) => values[Number(index)]!.toLocaleString("en"));
}

/** Takes the first of the browser's languages that the page has. */
export async function chooseLanguage(): Promise<void> {
  if (!navigator.languages.find((language) => /^(en|zh)\b/.test(language))?.startsWith("zh")) return;
  ({ dictionary } = await import("./zh.js"));
  document.documentElement.lang = "zh-Hans";
  const translated = (text: string) => dictionary[text.trim().replace(/\s+/g, " ")] ?? text;
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = translated(texts.currentNode.nodeValue ?? "");
  for (const element of document.querySelectorAll("[aria-label]")) {
    element.ariaLabel = translated(element.ariaLabel ?? "");
  }
}

/** The library's name of a stage, such as `row 1 and column 1`. */
export function stageName(name: string): string {
  const [row, column] = [/row (\d+)/, /column (\d+)/].map((pattern) => pattern.exec(name)?.[1]);
  if (row && column) return t("Row {0} and column {1}", row, column);
  return row ? t("Row {0}", row) : column ? t("Column {0}", column) : t("The last tiles");
}
