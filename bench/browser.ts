import { fileURLToPath } from "node:url";
import type { Page } from "playwright";
import { launchBrowser } from "../tools/browser/launch.ts";
import { servePage } from "../tools/browser/serve-page.ts";

/** Runs a task on a page in a new browser. */
export type Visit = <T>(task: (page: Page) => Promise<T>) => Promise<T>;

/** Serves the page of a script for as long as `work` takes. */
export async function withPage<T>(script: URL, work: (visit: Visit) => Promise<T>): Promise<T> {
  const served = await servePage(fileURLToPath(script));
  try {
    return await work(async (task) => {
      const browser = await launchBrowser();
      try {
        const page = await browser.newPage();
        await page.goto(served.url);
        return await task(page);
      } finally {
        await browser.close();
      }
    });
  } finally {
    served.close();
  }
}
