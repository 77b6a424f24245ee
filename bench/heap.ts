import type { Page } from "playwright";

/** The bytes that a page keeps after collection: its JavaScript heap with its buffers, and Chromium's own objects. */
export async function bytesKept(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  for (let pass = 0; pass < 3; pass++) await session.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return usedSize + embedderHeapUsedSize + backingStorageSize;
}

interface Allocations {
  selfSize: number;
  children: Allocations[];
  callFrame: { url: string };
}

/** The bytes that a page's own scripts allocate during some work, whether or not they are kept. */
export async function bytesAllocated(page: Page, work: () => Promise<void>): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.startSampling", {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await work();
  const { profile } = await session.send("HeapProfiler.stopSampling");
  await session.detach();
  const total = ({ selfSize, children, callFrame }: Allocations, inScript: boolean): number => {
    const own = inScript || callFrame.url.endsWith(".js");
    return children.reduce((sum, child) => sum + total(child, own), own ? selfSize : 0);
  };
  return total(profile.head, false);
}
