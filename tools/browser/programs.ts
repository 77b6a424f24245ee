import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import path from "node:path";

/** The program that an environment variable names, or undefined if that is not set. */
export function programIn(variable: string): string | undefined {
  const setting = process.env[variable];
  if (!setting || existsSync(setting)) return setting || undefined;
  throw new Error(`${variable} is ${setting}, but there is no such file.`);
}

/** Where programs of these names may be: on the PATH, in the usual folders, or in some more. */
export function placesOf(names: readonly string[], ...more: string[]): string[] {
  const folders = [...(process.env.PATH ?? "").split(path.delimiter), "/usr/bin", "/snap/bin", ...more];
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
}

/** Where Windows may have installed a program. */
export function placesOnWindows(file: string): string[] {
  const { PROGRAMFILES, LOCALAPPDATA, "PROGRAMFILES(X86)": programFiles32 } = process.env;
  return [PROGRAMFILES, programFiles32, LOCALAPPDATA].flatMap((folder) =>
    folder ? [path.join(folder, file)] : [],
  );
}

/** Installs a browser's package, if this is root on Debian, and returns whether it tried. */
export function installWithApt(name: string): boolean {
  if (process.getuid?.() !== 0 || !existsSync("/etc/debian_version")) return false;
  console.error(`Installing ${name} with apt…`);
  // Mesa gives it llvmpipe, and text objects need a font.
  const packages = [
    name,
    "libegl1",
    "libegl-mesa0",
    "libgl1",
    "libgles2",
    "libgl1-mesa-dri",
    "fonts-dejavu-core",
  ];
  runInstaller("apt-get", ["update", "-qq"]);
  runInstaller("apt-get", ["install", "-y", "-qq", "--no-install-recommends", ...packages]);
  return true;
}

/** Runs a command to its end, showing only its errors. */
export function runInstaller(command: string, args: string[]): void {
  spawnSync(command, args, {
    stdio: ["ignore", "ignore", "inherit"],
    env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" },
  });
}
