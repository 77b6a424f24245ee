import { FolderOpen, Upload } from "lucide-preact";
import type { JSX } from "preact";
import { IconButton } from "../controls/button.tsx";
import { pickFiles } from "../controls/file-picker.ts";
import { canOpenFolders, importFiles, openFolder, token } from "../state/local-files.ts";

const WAYS = [
  {
    label: "Open a folder…",
    icon: FolderOpen,
    run: () => (canOpenFolders() ? openFolder() : pickFiles({ webkitdirectory: true }).then(importFiles)),
  },
  { label: "Open files…", icon: Upload, run: () => pickFiles({ multiple: true }).then(importFiles) },
];

/** On the static site, the ways to get at maps. */
export function OpenButtons({ compact }: { compact?: boolean }): JSX.Element {
  return (
    <>
      {(token === undefined ? WAYS : []).map(({ label, icon: Icon, run }) =>
        compact ? (
          <IconButton icon={Icon} label={label} onClick={() => void run()} />
        ) : (
          <button type="button" onClick={() => void run()}>
            <Icon size={15} aria-hidden="true" />
            {label}
          </button>
        ),
      )}
    </>
  );
}
