import type { Locator, Page } from "playwright";

/** A place on a finite map, in cells. A whole number is the middle of a cell. */
export type Spot = readonly [col: number, row: number];

/** Works the editor with real pointer and key events, as tests and benchmarks do. */
export class EditorDriver {
  readonly page: Page;
  /** The size of the map that is shown, in cells. */
  size: Spot;

  constructor(page: Page, size: Spot) {
    this.page = page;
    this.size = size;
  }

  /** Waits until a map is shown, and nothing is being read or written. */
  async ready(): Promise<void> {
    await this.page.locator(".stage").waitFor();
    await this.page.locator(".shield").waitFor({ state: "hidden" });
    await this.frame();
  }

  async frame(): Promise<void> {
    await this.page.evaluate(
      "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))",
    );
  }

  /** Where a spot is on the page. It goes by the corners of the map's backdrop. */
  async point([col, row]: Spot): Promise<[number, number]> {
    await this.frame();
    const { x, y } = (await this.page.locator(".stage").boundingBox())!;
    const shape = await this.page.locator(".backdrop").evaluate((element) => element.style.clipPath);
    const corners = shape.match(/-?[\d.]+(?:e[+-]?\d+)?/g)!.map(Number);
    const [across, down] = [(col + 0.5) / this.size[0], (row + 0.5) / this.size[1]];
    const along = (axis: number): number =>
      corners[axis]! +
      (corners[2 + axis]! - corners[axis]!) * across +
      (corners[6 + axis]! - corners[axis]!) * down;
    return [x + along(0), y + along(1)];
  }

  async hover(spot: Spot): Promise<void> {
    await this.page.mouse.move(...(await this.point(spot)));
  }

  /** Presses at the first spot, moves through the rest, and releases. */
  async drag(...spots: Spot[]): Promise<void> {
    await this.hold(...spots);
    await this.page.mouse.up();
  }

  /** The same, without the release. */
  async hold(first?: Spot, ...rest: Spot[]): Promise<void> {
    await this.hover(first!);
    await this.page.mouse.down();
    for (const spot of rest) await this.hover(spot);
  }

  /** Drags over the palette that is in front, which has so many columns. */
  async pick(columns: number, from: Spot, to: Spot = from): Promise<void> {
    await this.frame();
    const { x, y, width } = (await this.page.locator(".sheet").last().boundingBox())!;
    const at = ([col, row]: Spot): [number, number] => [
      x + ((col + 0.5) * width) / columns,
      y + ((row + 0.5) * width) / columns,
    ];
    await this.page.mouse.move(...at(from));
    await this.page.mouse.down();
    await this.page.mouse.move(...at(to));
    await this.page.mouse.up();
  }

  layer(name: string): Locator {
    return this.page.getByRole("treeitem", { name, exact: true });
  }

  /** The names of the layers, front to back. */
  layers(): Promise<string[]> {
    return this.page.locator("[role=treeitem] .name").allTextContents();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async click(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).last().click();
  }

  async menu(title: string, name: string): Promise<void> {
    await this.page.getByRole("navigation").getByRole("button", { name: title, exact: true }).click();
    await this.page.getByRole("menu").getByLabel(name, { exact: true }).click();
  }

  /** The input of that name that is in front. */
  field(name: string): Locator {
    return this.page
      .locator("input, select, textarea")
      .and(this.page.getByLabel(name, { exact: true }))
      .last();
  }

  async type(name: string, text: string | number): Promise<void> {
    await this.field(name).fill(String(text));
    await this.field(name).blur();
  }

  /** Saves by Ctrl+S, and waits until that is done. */
  async save(): Promise<void> {
    await this.press("Control+s");
    await this.page.locator(".unsaved").waitFor({ state: "detached" });
    await this.ready();
  }
}
