import { type LoadOptions, TilewrightError } from "tilewright";
import type { Listing, MapRef, Workspace } from "./workspace.ts";

interface Folder extends Pick<LoadOptions, "project" | "keepColumns" | "level"> {
  folder: string;
  first?: string;
  files: Listing;
}

/** Joins the command that served this page. `first` is the map that it was asked to open. */
export async function connect(token: string): Promise<{ workspace: Workspace; first: MapRef | undefined }> {
  const call = async (
    route: string,
    query: Record<string, string> = {},
    init?: RequestInit,
  ): Promise<Response> => {
    const response = await fetch(`/api/${route}?${new URLSearchParams({ ...query, token })}`, init).catch(
      () => {
        throw new Error(
          "the command has stopped. Run tilewright edit again, and open the URL that it prints",
        );
      },
    );
    if (response.ok || response.status === 412) return response;
    throw new TilewrightError(response.status === 404 ? "not-found" : "unreadable", await response.text());
  };
  const describe = async (): Promise<Folder> => (await call("folder")).json() as Promise<Folder>;
  const { folder, first, level, project, keepColumns } = await describe();

  const workspace: Workspace = {
    root: folder.replace(/\/?$/, "/"),
    options: { project, keepColumns },
    list: async () => (await describe()).files,
    async read(location, opened) {
      const response = await call("file", {
        location,
        for: opened.location,
        ...(opened.level && { level: opened.level }),
      });
      return { bytes: new Uint8Array(await response.arrayBuffer()), stamp: response.headers.get("x-stamp")! };
    },
    async checkWrite(location) {
      await call("writable", { location });
    },
    async write(location, bytes, stamp) {
      const response = await call(
        "file",
        { location, stamp },
        { method: "PUT", body: new Blob([bytes as BlobPart]) },
      );
      return response.ok ? (response.json() as Promise<string>) : undefined;
    },
    stamps: async (locations) =>
      (await call("stamps", {}, { method: "POST", body: locations.join("\0") })).json() as Promise<string[]>,
  };
  return { workspace, first: first === undefined ? undefined : { location: first, level } };
}
