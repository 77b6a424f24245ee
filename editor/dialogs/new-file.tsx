// Naming a new file that is no map, such as a world or a template.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Row, Select, TextInput } from "../controls/fields.tsx";
import { listing } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { folderOf } from "../workspace/workspace.ts";
import { faultOf } from "./file-name.tsx";

/** A name as it is being typed. */
export interface NewFile {
  /** The path from the workspace's root. */
  readonly typed: string;
  readonly extension: string;
  readonly extensions: readonly string[];
  /** Where it leads, if it is a free name. */
  readonly location: string | undefined;
  /** Why it is not. */
  readonly fault: string | undefined;
  readonly setTyped: (typed: string) => void;
  readonly setExtension: (extension: string) => void;
}

/** The state of a name, which starts as a free one beside the map. */
export function useNewFile(session: Session, stem: string, extensions: readonly string[]): NewFile {
  const { workspace, ref } = session.document.files;
  const taken = new Set(
    Object.values(listing.value).flatMap((paths) => paths.map((path) => path.toLowerCase())),
  );
  const [picked, setExtension] = useState(extensions[0]!);
  const [typed, setTyped] = useState(() => {
    const folder = ref.location.startsWith(workspace.root)
      ? folderOf(ref.location).slice(workspace.root.length)
      : "";
    const base = folder + stem.replace(/[^\p{L}\p{N} _-]/gu, "_");
    let free = base;
    for (let count = 2; taken.has(`${free}.${picked}`.toLowerCase()); count++) free = `${base}-${count}`;
    return free;
  });
  const ending = extensions.find((each) => typed.toLowerCase().endsWith(`.${each}`));
  const extension = ending ?? picked;
  const name = ending ? typed.slice(0, -ending.length - 1) : typed;
  const parts = name.split(/[/\\]/).map((part) => part.trim());
  const path = `${parts.join("/")}.${extension}`;
  const fault =
    faultOf(name) ??
    (taken.has(path.toLowerCase()) ? `${path} is there already. Choose another name.` : undefined);
  const location = fault ? undefined : workspace.root + path;
  return { typed, extension, extensions, location, fault, setTyped, setExtension };
}

export function NewFileField({ file }: { file: NewFile }): JSX.Element {
  const choices = file.extensions.map((each) => [each, `.${each}`] as const);
  return (
    <>
      <Row caption="File">
        <TextInput label="File name" live value={file.typed} onChange={file.setTyped} />
        {choices.length > 1 ? (
          <Select label="Format" value={file.extension} onChange={file.setExtension} choices={choices} />
        ) : (
          `.${file.extension}`
        )}
      </Row>
      <p class="note warning" role="status">
        {file.fault}
      </p>
    </>
  );
}
