import { expect, test } from "vitest";
import { Block } from "./support/block.js";
import { openCell, PAUSED } from "./support/book.js";
import { springCell } from "./support/code.js";
import { fakeDisplay, setHidden } from "./support/display.js";

/** A playing figure at time 0, whose frames the test hands out. */
async function play(code = springCell()) {
  const cell = await openCell(code, PAUSED);
  const { frames } = await fakeDisplay(cell.page);
  await cell.press("Play");
  await frames(1);
  return { cell, frames };
}

test("play, pause, step, speed and reset", async () => {
  const { cell, frames } = await play();
  const first = await cell.picture();
  await frames(9);
  // While it plays, the clock's text changes only ten times a second.
  await cell.page.waitForTimeout(150);
  await frames(1);
  expect(await cell.time()).toBeCloseTo(0.2, 9);
  expect(await cell.text(".clock")).toContain("0.200");
  expect(await cell.picture()).not.toBe(first);

  await cell.press("Pause");
  expect(await frames(10)).toBe(0);
  await cell.press("Step");
  await expect.poll(() => cell.time()).toBeCloseTo(0.21, 9);
  expect(await cell.text(".clock")).toContain("0.210");

  await cell.find("select").selectOption("0.5");
  await cell.press("Play");
  await frames(11);
  expect(await cell.time()).toBeCloseTo(0.31, 9);

  await cell.press("Reset");
  await expect.poll(() => cell.time()).toBe(0);
  expect(await cell.picture()).toBe(first);
  await frames(10);
  expect(await cell.time()).toBeCloseTo(0.1, 9);
});

test("30 Hz and 240 Hz give the same speed, and the same state at each step", async () => {
  const options = "every: 0, sample: (s) => (console.log(s.time, ...s.positions), {})";
  const logs: string[] = [];
  for (const hertz of [30, 240]) {
    const { cell, frames } = await play(springCell({ options }));
    await frames(hertz, 1000 / hertz);
    expect(await cell.time()).toBeCloseTo(1, 9);
    logs.push(await cell.text(".logs"));
  }
  expect(logs[0].trim().split("\n")).toHaveLength(101);
  expect(logs[1]).toBe(logs[0]);
});

test("a 60 s gap between frames is skipped", async () => {
  const { cell, frames } = await play();
  await frames(1, 60_000);
  await frames(1);
  expect(await cell.time()).toBeLessThan(0.3);
  expect(await cell.text(".slow")).toBe("");
});

test.each<[string, (cell: Block, away: boolean) => Promise<unknown>]>([
  ["in a hidden tab", (cell, away) => setHidden(cell.page, away)],
  [
    "off screen",
    (cell, away) => (away ? new Block(cell.page, "rk4") : cell).scrollTo(),
  ],
])("%s, a figure sends no ticks and does not jump", async (_, go) => {
  const { cell, frames } = await play();
  await go(cell, true);
  await expect.poll(() => frames(2)).toBe(0);
  const time = await cell.time();
  expect(await frames(10, 6000)).toBe(0);
  await go(cell, false);
  await expect.poll(() => frames(1)).toBe(1);
  expect(await cell.time()).toBeCloseTo(time + 0.02, 9);
});

test("100 moves of a live or a restarting slider leave one loop", async () => {
  const before = `const k = slider("k", [0, 100], { value: 25, step: 1 });
const n = slider("n", [0, 100], { value: 0, step: 1 }).value;
console.log("started with", n);
live(() => { spring.set({ stiffness: k.value }); console.log("k is", k.value); });`;
  const { cell, frames } = await play(springCell({ before }));
  const drag = (name: string) =>
    cell.root
      .getByRole("slider", { name })
      .evaluate(async (input: HTMLInputElement) => {
        for (let value = 1; value <= 100; value++) {
          input.valueAsNumber = value;
          input.dispatchEvent(new Event("input", { bubbles: true }));
          await new Promise((resolve) => setTimeout(resolve));
        }
      });
  await frames(10);
  await drag("k");
  await cell.shows(".logs", "k is 100");
  expect(await frames(10)).toBe(10);
  expect(await cell.time()).toBeCloseTo(0.4, 9);

  await drag("n");
  await cell.shows(".logs", "started with 100\nk is 100");
  expect(await frames(10)).toBe(10);
  expect(await cell.time()).toBeCloseTo(0.2, 9);
  expect(cell.page.workers().length).toBeLessThanOrEqual(2);
});

test("a figure that cannot keep up runs in slow motion, and says so", async () => {
  const before = `spring.addForce({ add() {
  for (const end = performance.now() + 3; performance.now() < end; );
} });`;
  const { cell, frames } = await play(springCell({ before }));
  await frames(10, 200);
  expect(await cell.text(".slow")).toMatch(/slow motion/i);
  expect(await cell.time()).toBeLessThan(1);
  await cell.press("Pause");
  await cell.lacks(".slow");
});

test("an explosion freezes the figure, is explained, and can be replayed", async () => {
  const before = `spring.set({ solver: { type: "rk4", dt: 0.6 } });`;
  const { cell, frames } = await play(springCell({ before }));
  await frames(100, 200);
  expect(await cell.text(".explosion")).toMatch(/RK4 .* at t = .* stable with h = /);
  expect(await frames(5)).toBe(0);
  expect((await cell.paint()).count).toBeGreaterThan(20);
  expect(await cell.text(".error")).toBe("");
  await cell.press("Replay");
  await cell.lacks(".explosion");
  expect(await frames(3)).toBe(2);
});
