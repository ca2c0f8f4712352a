import { chromium } from "playwright-core";

/** The browser that CHROMIUM names, which `cargo xtask` sets. */
export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}

/** An ordinary Firefox, which FIREFOX names, driven by WebDriver BiDi. */
export async function launchFirefox() {
  // Later versions of Playwright use commands that Firefox 140 ESR lacks.
  const firefox = (await import("playwright-esr")).default._bidiFirefox;
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  });
}
