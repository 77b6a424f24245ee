import { type LoadOptions, TilewrightError } from "tilewright";
import { Disconnected, type Listing, type MapRef, type Workspace } from "./workspace.ts";

interface Folder extends Pick<LoadOptions, "project" | "keepColumns" | "level"> {
  folder: string;
  first?: string;
  files: Listing;
}

const NEW_URL = "Open the URL that it prints in a new tab, and then this tab works again";

/** Joins the command that served this page. `first` is the map that it was asked to open. */
export async function connect(given: string): Promise<{ workspace: Workspace; first: MapRef | undefined }> {
  let token = given;
  const call = async (
    route: string,
    query: Record<string, string> = {},
    init?: RequestInit,
  ): Promise<Response> => {
    const response = await fetch(`/api/${route}?${new URLSearchParams({ ...query, token })}`, init).catch(
      () => {
        throw new Disconnected(`the command has stopped. Run tilewright edit again. ${NEW_URL}`);
      },
    );
    if (response.status === 401)
      throw new Disconnected(`this page's URL lacks the token of the command that is running. ${NEW_URL}`);
    if (response.ok || response.status === 412) return response;
    throw new TilewrightError(response.status === 404 ? "not-found" : "unreadable", await response.text());
  };
  const describe = async (): Promise<Folder> => (await call("folder")).json() as Promise<Folder>;
  const { folder, first, level, project, keepColumns } = await describe();

  // A command that is run again has a new token. The tab that opens its URL hands that to those of the same folder.
  const tabs = new BroadcastChannel(`tilewright ${folder}`);
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel reaches only its own origin.
  tabs.postMessage(token);
  tabs.addEventListener("message", ({ data }: MessageEvent<string>) => {
    token = data;
    history.replaceState(undefined, "", `?token=${token}${location.hash}`);
  });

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
