import { chromium } from "playwright";
import { inject } from "vitest";

let browser;

/** The worker's one Chromium, which ends with it. With no GPU, pages cost less when they are not composited by GL. */
export function sharedBrowser() {
  const options = inject("launchOptions");
  return (browser ??= chromium.launch({ ...options, args: [...options.args, "--disable-gpu-compositing"] }));
}
