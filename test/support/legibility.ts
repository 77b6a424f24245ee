/**
 * Runs in the page. Lists each control, in the dialog or menu in front or else anywhere, that is covered, cut off or too small once it
 * is scrolled to, and each word or icon that is too faint. It gives how many controls it saw, too.
 */
export function auditPage() {
  const CONTROLS =
    "button, input, select, textarea, summary, a[href], [tabindex], [role=treeitem], [role=option], [role=tab]";
  const root = [...document.querySelectorAll("dialog[open], [role=menu]")].at(-1) ?? document.body;
  const faults = [];
  const nameOf = (element) =>
    element ? `${element.localName} "${(element.ariaLabel ?? element.textContent).slice(0, 40)}"` : "nothing";
  const isLive = (element) =>
    element.checkVisibility({ visibilityProperty: true }) && !element.closest("[inert], :disabled");
  const ancestorsOf = (element) => (element ? [element, ...ancestorsOf(element.parentElement)] : []);
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

  const checkReach = (control) => {
    const fault = (what) => faults.push(`${nameOf(control)} ${what}`);
    // A script can scroll a box that hides its overflow, but a user can't.
    const places = ancestorsOf(control.parentElement).map((box) => [box, box.scrollLeft, box.scrollTop]);
    control.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const [box, left, top] of places) {
      const { overflowX, overflowY } = getComputedStyle(box);
      if (!/auto|scroll/.test(overflowX)) box.scrollLeft = left;
      if (!/auto|scroll/.test(overflowY)) box.scrollTop = top;
    }
    const { left, top, width, height } = control.getBoundingClientRect();
    const isSmall = control.matches("[type=checkbox], [type=radio], [type=range], svg *");
    if (Math.min(width, height) < (isSmall ? 8 : 20)) fault(`is only ${width}x${height}`);
    // An area may have things floating over its edges, or be longer than what scrolls it.
    const isArea = control.matches("[role=application], [role=group], [role=menu], svg *");
    const [across, down] = [Math.min(4, width / 4), Math.min(4, height / 4)];
    const points = isArea
      ? [[width / 2, Math.min(height / 2, 200)]]
      : [across, width / 2, width - across].flatMap((x) => [down, height - down].map((y) => [x, y]));
    const hits = points.map(([x, y]) => document.elementFromPoint(left + x, top + y));
    const stray = hits.findIndex((hit) => !control.contains(hit));
    if (stray >= 0) fault(`gives its click to ${nameOf(hits[stray])}`);
    if (control.matches("button") && control.scrollWidth > control.clientWidth + 1) fault("spills its words");
    if (control.matches("select, input[type=text], input[type=number]")) {
      const { fontSize, fontFamily, paddingLeft } = getComputedStyle(control);
      pen.font = `${fontSize} ${fontFamily}`;
      const words = control.selectedOptions?.[0]?.text ?? (control.value || control.placeholder || "");
      const room = control.clientWidth - 2 * parseFloat(paddingLeft) - (control.matches("select") ? 16 : 0);
      // A long name may be shortened, if enough is left to know it by.
      if (room < pen.measureText(words.slice(0, 8)).width) fault(`has no room for "${words}"`);
    }
    for (const [box, x, y] of places) box.scrollTo(x, y);
  };

  const luminanceOf = (colors) => {
    for (const [color, alpha] of [["#fff", 1], ...colors])
      Object.assign(pen, { fillStyle: color, globalAlpha: alpha }).fillRect(0, 0, 1, 1);
    const [red, green, blue] = Array.from(pen.getImageData(0, 0, 1, 1).data, (level) =>
      level <= 10 ? level / 3294 : ((level / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const checkContrast = (element, least, pseudo) => {
    const styles = ancestorsOf(element).map((each) => getComputedStyle(each));
    const opacity = styles.reduce((product, style) => product * style.opacity, 1);
    // It shows when the pointer is over its row.
    if (opacity === 0) return;
    const behind = styles.toReversed().map((style) => [style.backgroundColor, 1]);
    const ink = [getComputedStyle(element, pseudo).color, opacity];
    const pair = [luminanceOf(behind) + 0.05, luminanceOf([...behind, ink]) + 0.05];
    const ratio = Math.max(...pair) / Math.min(...pair);
    if (ratio < least) faults.push(`${nameOf(element)} has a contrast of ${ratio.toFixed(1)}`);
  };

  const all = [...root.querySelectorAll("*")].filter(isLive);
  const controls = all.filter((element) => element.matches(CONTROLS));
  controls.forEach(checkReach);
  for (const element of all) {
    const hasWords = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasWords || element.matches("select, textarea, [type=text], [type=number]"))
      checkContrast(element, 4.5);
    if (hasWords && parseFloat(getComputedStyle(element).fontSize) < 11)
      faults.push(`${nameOf(element)} is in small print`);
    if (element.placeholder) checkContrast(element, 4.5, "::placeholder");
    if (element.matches("svg.lucide")) checkContrast(element, 3);
  }
  return { faults, controls: controls.length };
}
