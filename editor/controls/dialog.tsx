import { X } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusMap } from "../commands/focus.ts";
import { busy, dialog, session } from "../state/app.ts";
import { IconButton } from "./button.tsx";
import { Notices } from "./notices.tsx";

interface DialogProps {
  title: string;
  class?: string;
  /** The words on the button that submits it. With none, it has only a cross. */
  action?: string;
  disabled?: boolean;
  /** It closes unless this gives false. */
  onSubmit?: () => boolean | Promise<boolean>;
  onClose?: () => void;
  children: ComponentChildren;
}

export function closeDialog(): void {
  dialog.value = undefined;
}

/** A modal dialog. Escape closes it, and the focus goes back to where it was, or to a map that it has opened. */
export function Dialog({
  title,
  action,
  disabled,
  onSubmit,
  onClose = closeDialog,
  children,
  ...rest
}: DialogProps): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, before] = [element.current!, document.activeElement as HTMLElement | null];
    const map = session.peek();
    shown.showModal();
    const first = shown.querySelector<HTMLElement>(
      ".body :is(input:not([hidden]), select, button, [tabindex]), footer button",
    );
    first?.focus();
    if (first instanceof HTMLInputElement && first.type === "text") first.select();
    return () => {
      shown.close();
      if (session.peek() === map && before?.isConnected) before.focus();
      else focusMap();
    };
  }, []);

  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    const own = dialog.peek();
    if (onSubmit && !disabled && !busy.peek() && (await onSubmit()) && dialog.peek() === own) onClose();
  };
  const cancel = (event: Event): void => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog ref={element} aria-label={title} onCancel={cancel} {...rest}>
      <form onSubmit={(event) => void submit(event)} noValidate>
        <header>
          <h2>{title}</h2>
          <IconButton icon={X} label="Close" onClick={onClose} />
        </header>
        <div class="body">{children}</div>
        {action && (
          <footer>
            <button type="button" onClick={onClose}>
              Cancel
            </button>
            <button type="submit" class="primary" disabled={disabled}>
              {action}
            </button>
          </footer>
        )}
      </form>
      {dialog.value && onClose === closeDialog && <Notices />}
    </dialog>
  );
}
