import { FileBox } from "lucide-preact";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { TextInput } from "../controls/fields.tsx";
import { listing } from "../state/app.ts";
import { lookAgain } from "../state/open.ts";
import type { Session } from "../state/session.ts";
import { chooseTemplate, chosenTemplate } from "../state/templates.ts";
import { TilePicture } from "../tilesets/tile-picture.tsx";
import { folderOf, nameOf } from "../workspace/workspace.ts";
import { LongList } from "./long-list.tsx";

/** The workspace's templates, to choose the one that is placed. */
export function TemplateList({ session }: { session: Session }): JSX.Element {
  const [search, setSearch] = useState("");
  const { root } = session.document.files.workspace;
  const all = listing.value.template;
  const found = all.filter((path) => path.toLowerCase().includes(search.toLowerCase()));
  const sample = chosenTemplate.value;
  const current = all.find((path) => root + path === sample?.template!.location);
  // Its file may have changed since it was chosen, or be that of another workspace.
  useEffect(() => {
    lookAgain();
    if (current) void chooseTemplate(session, root + current);
    else chosenTemplate.value = undefined;
  }, []);
  if (all.length === 0)
    return (
      <p class="empty">There are no templates here yet. Select an object, and choose Save as a template.</p>
    );
  const map = sample?.layer!.map;
  const tile = sample && map!.resolve(sample.gid);
  return (
    <div class="side-panel">
      <div class="search">
        <TextInput
          label="Find a template"
          placeholder="Find a template"
          live
          value={search}
          onChange={setSearch}
        />
      </div>
      <LongList
        label="Templates"
        items={found}
        rowHeight={26}
        current={current}
        onChoose={(path) => void chooseTemplate(session, root + path)}
      >
        {(path) => (
          <>
            <FileBox size={14} aria-hidden="true" />
            <span class="name" title={path}>
              {nameOf(path)} <small>{folderOf(path)}</small>
            </span>
          </>
        )}
      </LongList>
      {sample && (
        <footer>
          {tile && <TilePicture map={map!} tileset={tile.tileset} id={tile.id} width={32} />}
          <span class="name">
            {sample.name} <small>{[sample.className, sample.shape].filter(Boolean).join(", ")}</small>
          </span>
        </footer>
      )}
    </div>
  );
}
