import type { JSX } from "preact";
import { Notices } from "./controls/notices.tsx";
import { QuestionDialog } from "./dialogs/question.tsx";
import { LeftPanels, RightPanels } from "./panels/sides.tsx";
import { StagePanel } from "./panels/stage-panel.tsx";
import { StatusBar } from "./panels/status-bar.tsx";
import { ToolBar, ToolOptions } from "./panels/tool-bar.tsx";
import { TopBar } from "./panels/top-bar.tsx";
import { Welcome } from "./panels/welcome.tsx";
import { busy, dialog, drawing, playing, session } from "./state/app.ts";
import { question } from "./state/messages.ts";

export function App(): JSX.Element {
  const shown = session.value;
  return (
    <div class="app">
      <TopBar />
      <aside class="left" aria-label="Maps and properties" inert={playing.value}>
        <LeftPanels session={shown} />
      </aside>
      {shown ? (
        <>
          <ToolBar />
          <ToolOptions session={shown} />
          <main>
            <StagePanel session={shown} />
          </main>
          <StatusBar session={shown} />
          <aside key={shown} class="right" aria-label="Layers and tiles" inert={playing.value}>
            <RightPanels session={shown} />
          </aside>
        </>
      ) : (
        <Welcome />
      )}
      <Shield />
      {dialog.value ?? <Notices />}
      {question.value && <QuestionDialog key={question.value} question={question.value} />}
    </div>
  );
}

/** Keeps the pointer from the panels while a file is read or written, or a gesture is open. */
function Shield(): JSX.Element {
  return <div class={busy.value ? "shield busy" : "shield"} hidden={!busy.value && !drawing.value} />;
}
