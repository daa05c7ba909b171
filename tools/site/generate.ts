import { type FSWatcher, watch } from "node:fs";
import { join } from "node:path";
import { foldersBelow } from "../folders.js";
import { compileKernels } from "../kernels.js";
import { writeExercises } from "./exercises.js";
import { writeGltfWriter } from "./gltf-writer.js";
import { writeLanguage } from "./language.js";
import { writeLibrary } from "./library.js";
import { dropStaleOutput } from "./loaders.js";
import { root } from "./paths.js";
import { MODULE_FOLDERS, writeRuntime } from "./runtime.js";
import { vendorPackages } from "./vendor.js";

const WATCHED = [
  ...MODULE_FOLDERS,
  "addons",
  "data/scenes",
  "src/components",
  "src/data",
];

/** Makes everything that Framework needs and cannot make for itself. */
export async function generate(): Promise<void> {
  await Promise.all([vendorPackages(), regenerate()]);
}

async function regenerate(): Promise<void> {
  await compileKernels();
  // First, since the author is waiting to see it.
  await Promise.all([writeRuntime(), writeLibrary()]);
  await Promise.all([
    writeLanguage(),
    writeExercises(),
    writeGltfWriter(),
    dropStaleOutput(),
  ]);
}

let watchers: FSWatcher[] = [];
let running = Promise.resolve();

/** Keeps that up to date while the preview runs. Open pages then reload by themselves. */
export function regenerateOnChange(): void {
  let timer: NodeJS.Timeout | undefined;
  function changed(): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      regenerateOnChange();
      // One at a time, or a slow run could write over a later one.
      running = running.then(regenerate).catch((error) => console.error(error.message));
    }, 50);
  }
  for (const watcher of watchers) watcher.close();
  // One watcher a folder: a recursive one loses files that editors save by renaming.
  watchers = WATCHED.flatMap((folder) => foldersBelow(join(root, folder))).map(
    (folder) => watch(folder, { persistent: false }, changed),
  );
}
