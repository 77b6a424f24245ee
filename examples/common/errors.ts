// Shows on the page whatever a game throws. A page loads this by itself first, so it runs even if the game's script can't.

/// <reference types="vite/types/importMeta.d.ts" />

/** Whether an error is on the page. */
export function hasFailed(): boolean {
  return document.getElementById("error") !== null;
}

function showError(error: unknown): void {
  document.getElementById("error")?.remove();
  const panel = Object.assign(document.createElement("div"), {
    id: "error",
    className: "plaque",
    role: "alert",
  });
  const text = document.createElement("p");
  const again = Object.assign(document.createElement("button"), { textContent: "Try again" });
  text.textContent = error instanceof Error ? error.message : String(error);
  again.addEventListener("click", () => location.reload());
  panel.append(text, again);
  document.body.append(panel);
}

addEventListener("unhandledrejection", ({ reason }) => showError(reason));
addEventListener("error", ({ error, message }) => showError(error ?? message));
// A script that can't be fetched tells only its own element, and gives no reason.
for (const script of document.scripts)
  script.addEventListener("error", () =>
    showError(
      "The game did not load: a map or a script of it can't be read. The server's output says which, and why.",
    ),
  );

// The next save may have mended the map, but a game that has stopped can't take it in.
import.meta.hot?.on("vite:beforeUpdate", () => hasFailed() && location.reload());
