import { chromium } from "playwright";
import { browserSetup } from "../../tools/browser/launch.ts";

let browser;

/** The worker's one Chromium, which ends with it. With no GPU, pages cost less when they are not composited by GL. */
export function sharedBrowser() {
  return (browser ??= browserSetup().then(({ options }) =>
    chromium.launch({ ...options, args: [...options.args, "--disable-gpu-compositing"] }),
  ));
}
