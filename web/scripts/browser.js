import { chromium } from "playwright-core";

/** The browser that CHROMIUM names, which `cargo xtask` sets. */
export function launch() {
  return chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
}
