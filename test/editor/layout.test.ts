import { expect, test } from "vitest";
import { RED } from "../support/canvas.ts";
import { colorAt, mapText, openEditor } from "../support/editor.ts";
import { auditPage } from "../support/legibility.ts";
import { AT_FULL_LENGTH } from "../support/length.ts";

const WINDOWS = [
  { width: 800, height: 600 },
  { width: 820, height: 1180 },
  { width: 1280, height: 720 },
  ...(AT_FULL_LENGTH
    ? [
        { width: 1100, height: 700 },
        { width: 1920, height: 1080 },
      ]
    : []),
];
const NAME = "the long road from the harbour to the keep, second draft.tmx";
const TERRAIN = `<wangsets><wangset name="Land" type="corner" tile="-1"><wangcolor name="Grass" color="#00ff00" tile="-1" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`;
const THINGS = `<objectgroup id="9" name="Things"><object id="1" name="door" x="16" y="16" width="16" height="16">
  <properties><property name="leads to" value="the inn"/><property name="locked" type="bool" value="true"/></properties></object></objectgroup>`;
const FILES = {
  [NAME]: mapText({ layers: ["Ground", "A layer with a very long name indeed"], more: TERRAIN }).replace(
    "</map>",
    `${THINGS}</map>`,
  ),
  "other.tmx": mapText(),
};

async function openAudited(options) {
  const { editor, page } = await openEditor(FILES, { place: NAME, ...options });
  await editor.ready();
  // A fault is listed once, with the first state that had it.
  const found = new Map();
  const audit = async (state) => {
    const { faults, controls } = await page.evaluate(auditPage);
    expect(controls).toBeGreaterThan(0);
    for (const fault of faults) if (!found.has(fault)) found.set(fault, `${fault}: ${state}`);
    return controls;
  };
  return { editor, page, audit, faults: () => [...found.values()] };
}

/** Presses each of some controls where it is, in a quarter of the time that Playwright's click takes. */
async function pressEach(page, selector, then) {
  const controls = page.locator(selector);
  for (let index = 0; index < (await controls.count()); index++) {
    const [name, x, y] = await controls.nth(index).evaluate((control) => {
      control.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = control.getBoundingClientRect();
      return [control.ariaLabel ?? control.textContent, left + width / 2, top + height / 2];
    });
    await page.mouse.click(x, y);
    await then(name, controls.nth(index));
  }
}

test("in any window, every control is readable and takes its own click, with every tool and selection", async () => {
  const { editor, page, audit, faults } = await openAudited();
  expect(await page.locator(".tool-bar button").count()).toBeGreaterThan(15);
  for (const [index, size] of WINDOWS.entries()) {
    await page.setViewportSize(size);
    await page.emulateMedia({ colorScheme: index % 2 ? "light" : "dark" });
    const where = `${size.width}x${size.height}`;
    const counts = { false: 0, true: 0 };
    for (const selected of [false, true]) {
      await pressEach(page, ".tool-bar button", async (name, button) => {
        // Changing the kind of layer may drop the selection, so each tool makes its own.
        await editor.press(selected ? "Control+a" : "Control+Shift+A");
        expect(await button.getAttribute("aria-pressed"), `${name} at ${where}`).toBe("true");
        counts[selected] += await audit(`${name} ${selected ? "with" : "without"} a selection at ${where}`);
      });
    }
    expect(counts.true, "a selection brings controls of its own").toBeGreaterThan(counts.false);
    await pressEach(page, "aside [role=tab]", (name) => audit(`the ${name} tab at ${where}`));
    await editor.press("g");
    await audit(`Play at ${where}`);
    await editor.press("Escape");
  }
  expect(faults()).toEqual([]);
});

test.for(["light", "dark"])(
  "menus and dialogs fit the least window, in the %s theme",
  async (colorScheme) => {
    const { editor, page, audit, faults } = await openAudited({ colorScheme, viewport: WINDOWS[0] });
    const [red, green, blue] = await page.evaluate(() =>
      getComputedStyle(document.body).backgroundColor.match(/\d+/g).map(Number),
    );
    expect(Math.min(red, green, blue) > 200).toBe(colorScheme === "light");

    const auditDialog = async (name) => {
      await page.locator("dialog[open]").waitFor();
      await audit(name);
      await pressEach(page, "dialog [role=tab]", (tab) => audit(`${name}, ${tab}`));
      await editor.press("Escape");
    };
    const asking = [];
    await pressEach(page, "[aria-haspopup=menu]:enabled", async (menu) => {
      await audit(`the ${menu} menu`);
      const items = await page
        .locator("nav [role=menuitem]:enabled")
        .evaluateAll((all) => all.map((item) => item.ariaLabel));
      asking.push(...items.filter((item) => item.endsWith("…")).map((item) => [menu, item]));
      await editor.press("Escape");
    });
    expect(asking.length).toBeGreaterThan(5);
    for (const [menu, item] of asking) {
      await editor.menu(menu, item);
      await auditDialog(item);
    }
    for (const button of ["Edit tileset", "Add a tileset", "Shortcuts"]) {
      await editor.click(button);
      await auditDialog(button);
    }
    expect(faults()).toEqual([]);
  },
);

test("the bars hold any number of controls, and the map keeps still as they grow", async () => {
  const { editor, page, audit, faults } = await openAudited({ viewport: { width: 1100, height: 700 } });
  const multiply = (selector, count) =>
    page.locator(selector).evaluateAll((all, times) => {
      for (const each of all) for (let made = 0; made < times; made++) each.after(each.cloneNode(true));
    }, count);
  await editor.pick(4, [0, 0]);
  await editor.drag([3, 3]);
  const [before, stage] = [await editor.point([3, 3]), await page.locator(".stage").boundingBox()];
  await multiply(".tool-options > button:last-of-type", 30);
  await editor.frame();
  expect((await page.locator(".stage").boundingBox()).y).toBeGreaterThan(stage.y);
  expect((await editor.point([3, 3]))[1]).toBeCloseTo(before[1], 0);
  expect(await colorAt(editor, [3, 3])).toBe(RED);

  await multiply(".tool-bar button:last-child", 15);
  await multiply("aside header > button:last-of-type, .tabs > :last-child, .status-bar > :last-child", 6);
  await multiply("aside > section:last-child", 2);
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await audit(`${size.width}x${size.height}`);
  }
  expect(faults()).toEqual([]);

  // The audit itself must see a control that is covered, and one that is faint.
  await page.locator(".tool-options").evaluate((bar) => {
    bar.style.cssText = "--icon: #ddd";
    const { x, y, width, height } = bar.querySelector("button").getBoundingClientRect();
    const cover = document.body.appendChild(document.createElement("div"));
    cover.style.cssText = `position: fixed; z-index: 99; left: ${x}px; top: ${y}px; width: ${width}px; height: ${height}px`;
  });
  await audit("spoilt");
  expect(faults().join()).toMatch(/gives its click to.*has a contrast of/);
});
