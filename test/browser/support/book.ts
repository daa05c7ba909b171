// Importing this gives a test file a browser. A test fails if any page that it
// opened logs an error, throws, or asks for something that is not in the book.

import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect, inject } from "vitest";
import { storageKey } from "../../../src/components/page/storage/edits.js";
import { readPages } from "../../../tools/site/pages.js";
import { Block } from "./block.js";
import { BOOK } from "./built.js";
import { launch } from "./chromium.js";

export { BOOK };
export const PAGES = readPages();

let browser: Browser;
let problems: string[] = [];

beforeAll(async () => {
  browser = await launch(inject("disabledFeatures"));
});
afterAll(() => browser.close());
afterEach(async () => {
  const seen = takeProblems();
  for (const context of browser.contexts()) await context.close();
  takeProblems();
  expect(seen).toEqual([]);
});

/** What has gone wrong so far, for a test that expects something to. */
export function takeProblems(): string[] {
  const seen = problems;
  problems = [];
  return seen;
}

export interface Options extends BrowserContextOptions {
  /** The address of another copy of the book. */
  book?: string;
  /** Code that the reader ran on an earlier visit, by block. */
  edits?: Record<string, string>;
  /** True lets editors start TypeScript, which costs each page seconds. */
  languageService?: boolean;
  /** Runs before the page loads. */
  prepare?: (page: Page) => Promise<unknown>;
}

/** Makes figures start paused, so that a test decides every step. */
export const PAUSED = { reducedMotion: "reduce" } as const;

/** Opens a page in a browser profile of its own. */
export async function open(name: string, options: Options = {}): Promise<Page> {
  const { book = BOOK, edits = {}, prepare, languageService, ...rest } = options;
  const { origin, pathname } = new URL(book);
  const localStorage = Object.entries(edits).map(([id, text]) => ({
    name: storageKey(pathname, name, id),
    value: JSON.stringify({ version: 1, text, ran: text, original: codeOf(name, id) }),
  }));
  const context = await browser.newContext({
    viewport: { width: 1000, height: 800 },
    storageState: {
      cookies: [],
      origins: localStorage.length ? [{ origin, localStorage }] : [],
    },
    ...rest,
  });
  context.setDefaultTimeout(60_000);
  if (!languageService) await context.addInitScript(muteLanguageService);
  const page = await context.newPage();
  watch(page, book);
  await prepare?.(page);
  await page.goto(`${book}${name}.html`);
  return page;
}

/** Opens a chapter's first figure, with a test's own code in it if any is given. */
export async function openCell(code?: string, options: Options = {}): Promise<Block> {
  const edits = { ...options.edits, ...(code && { "first-spring": code }) };
  const page = await open("one-spring", { ...options, edits });
  return new Block(page, "first-spring").ready();
}

/** The book's own code for a block. */
export function codeOf(page: string, id: string): string {
  const blocks = PAGES.find(({ name }) => name === page)?.blocks;
  const block = blocks?.find((block) => block.id === id);
  if (!block) throw new Error(`The page ${page} has no block "${id}".`);
  return block.code.text;
}

/** Leaves the service's worker as if it were still loading. */
function muteLanguageService(): void {
  globalThis.Worker = new Proxy(Worker, {
    construct: (Real, [url, options]) =>
      options?.name === "language"
        ? { postMessage() {}, terminate() {} }
        : new Real(url, options),
  });
}

function watch(page: Page, book: string): void {
  page.on("pageerror", (error) => problems.push(`thrown: ${error.stack}`));
  page.on("console", (message) => {
    if (message.type() === "error") problems.push(`logged: ${message.text()}`);
  });
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(book) && !url.startsWith("data:"))
      problems.push(`outside the book: ${url}`);
  });
  page.on("requestfailed", (request) => {
    // Leaving a page cancels whatever it was loading.
    if (request.failure()?.errorText !== "net::ERR_ABORTED")
      problems.push(`failed: ${request.url()}`);
  });
  page.on("response", (response) => {
    if (response.status() >= 400)
      problems.push(`${response.status()}: ${response.url()}`);
  });
}
