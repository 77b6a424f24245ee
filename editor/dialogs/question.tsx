import type { JSX } from "preact";
import { Dialog } from "../controls/dialog.tsx";
import type { UserQuestion } from "../state/messages.ts";

export function QuestionDialog({ question }: { question: UserQuestion }): JSX.Element {
  return (
    <Dialog title={question.title} class="question" onClose={() => question.answer(undefined)}>
      <p>{question.text}</p>
      <footer>
        {question.choices.map((choice, index) => (
          <button type="button" class={index === 0 ? "primary" : ""} onClick={() => question.answer(choice)}>
            {choice}
          </button>
        ))}
      </footer>
    </Dialog>
  );
}
