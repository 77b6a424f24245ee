/** An XML element. Text among its children is printed as it is, with no indenting. */
export interface XmlNode {
  name: string;
  attributes: Record<string, string>;
  children: (XmlNode | string)[];
}

/** Characters that XML can't hold, even escaped. */
// oxlint-disable-next-line no-control-regex
export const NOT_XML = /[\0-\x08\v\f\x0e-\x1f\ufffe\uffff\p{Cs}]/gu;

const NAME = /^[\p{L}_][\p{L}\p{N}_.:-]*$/u;
const ESCAPES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Whether text can be the name of an element or attribute. */
export function isXmlName(name: string): boolean {
  // Of the letters, XML leaves out a few of Latin-1 and some symbols.
  return NAME.test(name) && !/[\xaa-\xbf\u2000-\u206f\u2190-\u2bff]/.test(name);
}

/** Whether a value is an element that can be printed. */
export function isXmlNode(value: unknown): value is XmlNode {
  const { name, attributes, children } = Object(value) as Partial<XmlNode>;
  return (
    typeof name === "string" &&
    isXmlName(name) &&
    Object.entries(Object(attributes) as object).every(
      ([key, text]) => isXmlName(key) && typeof text === "string",
    ) &&
    attributes !== undefined &&
    attributes !== null &&
    Array.isArray(children) &&
    children.every((child) => typeof child === "string" || isXmlNode(child))
  );
}

/** Prints a document as Tiled does, indented by one space. `onIllegal` hears of text from which characters are left out. */
export function printXml(root: XmlNode, onIllegal: (text: string) => void): string {
  const escape = (text: string, special: RegExp): string => {
    const legal = text.replace(NOT_XML, "");
    if (legal.length !== text.length) onIllegal(text);
    return legal.replace(special, (char) => ESCAPES[char] ?? `&#${char.charCodeAt(0)};`);
  };
  const parts = ['<?xml version="1.0" encoding="UTF-8"?>\n'];
  const print = ({ name, attributes, children }: XmlNode, depth: number): void => {
    parts.push(`<${name}`);
    for (const [key, value] of Object.entries(attributes))
      parts.push(` ${key}="${escape(value, /[&<>"\t\n\r]/g)}"`);
    if (children.length === 0) return void parts.push("/>");
    parts.push(">");
    const indented = children.every((child) => typeof child !== "string");
    for (const child of children) {
      if (indented) parts.push(`\n${" ".repeat(depth + 1)}`);
      if (typeof child === "string") parts.push(escape(child, /[&<>"\r]/g));
      else print(child, depth + 1);
    }
    parts.push(indented ? `\n${" ".repeat(depth)}</${name}>` : `</${name}>`);
  };
  print(root, 0);
  return `${parts.join("")}\n`;
}
