// A host may send a content security policy, which the sandbox's frame inherits.

import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { serve } from "../../tools/cli/serve.js";
import { root } from "../../tools/site/paths.js";
import { Block } from "./support/block.js";
import { open, PAUSED, takeProblems } from "./support/book.js";
import { swap } from "./support/code.js";

/** The one that the docs give. */
const POLICY =
  "default-src 'self'; script-src 'self' 'unsafe-inline' 'unsafe-eval'; worker-src 'self' data:; style-src 'self' 'unsafe-inline'; img-src 'self' data:";

async function openUnder(policy: string, name: string, options = {}) {
  const { server, url, close } = await serve(join(root, "dist"), 0, "/course/");
  onTestFinished(close);
  server.prependListener("request", (_, response) =>
    response.setHeader("Content-Security-Policy", policy),
  );
  return open(name, { ...PAUSED, ...options, book: url });
}

test("under the documented policy, figures, charts and editors work", async () => {
  const page = await openUnder(POLICY, "one-spring", { languageService: true });
  await (await new Block(page, "stability").ready()).find(".chart").waitFor();
  const cell = await new Block(page, "first-spring").ready();
  await cell.run('const n: number = "text";\nexport default n;');
  await cell.shows(".value", "text");
  await cell.find(".cm-lintRange-warning").first().waitFor();

  await page.goto(new URL("tube-man.html", page.url()).href);
  const dancer = await new Block(page, "dancer").ready();
  await dancer.playBriefly();
  await dancer.shows(".engine", "WebAssembly");
});

test.each([
  ["worker-src 'self' data:", "worker-src 'self'"],
  [" 'unsafe-eval'", ""],
])("without %s, a figure says why it cannot start", async (from, to) => {
  const page = await openUnder(swap(POLICY, from, to), "one-spring");
  const cell = new Block(page, "first-spring");
  await cell.scrollTo();
  await cell.shows(
    ".error",
    /could not start.*content security policy.*worker-src data:/,
  );
  // An edit that never started is not called wrong.
  const listing = new Block(page, "euler");
  await listing.run(`${await listing.code()}\n// mine`);
  await listing.shows(".error", "could not start");
  expect(await listing.text(".badge")).toBe("edited, not yet run");
  expect(
    takeProblems().filter((problem) => !/Content Security Policy|data:/i.test(problem)),
  ).toEqual([]);
});

test("a frame whose script is blocked is reported too", async () => {
  // As under a policy that allows only the page's own scripts, by their hashes.
  const prepare = (page) =>
    page.addInitScript(() => {
      const { set } = Object.getOwnPropertyDescriptor(
        HTMLIFrameElement.prototype,
        "srcdoc",
      );
      Object.defineProperty(HTMLIFrameElement.prototype, "srcdoc", {
        set(html) {
          set.call(this, html.replace("'unsafe-inline' ", ""));
        },
      });
    });
  const cell = new Block(
    await open("one-spring", { ...PAUSED, prepare }),
    "first-spring",
  );
  await cell.scrollTo();
  await cell.shows(
    ".error",
    /could not start.*content security policy.*'unsafe-inline'/,
  );
  expect(takeProblems().join()).toContain("Content Security Policy");
});
