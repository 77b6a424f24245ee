/** Asks the user for files, or for a whole folder. Gives none if they cancel. */
export function pickFiles(
  options: Partial<Pick<HTMLInputElement, "accept" | "multiple" | "webkitdirectory">>,
): Promise<File[]> {
  const input = Object.assign(document.createElement("input"), { type: "file" }, options);
  return new Promise((resolve) => {
    for (const type of ["change", "cancel"])
      input.addEventListener(type, () => resolve([...(input.files ?? [])]));
    input.click();
  });
}
