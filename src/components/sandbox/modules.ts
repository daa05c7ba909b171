import type { Failure } from "../protocol/messages.js";
import type { ModuleTable } from "../protocol/modules.js";
import { PLOT, PLOTTING, resolve } from "../protocol/modules.js";
import type * as Charts from "./chart/index.js";
import { label, placesOf } from "./places.js";

type Exports = Record<string, unknown>;
type Factory = (require: (specifier: string) => object, exports: Exports) => void;

class UnparsedError extends SyntaxError {
  readonly module: string;

  constructor(message: string, module: string) {
    super(message);
    this.module = module;
  }
}

/** A small `require` over a table, so that an edit can replace any one module. */
export class Modules {
  readonly #table: ModuleTable;
  readonly #builtIn: Map<string, object>;
  readonly #loaded = new Map<string, Exports>();
  /** The library's modules, so that one which runs again is not compiled again. */
  readonly #compiled = new Map<string, Factory>();
  /** For each module, those that have imported it. */
  readonly #importers = new Map<string, Set<string>>();
  /** The modules whose top level is running, outermost first. */
  readonly #loading: string[] = [];

  constructor(table: ModuleTable, builtIn: Record<string, object>) {
    this.#table = table;
    this.#builtIn = new Map(
      Object.entries(builtIn).map(([name, module]) => [
        name,
        guard({ __esModule: true, ...module }, name),
      ]),
    );
  }

  /** The cell that is running because another imports it, or "". */
  get guest(): string {
    const cells = this.#loading.filter((name) => name.startsWith("cells/"));
    return cells.length > 1 ? cells[cells.length - 1] : "";
  }

  /** Forgets all but the library and the packages, which hold no state and stay warm. */
  restart(): void {
    for (const name of this.#loaded.keys()) {
      if (!name.startsWith("lib/") && !PLOTTING.includes(name))
        this.#loaded.delete(name);
    }
  }

  /** Loads the library and Plot before any cell asks for them. */
  preload(): void {
    this.load("lib/index");
    if (Object.hasOwn(this.#table, PLOT)) (this.load(PLOT) as typeof Charts).warmUp();
  }

  /** Changes some modules. Only they, and all that import them, will run again. */
  replace(overlay: ModuleTable): void {
    for (const [name, source] of Object.entries(overlay)) {
      if (source === this.#table[name]) continue;
      this.#table[name] = source;
      this.#compiled.delete(name);
      this.#forget(name);
    }
  }

  #forget(name: string): void {
    if (!this.#loaded.delete(name)) return;
    for (const importer of this.#importers.get(name) ?? []) this.#forget(importer);
  }

  load(name: string): Exports {
    if (name.startsWith("cells/") && this.#loading.includes(name)) {
      const circle = [...this.#loading.slice(this.#loading.indexOf(name)), name];
      throw new Error(`A cell cannot depend on itself: ${circle.join(" imports ")}.`);
    }
    const cached = this.#loaded.get(name);
    if (cached) return cached;
    const exports: Exports = {};
    const factory = this.#compiled.get(name) ?? this.#compile(name);
    if (name.startsWith("lib/")) this.#compiled.set(name, factory);
    this.#loaded.set(name, exports);
    this.#loading.push(name);
    try {
      factory(
        (specifier) => this.#builtIn.get(specifier) ?? this.#import(specifier, name),
        exports,
      );
    } catch (error) {
      this.#loaded.delete(name);
      throw error;
    } finally {
      this.#loading.pop();
    }
    return guard(exports, name === "lib/index" ? "springbook" : name);
  }

  #import(specifier: string, from: string): Exports {
    const name = this.#resolve(specifier, from);
    this.#importers.set(name, (this.#importers.get(name) ?? new Set()).add(from));
    return this.load(name);
  }

  #resolve(specifier: string, from: string): string {
    const name = resolve(specifier, from);
    if (Object.hasOwn(this.#table, name)) return name;
    const folder = name.slice(0, name.lastIndexOf("/") + 1);
    const near = Object.keys(this.#table).filter(
      (other) => folder && other.startsWith(folder),
    );
    const choices = near.length ? near : ["springbook", "springbook/page", "d3"];
    throw new Error(
      `There is no module "${specifier}" here. Try ${choices.join(", ")}.`,
    );
  }

  #compile(name: string): Factory {
    // The wrapper shares the first line, so line numbers stay the reader's own.
    const wrapped = label(`(function(require,exports){${this.#table[name]}\n})`, name);
    try {
      // biome-ignore lint/security/noGlobalEval: running cells is the sandbox's job
      return globalThis.eval(wrapped);
    } catch (error) {
      throw error instanceof SyntaxError
        ? new UnparsedError(error.message, name)
        : error;
    }
  }
}

/** Makes a misspelt import an error. As a prototype, the trap costs real ones nothing. */
function guard(exports: Exports, name: string): Exports {
  const trap = new Proxy(Object.prototype, {
    get(target, key) {
      // A promise of a module asks it for `then`.
      if (
        typeof key === "symbol" ||
        key === "__esModule" ||
        key === "then" ||
        key in target
      ) {
        return Reflect.get(target, key);
      }
      if (key === "default" && name.startsWith("cells/")) {
        throw new ReferenceError(
          `"${name}" has no default export. Is "export default" missing from it?`,
        );
      }
      const own = Object.keys(exports).filter((known) => known !== "__esModule");
      const help = own.length ? `It exports ${own.join(", ")}.` : "It exports nothing.";
      throw new ReferenceError(`"${name}" has no export "${key}". ${help}`);
    },
  });
  return Object.setPrototypeOf(exports, trap);
}

/** The lines of our modules that an error passed through. */
export function trace(error: unknown): Pick<Failure, "places" | "unparsed"> {
  if (error instanceof UnparsedError) return { places: [], unparsed: error.module };
  return { places: error instanceof Error ? placesOf(error) : [] };
}
