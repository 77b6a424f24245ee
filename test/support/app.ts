import { onTestFinished } from "vitest";
import { sharedBrowser } from "./browser.ts";

/** Opens a page until the end of the test, which fails if the page has thrown. */
export async function openApp(url) {
  const page = await (await sharedBrowser()).newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  onTestFinished(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}
