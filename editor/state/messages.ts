import { signal } from "@preact/signals";
import { busy, shorten } from "./app.ts";

/** Something to tell the user. An error stays until it is dismissed. */
export interface Notice {
  readonly text: string;
  readonly kind: "info" | "warning" | "error";
}

/** Something that the user must decide. The first choice is the safe one, and Escape gives none. */
export interface UserQuestion {
  readonly title: string;
  readonly text: string;
  readonly choices: readonly string[];
  answer(choice: string | undefined): void;
}

const MILLISECONDS = { info: 3000, warning: 8000 };

export const notices = signal<readonly Notice[]>([]);
export const question = signal<UserQuestion>();

export function tell(text: string, kind: Notice["kind"] = "info"): void {
  const notice = { text: shorten(text), kind };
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

export function messageOf(error: unknown): string {
  const text = shorten(error instanceof Error ? error.message : String(error));
  return /[.?!]$/.test(text) ? text : `${text}.`;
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

/** Runs slow work with editing held off. A failure is told after `failure`, and gives undefined. */
export async function attempt<T>(
  doing: string,
  failure: string,
  work: () => Promise<T>,
): Promise<T | undefined> {
  const outer = busy.peek();
  busy.value = doing;
  try {
    return await work();
  } catch (error) {
    tell(`${failure} ${messageOf(error)}`, "error");
    return undefined;
  } finally {
    busy.value = outer;
  }
}
