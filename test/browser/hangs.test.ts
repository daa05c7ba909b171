import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { writeFragment } from "../../src/components/page/lab/link.js";
import { Block } from "./support/block.js";
import { BOOK, codeOf, open, openCell, PAGES, PAUSED } from "./support/book.js";
import { lineOf, springCell, swap } from "./support/code.js";

const HELD = "had to be stopped";
const FORCE = codeOf("one-spring", "spring-force");
const STUCK_FORCE = swap(FORCE, "const stretch", "while (true);\nconst stretch");
const HARMLESS_RK4 = `${codeOf("one-spring", "rk4")}\n// mine`;

/** The watchdog counts the ticks of an interval, so this shortens all its limits. */
const hurry = (times: number) => (page: Page) =>
  page.addInitScript((times) => {
    const real = setInterval;
    Object.assign(window, { setInterval: (tick, ms) => real(tick, ms / times) });
  }, times);
const QUICK = { prepare: hurry(4) };

/** The blocks whose stored edits wait for a click. */
const heldInStorage = (page: Page) =>
  page.evaluate(() =>
    Object.entries(localStorage).flatMap(([key, value]) =>
      value.includes('"hung":true') ? key.split(":").slice(-1) : [],
    ),
  );

test.each([
  ["at the top level", "while (true);"],
  ["in a late step", "spring.addForce({ add(t) { while (t > 0.1); } });"],
  ["of promises", "(async () => { while (true) await 0; })();"],
])("an endless loop %s is stopped, and waits for a click", async (_, before) => {
  const cell = await openCell(undefined, QUICK);
  const code = springCell({ before });
  await cell.run(code);
  await cell.shows(
    ".error",
    new RegExp(`^Line ${lineOf(code, before)}: .*endless loop\\?$`),
  );
  expect(await cell.text(".badge")).toBe("edited, stopped");
  expect(await cell.code()).toBe(code);
  expect((await cell.paint()).count).toBeGreaterThan(20);

  await cell.page.reload();
  await cell.ready();
  await cell.shows(".code .notice", HELD);
  expect(await cell.code()).toBe(code);
  await cell.scrollTo();
  await expect.poll(() => cell.time()).toBeGreaterThan(0.2);

  await cell.run(springCell({ before: `console.log("mended");` }));
  await cell.shows(".logs", "mended");
  await cell.lacks(".notice");
});

test("an endless loop in a listing is stopped, and other edits run on", async () => {
  const edits = { rk4: HARMLESS_RK4 };
  const mine = springCell({ before: `console.log("mine");` });
  const figure = await openCell(mine, { ...QUICK, edits });
  const listing = new Block(figure.page, "spring-force");
  await listing.run(STUCK_FORCE);
  await figure.scrollTo();
  await listing.shows(
    ".code .error",
    `Line ${lineOf(STUCK_FORCE, "while")}: This loop`,
  );
  for (const reload of [false, true]) {
    if (reload) await figure.page.reload();
    await figure.ready();
    await figure.shows(
      ".credit",
      /^Running your edit of Listing [\d.]+ Stopped, .* Listing/,
    );
    await figure.advances();
    await figure.shows(".logs", "mine");
    expect(await heldInStorage(figure.page)).toEqual(["spring-force"]);
  }
  expect(await listing.code()).toContain("while (true);");
  await listing.shows(".code .notice", HELD);
});

test("of two stored edits, only the stuck one is marked before it is stopped", async () => {
  const edits = { "spring-force": STUCK_FORCE, rk4: HARMLESS_RK4 };
  const page = await open("one-spring", { edits });
  const figure = new Block(page, "first-spring");
  await figure.scrollTo();
  await expect.poll(() => heldInStorage(page)).toEqual(["spring-force"]);
  await page.reload();
  await figure.ready();
  await figure.shows(".credit", /^Running your edit of .* Stopped/);
});

test("a cell's endless loop does not take a sound listing out of use", async () => {
  const edits = { "spring-force": `${FORCE}\n// mine` };
  const cell = await openCell(undefined, { ...PAUSED, ...QUICK, edits });
  await cell.run(springCell({ before: "while (true) spring.advance(0.01);" }));
  await cell.shows(".code .notice", HELD);
  expect(await heldInStorage(cell.page)).toEqual(["first-spring"]);
});

test("in the lab, a stuck listing is left out, and the cell that uses it runs", async () => {
  const { listing } = PAGES.flatMap(({ blocks }) => blocks).find(
    ({ id }) => id === "spring-force",
  );
  const cells = [
    { kind: "code", name: "spring", text: springCell() },
    {
      kind: "listing",
      name: listing.module,
      text: swap(listing.file, FORCE, STUCK_FORCE),
    },
  ] as const;
  const page = await open("verification", QUICK);
  await page.goto(
    `${BOOK}lab.html${writeFragment({ name: "Stuck", cells: [...cells] })}`,
  );
  await page.getByRole("button", { name: "Run it" }).click();
  const figure = new Block(page, "spring");
  await figure.shows(".credit", "Stopped, and not in use");
  await figure.advances();
  await figure.lacks(".notice");
  expect(await page.textContent(".listing-cell .error")).toContain("endless loop");
  expect(await page.textContent(".listing-cell .badge")).toBe("stopped");
});

test("a notebook's cell keeps the blame for its loop, and its importer waits for it", async () => {
  const cells = [
    {
      kind: "code",
      name: "sum",
      text: 'import n from "cells/n";\nexport default n + 1;',
    },
    { kind: "code", name: "n", text: "export default 2;\nwhile (true);" },
  ] as const;
  const page = await open("lab", { ...PAUSED, ...QUICK });
  await page.goto(page.url() + writeFragment({ name: "Stuck", cells: [...cells] }));
  await page.getByRole("button", { name: "Run it" }).click();
  const [sum, n] = cells.map(({ name }) => new Block(page, name));
  await n.shows(".error", /^Line 2: .*endless loop\?$/);
  await sum.shows(".error", "cells/n had to be stopped");
  await n.run("export default 4;");
  await sum.shows(".value", "5");
  await sum.lacks(".error");
});

test("code that was stopped has more time when it is run again", async () => {
  const cell = await openCell(undefined, { ...PAUSED, ...QUICK });
  await cell.run("while (true);");
  const limit = async () =>
    Number(/after (\d+) s/.exec(await cell.text(".error"))?.[1]);
  await expect.poll(limit).toBeGreaterThanOrEqual(5);
  await cell.pressInCode("Run");
  await expect.poll(limit).toBeGreaterThanOrEqual(20);
});

test("the book's own code is only called slow, and can be stopped and tried again", async () => {
  const cell = await openCell(undefined, { ...PAUSED, prepare: hurry(10) });
  // A request that never arrives stands for one that takes minutes.
  const mend = await cell.page.evaluateHandle(() => {
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = () => {};
    return () => Object.assign(MessagePort.prototype, { postMessage: post });
  });
  await cell.press("Step");
  await cell.shows(".working", "slow or busy device");
  await cell.page.evaluate(
    () =>
      new Promise((resolve) => {
        const timer = setInterval(() => resolve(clearInterval(timer)), 65_000);
      }),
  );
  expect(await cell.text(".error")).toBe("");
  await cell.press("Stop");
  await cell.shows(".error", "You stopped it");
  await mend.evaluate((mend) => void mend());
  await cell.press("Try again");
  await cell.ready();
  await cell.lacks(".notice");
});
