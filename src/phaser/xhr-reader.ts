import * as Phaser from "phaser";
import { TilewrightError } from "../core/errors.ts";
import { DEFAULT_LIMITS, type Limits } from "../core/limits.ts";
import { fetchBytes, fileTooLarge } from "../io/fetch-bytes.ts";
import type { ResourceReader } from "../io/options.ts";

/** Reads files as a scene's loader does: with its headers, credentials, timeout and retries. */
export function readerLike(
  { xhr, maxRetries }: Phaser.Loader.LoaderPlugin,
  mapUrl: string,
  given: Partial<Limits> | undefined,
): ResourceReader {
  const limits = { ...DEFAULT_LIMITS, fileBytes: given?.fileBytes ?? DEFAULT_LIMITS.fileBytes };
  const settings = { ...xhr };
  const { origin } = new URL(mapUrl);
  return (url, { signal }) =>
    // A map can name any server, and must not send the game's credentials there.
    new URL(url).origin === origin
      ? request(url, settings, limits, signal, maxRetries)
      : fetchBytes(url, { signal }, limits);
}

function request(
  url: string,
  settings: Phaser.Types.Loader.XHRSettingsObject,
  limits: Limits,
  signal: AbortSignal,
  retries: number,
): Promise<Uint8Array> {
  return new Promise((resolve, reject) => {
    const file = {
      src: url,
      xhrSettings: { responseType: "arraybuffer" },
      onLoad({ status, response }: XMLHttpRequest) {
        // An app's own files, such as those of Cordova, have no status.
        if (status < 300) resolve(new Uint8Array(response as ArrayBuffer));
        else
          reject(
            new TilewrightError(
              status === 404 ? "not-found" : "unreadable",
              `the server answered ${status}.`,
            ),
          );
      },
      onError() {
        if (retries > 0) resolve(request(url, settings, limits, signal, retries - 1));
        else reject(new Error("the server could not be reached in time"));
      },
      onProgress({ loaded, total }: ProgressEvent) {
        if (Math.max(loaded, total) > limits.fileBytes) stop(fileTooLarge(limits));
      },
      onAbort() {},
    };
    const xhr = Phaser.Loader.XHRLoader(file as unknown as Phaser.Loader.File, settings);
    const stop = (reason: Error): void => {
      reject(reason);
      xhr.abort();
    };
    signal.addEventListener("abort", () => stop(signal.reason as Error));
  });
}
