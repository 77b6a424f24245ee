import { parseDocument } from "../../formats/document.ts";
import { kindOfDocument, worldKindOf } from "../../formats/kind/by-keys.ts";
import { isFields, type Source } from "../../formats/source.ts";
import { readProject } from "../../formats/tiled/object-types.ts";
import { Loading } from "../../io/loading.ts";
import type { LoadOptions } from "../../io/options.ts";
import type { Platform } from "../../io/platform.ts";
import { declareLdtk } from "./ldtk.ts";
import { printDeclarations } from "./print.ts";
import { declareTiled } from "./tiled.ts";

/** How to generate types. */
export interface GenerateOptions extends Pick<LoadOptions, "root" | "limits" | "onWarning"> {
  /** Whether every map is loaded with its Tiled project, so that no member of a class is missing. */
  defaults?: boolean | undefined;
  /** Whether to leave out what exists at run time, as a `.d.ts` must. */
  typesOnly?: boolean | undefined;
}

/** The TypeScript that describes a Tiled or LDtk project. */
export function generateTypes(
  platform: Platform,
  location: string,
  { defaults = false, typesOnly = false, ...options }: GenerateOptions,
): Promise<string> {
  const { files, base, file, context } = new Loading(platform, location, options);
  return files.run(async () => {
    const project = await parseDocument((await files.named(base, "project")).bytes, file, context);
    const declared =
      worldKindOf(project.value) === "ldtk"
        ? await declareLdtk(project)
        : declareTiled(await readProject(checkTiled(project)), defaults);
    return printDeclarations(declared, { typesOnly });
  });
}

/** Any JSON would pass for a project with no types, and so would empty the file. */
function checkTiled(project: Source): Source {
  const { value } = project;
  const isProject = isFields(value)
    ? kindOfDocument(value) === "project" || value.type === "objecttypes" || "folders" in value
    : Array.isArray(value);
  if (isProject) return project;
  throw project.error(
    "unknown-format",
    "Types are made from a .tiled-project, a file of types that Tiled exported, or an LDtk project. This is none of them.",
  );
}
