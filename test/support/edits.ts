// Small maps written as pictures, and gestures with keys held, for the tests of the editor's tools.

export const TILESET = `<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>`;

/** A layer of an 8x6 map, from rows as `rowsOf` gives them. Missing rows and columns are empty. */
export function layerText(name, rows = [], attributes = "") {
  const cells = Array.from(
    { length: 48 },
    (_, index) => parseInt(rows[index >> 3]?.[index & 7] ?? ".", 36) || 0,
  );
  return `<layer name="${name}" width="8" height="6" ${attributes}><data encoding="csv">${cells.join()}</data></layer>`;
}

/** An 8x6 Tiled map round some layers, which are given ids. */
export function mapOf(layers, { grid = `orientation="orthogonal"`, tilesets = TILESET } = {}) {
  let id = 0;
  const body = layers.join("").replace(/<(?:layer|objectgroup|group) /g, (tag) => `${tag}id="${++id}" `);
  return `<map version="1.10" ${grid} width="8" height="6" tilewidth="16" tileheight="16">${tilesets}${body}</map>`;
}

/** Drags with a key held. */
export async function dragWith(editor, key, ...spots) {
  await editor.page.keyboard.down(key);
  await editor.drag(...spots);
  await editor.page.keyboard.up(key);
}

/** Waits until the editor says something. */
export const said = ({ page }, text) => page.locator(".notices").getByText(text).first().waitFor();

/** The name of the selected layer. */
export const selectedLayer = ({ page }) =>
  page.locator("[role=treeitem][aria-selected=true] .name").textContent();

/** Opens a map from the list. */
export async function showMap(editor, name) {
  await editor.page.getByText(name, { exact: true }).first().click();
  await editor.page.getByRole("heading", { name }).waitFor();
  await editor.ready();
}
