import { X } from "lucide-preact";
import type { JSX } from "preact";
import { dismiss, notices } from "../state/messages.ts";
import { IconButton } from "./button.tsx";

export function Notices(): JSX.Element {
  return (
    <div class="notices" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice} class={notice.kind} role={notice.kind === "error" ? "alert" : "status"}>
          <p>{notice.text}</p>
          {notice.kind === "error" && <IconButton icon={X} label="Dismiss" onClick={() => dismiss(notice)} />}
        </div>
      ))}
    </div>
  );
}
