import { signal } from "@preact/signals";
import { Disconnected } from "../workspace/workspace.ts";
import { busy, shorten } from "./app.ts";
import { inPlainWords } from "./wording.ts";

/** Something to tell the user. An error stays until it is dismissed, or its cause has gone. */
export interface Notice {
  readonly text: string;
  readonly kind: "info" | "warning" | "error";
  /** What it is about, by which it can be withdrawn. */
  readonly causes: readonly string[];
}

/** Something that the user must decide. The first choice is the safe one, and Escape gives none. */
export interface UserQuestion {
  readonly title: string;
  readonly text: string;
  readonly choices: readonly string[];
  answer(choice: string | undefined): void;
}

const MILLISECONDS = { info: 3000, warning: 8000 };

/** The slow work that has begun. It may end in any order. */
const underWay: string[] = [];

export const notices = signal<readonly Notice[]>([]);
export const question = signal<UserQuestion>();

export function tell(text: string, kind: Notice["kind"] = "info", ...causes: string[]): void {
  const notice = { text: shorten(text), kind, causes };
  notices.value = [
    ...notices
      .peek()
      .filter((each) => each.text !== notice.text)
      .slice(-3),
    notice,
  ];
  if (kind !== "error") setTimeout(() => dismiss(notice), MILLISECONDS[kind]);
}

export function dismiss(notice: Notice): void {
  notices.value = notices.peek().filter((each) => each !== notice);
}

/** Takes away the notices about something that has been put right. */
export function withdraw(cause: string): void {
  for (const notice of notices.peek()) if (notice.causes.includes(cause)) dismiss(notice);
}

export function messageOf(error: unknown): string {
  const text = inPlainWords(shorten(error instanceof Error ? error.message : String(error)));
  const sentence = text.replace(/^(?:the|this|it) /, (word) => word[0]!.toUpperCase() + word.slice(1));
  return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
}

export function ask<const T extends string>(
  title: string,
  text: string,
  choices: readonly T[],
): Promise<T | undefined> {
  question.peek()?.answer(undefined);
  return new Promise((resolve) => {
    const answer = (choice: string | undefined): void => {
      question.value = undefined;
      resolve(choice as T | undefined);
    };
    question.value = { title, text: shorten(text), choices, answer };
  });
}

/** Runs slow work with editing held off. A failure is told after `failure`, and gives undefined. It goes at the next try of that kind. */
export async function attempt<T>(
  doing: string,
  failure: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  if (!underWay.includes(doing)) withdraw(doing);
  underWay.push(doing);
  busy.value = doing;
  try {
    return await work();
  } catch (error) {
    tell(`${failure} ${messageOf(error)}`, "error", doing, ...(isDisconnection(error) ? ["connection"] : []));
    return undefined;
  } finally {
    underWay.splice(underWay.lastIndexOf(doing), 1);
    busy.value = underWay.at(-1);
  }
}

function isDisconnection(error: unknown): boolean {
  return error instanceof Disconnected || (error instanceof Error && isDisconnection(error.cause));
}
