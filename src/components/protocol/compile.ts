import { transform } from "npm:sucrase";
import { SUCRASE_OPTIONS, withDirectCalls } from "./modules.js";

/** A module that does not parse, as Sucrase sees it. `findSyntaxError` knows better. */
export class CompileError extends SyntaxError {
  readonly module: string;

  constructor(error: unknown, module: string) {
    const { message } = Object(error);
    super(`SyntaxError: ${String(message).replace(/\s*\(\d+:\d+\)$/, "")}`);
    this.module = module;
  }
}

/** Turns a TypeScript module into the sandbox's kind, line for line. */
export function compile(source: string, module: string): string {
  try {
    return withDirectCalls(transform(source, SUCRASE_OPTIONS).code);
  } catch (error) {
    throw new CompileError(error, module);
  }
}
