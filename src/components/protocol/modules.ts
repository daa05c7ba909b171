// The form of the sandbox's modules, which the build and the page both write.

import type { Options } from "sucrase";

/** CommonJS-style source by module name. A name has no .js or .ts ending. */
export type ModuleTable = Record<string, string>;

/** The file that the build makes of the runner and the library. */
export interface Runtime {
  runner: string;
  modules: ModuleTable;
  exports: ExportTable;
}

/** The module that draws charts. */
export const PLOT = "plot";

/** These are large, so they are in a file of their own, for the workers that need them. */
export const PLOTTING = [PLOT, "d3"];

/** True if some compiled modules, or those in the table that they lead to, use d3 or Plot. */
export function usesPlotting(own: ModuleTable, table: ModuleTable): boolean {
  const names = new Set(Object.keys(own));
  for (const name of names) {
    const code = own[name] ?? (Object.hasOwn(table, name) ? table[name] : "");
    if (name === "d3" || /\bPlot\b/.test(code)) return true;
    for (const [, specifier] of code.matchAll(/\brequire\(["']([\w./-]+)["']\)/g))
      if (!resolve(specifier, name).startsWith("lib/"))
        names.add(resolve(specifier, name));
  }
  return false;
}

export const SUCRASE_OPTIONS: Options = {
  transforms: ["typescript", "imports"],
  disableESTransforms: true,
};

/**
 * Sucrase calls an imported function through `call`, which V8 often fails to inline.
 * An inner loop then puts each of its numbers on the heap.
 */
export function withDirectCalls(code: string): string {
  return code.replace(/\b(_\w+\.\w+)\.call\(void 0, /g, "$1(");
}

/** What a module imports, as written. */
export function importsOf(source: string): string[] {
  return Array.from(
    source.matchAll(/\b(?:from|import)\s*["']([^"'\n]+)["']/g),
    (match) => match[1],
  );
}

/** The name of the module that `from` means by a specifier. */
export function resolve(specifier: string, from: string): string {
  if (specifier === "springbook") return "lib/index";
  const path = specifier.startsWith(".")
    ? new URL(specifier, `file:///${from}`).pathname.slice(1)
    : specifier;
  return path.replace(/\.[jt]s$/, "");
}

/** The names of the values that each module exports. */
export type ExportTable = Record<string, string[]>;

/** The names that a module exports, from its text as Sucrase compiles it. */
export function exportsOf(code: string): string[] {
  const found = code.matchAll(
    /\bexports\.\s*(\w+) =|_createNamedExportFrom\(\w+, '(\w+)'/g,
  );
  return Array.from(found, ([, own, passedOn]) => own ?? passedOn);
}

export function jsonModule(json: unknown): string {
  return `exports.__esModule=true;exports.default=JSON.parse(${JSON.stringify(JSON.stringify(json))})`;
}

/** The module that hands an exercise's answer to its checks. */
export function markingModule(id: string): string {
  return `exports.default=require("exercises/${id}").default(require("cells/${id}").default)`;
}

/** The global that a watched loop calls. */
export const LOOP_WATCHER = "$watchLoop";
