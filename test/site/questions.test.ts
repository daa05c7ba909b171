import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import MarkdownIt from "markdown-it";
import { expect, onTestFinished, test } from "vitest";
import { judgeBox } from "../../src/components/page/common/question.js";
import { buildMarkingKit } from "../../tools/site/exercises.js";
import { findLeaks } from "../../tools/site/leaks.js";
import { unescapeHtml } from "../../tools/site/markdown/highlight.js";
import { bookMarkdown } from "../../tools/site/markdown/render.js";
import { withoutSolutions } from "../../tools/site/markdown/solutions.js";
import { readPages } from "../../tools/site/pages.js";
import { bodyOf } from "../../tools/site/source.js";

function render(text: string, homework = false): string {
  const md = bookMarkdown(new MarkdownIt({ html: true }), []);
  return (homework ? md.use(withoutSolutions) : md).render(text, { path: "/demo" });
}
const fence = (code: string) => `\`\`\`ts\n${code}\n\`\`\``;
const block = (head: string, list: string, middle: string, key: string) =>
  `:::: ${head}\nTask.\n\n${list}\n\n${middle}\n\n::: solution\nSo.\n\n${fence(`export default ${key}`)}\n:::\n::::\n\n`;
const HINT = "::: hint\nThink.\n:::";
const FIGURE = `::: figure run\n${fence("export default 1")}\n:::`;
const problem = (key: string, list = "- Speed $v$ = ? m/s", title = "T") =>
  block(`problem p ${title}`, list, HINT, key);
const prediction = (key: string, list = "- Up\n- Down", figure = FIGURE) =>
  block("prediction q T", list, figure, key);

const ROOT = problem(`{ value: Math.sqrt(45), slips: { "Take the root.": 45 } }`);

test.each([
  ["6.71", "6.71 m/s is right."],
  ["671 cm/s", "6.71 m/s is right."],
  ["45", "45 m/s is not right. Take the root."],
  ["-6.71", "−6.71 m/s is not right. Check its sign."],
  ["6708", "6708 m/s is not right. It is wrong by a factor of 1000. Check your units."],
  [
    "0.0671",
    "0.0671 m/s is not right. It is wrong by a factor of 100. Check your units.",
  ],
  ["6.6", expect.stringContaining("close, but not within 1%")],
  ["3", "3 m/s is not right. Check your calculation, or open the hint."],
])("with √45 as the answer, %s is told what is wrong", (typed, told) => {
  const [, json] = /data-question="(.*?)"/.exec(render(ROOT));
  const { boxes } = JSON.parse(unescapeHtml(json));
  expect(judgeBox(boxes[0], typed).text).toEqual(told);
});

test("only the worked solution holds the answer, and nothing holds its formula", () => {
  expect(render(ROOT)).toContain("Answer: 6.708 m/s.");
  expect(render(ROOT)).not.toContain("sqrt");
  expect(render(ROOT, true)).not.toMatch(/6\.7[01]|Answer:/);
});

test("the search for leaks finds an answer in the book, and none in homework", {
  tags: "slow",
}, async () => {
  const folder = mkdtempSync(join(tmpdir(), "springbook-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const page = readPages().find(({ name }) => name === "rope-waves");
  const blocks = page.blocks.filter(({ asked }) => asked);
  writeFileSync(join(folder, "whole"), render(bodyOf(page.name)));
  writeFileSync(join(folder, "homework"), render(bodyOf(page.name), true));
  writeFileSync(join(folder, "kit"), JSON.stringify(await buildMarkingKit()));
  expect(blocks.length).toBeGreaterThan(1);
  expect(findLeaks(folder, [{ ...page, blocks }])).toEqual(
    blocks.map(({ id }) => `whole holds the solution of rope-waves#${id}`),
  );
});

test("they are numbered as exercises, and a prediction's figure as a figure", () => {
  const labels = render(problem("1") + prediction('"Up"')).matchAll(
    /data-label="(.*?)"/g,
  );
  expect(Array.from(labels, ([, label]) => label)).toEqual([
    "Exercise 1",
    "Exercise 2",
    "Figure 1",
  ]);
});

test("a difficulty is in words after the title", () => {
  const html = render(problem("1", undefined, "A title difficulty: hard"));
  expect(html.replace(/<.*?>/g, "")).toContain("A title Difficulty: hard");
  expect(render(problem("1"))).not.toContain("ifficulty");
});

test.each([
  [/one of easy, medium, hard/, problem("1", undefined, "T difficulty: tough")],
  [/end with a list/, problem("1", "")],
  [/end with a list/, problem("1", "- a = ?\n\nMore.")],
  [/each box written as/, problem("[1, 2]", "- a = ?\n- b")],
  [/has 1 boxes, but its solution exports 2/, problem("[1, 2]")],
  [/a finite number/, problem("0 / 0")],
  [/a finite number/, problem("{ value: 1, tolerence: 0.1 }")],
  [/tolerance from 0 to 0.2/, problem("{ value: 1, tolerance: 5 }")],
  [/slip that would pass: "No"/, problem("{ value: 1, slips: { No: 1.001 } }")],
  [/code fails: x is not defined/, problem("x")],
  [/cannot import/, problem('require("springbook")')],
  [/no starter code/, problem("1", `${fence("1")}\n\n- a = ?`)],
  [/needs a ::: hint/, block("problem p T", "- a = ?", "", "1")],
  [/needs a ::: figure/, prediction('"Up"', undefined, "")],
  [/two or more options/, prediction('"Up"', "- Up")],
  [/exactly one option/, prediction('"Up"', "- Up\n- Up twice")],
])("a question is refused: %s", (cause, text) => {
  expect(() => render(text)).toThrow(cause);
  expect(() => render(text)).toThrow(/^src\/demo\.md: "::: pr/);
});
