import { onTestFinished } from "vitest";
import { launchBrowser } from "../../tools/browser/launch.ts";

/** Opens a page until the end of the test, which fails if the page has thrown. */
export async function openApp(url) {
  const browser = await launchBrowser();
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await browser.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}
