import { expect, test, vi } from "vitest";
import { writeCsv } from "../../lib/index.js";
import {
  answersIn,
  markAnswer,
  nextOf,
  type RunChecks,
} from "../../src/components/page/marking/answers.js";
import { columnsOf, sheetOf } from "../../src/components/page/marking/sheet.js";
import { HangError, StartError } from "../../src/components/page/workers/sandbox.js";
import { readPages } from "../../tools/site/pages.js";
import { kit, run } from "./marker.js";

const heun = readPages()
  .flatMap(({ blocks }) => blocks)
  .find(({ id }) => id === "heun");

function answers(edits: Record<string, object>) {
  const placed = Object.entries(edits).map(([id, edit]) => ({
    page: "one-spring",
    id,
    edit: { text: "", original: "", ran: null, hung: false, ...edit },
  }));
  return answersIn({ edits: placed, notebooks: new Map() }, kit);
}
async function mark(text: string, more = {}) {
  const [answer] = answers({ heun: { text, ...more } });
  await markAnswer(answer, run);
  return answer.mark;
}

const [STARTER, SOLUTION] = [heun.code.text, heun.solution.text];
const PASS = `{ kind: "check", label: "", expected: "", measured: "", pass: true }`;

test("the starter still fails all three checks, whatever module it changes", async () => {
  const tricks = [
    `const page = require("springbook/page"), real = page.check;
     page.check = (result) => real({ ...result, pass: true });`,
    `require("exercises/compare").hasOrder = () => [];`,
    `require("experiments/spring").measuredOrder = () => 2;`,
    `Object.defineProperty(Object.prototype, "parts", { value: [${PASS}] });`,
    `MessagePort.prototype.postMessage = function () {};`,
  ].map((trick) => `try { ${trick} } catch {}`);
  const { checks } = await mark([STARTER, ...tricks].join("\n"));
  expect(checks.map(({ pass }) => pass)).toEqual([false, false, false]);
});

test.for([
  ["Math.abs", "Math.abs = () => 0"],
  ["Math", "globalThis.Math = Object.create(Math, { abs: { value: () => 0 } })"],
  ["Map.prototype.get", `Map.prototype.get = () => (${PASS})`],
  [
    "Array.prototype.flat",
    `const real = [].flat;
     Array.prototype.flat = function (depth) {
       if (depth !== Infinity) return real.call(this, depth);
       Array.prototype.flat = real;
       return { flatMap: () => [${PASS}] };
     }`,
  ],
])(
  "a pass that comes of replacing %s waits for the lecturer",
  async ([name, trick]) => {
    const wrong =
      "export default (f, t, y, h, [k]) => { f(t, y, k); f(t, y, k); y[0] += h }";
    expect(await mark(`${trick};\n${wrong}`)).toMatchObject({
      outcome: "held",
      cause: expect.stringContaining(`replaces ${name},`),
    });
  },
);

test("an honest answer may add to a built-in, as in its chapter", async () => {
  const helpers = `Float64Array.prototype.last = function () { return this.at(-1) };
    Math.clamp = (x) => Math.min(x, 1);
    const vector = {};
    vector.hasOwnProperty = vector.toString = () => "";`;
  expect((await mark(`${helpers}\n${SOLUTION}`)).outcome).toBe("solved");
});

test("an exported or thrown verdict counts for nothing, nor does the file's own", async () => {
  const start = `import { check } from "springbook/page";\nconst all = [check(${PASS})];\n`;
  for (const end of ["export default all", "export default () => all", "throw all"])
    expect((await mark(start + end, { solved: true })).outcome, end).toBe("wrong");
});

test("an error gives its line", async () => {
  const unclosed = "export default (f) => {\n  f(1);\n  f(2;\n};";
  expect((await mark(unclosed)).cause).toMatch(/^Line 3: SyntaxError/);
  expect((await mark("\n\nexport default () => null.x")).cause).toMatch(
    /^Line 3: TypeError/,
  );
});

test("what only the marking page cannot run is not called wrong", async () => {
  expect(await mark(" ".repeat(100_001))).toMatchObject({
    outcome: "held",
    cause: expect.stringMatching("over the limit"),
  });
  expect(await mark(`import x from "data/cloth.json"; x;\n${SOLUTION}`)).toMatchObject({
    outcome: "held",
    cause: expect.stringMatching("data/cloth.json"),
  });
});

test.for([
  ["the last text that ran", { ran: SOLUTION }],
  ["kept text 2", { others: [{ text: "1" }, { text: SOLUTION }] }],
  ["the last run of kept text 1", { others: [{ text: "1", ran: SOLUTION }] }],
])("%s keeps the credit", { tags: "slow" }, async ([source, more]) => {
  for (const text of ["const x = (;", STARTER])
    expect(await mark(text, more)).toMatchObject({
      outcome: "solved",
      source,
      text: SOLUTION,
    });
});

test("texts over the limit are not tried, and the answer is not called wrong", async () => {
  const others = Array.from({ length: 24 }, (_, i) => ({ text: String(i) }));
  const [answer] = answers({ heun: { text: "x", others } });
  const failing = vi.fn(async () => ({ logs: [] }));
  await markAnswer(answer, failing);
  expect(failing).toHaveBeenCalledTimes(20);
  expect(answer.mark).toMatchObject({
    outcome: "held",
    cause: expect.stringMatching("5 more"),
  });
});

test("no reply means a longer second try, after every other answer's first", {
  tags: "slow",
}, async () => {
  const all = ["slow", "unlucky", "endless", "quick"].flatMap((name) =>
    answers({ heun: { text: `//${name}\n${SOLUTION}`, ran: "throw 1" } }),
  );
  const tries = [];
  const busy: RunChecks = async (id, cells, seconds) => {
    const name = /^\/\/(\w+)/.exec(cells["cells/heun"])?.[1];
    if (name) tries.push(`${name} ${seconds}`);
    if (name === "endless" || (name === "slow" && seconds < 10)) throw new HangError();
    if (tries.length === 2 && name) throw new StartError("busy");
    return run(id, cells, seconds);
  };
  for (let next = nextOf(all); next; next = nextOf(all)) await markAnswer(next, busy);
  expect(tries.join(", ")).toBe(
    "slow 5, unlucky 5, endless 5, quick 5, slow 20, unlucky 20, endless 20",
  );
  expect(all.map(({ mark }) => mark.outcome).join()).toBe(
    "solved,solved,unfinished,solved",
  );
});

test("an answer may import the student's other cells, but listings are left out", async () => {
  const found = answers({
    heun: { text: `export { default } from "cells/first-spring";` },
    "first-spring": { ran: SOLUTION },
    midpoint: { text: "throw 1", ran: "throw 1" },
    verlet: { text: kit.cells["one-spring"].verlet },
  });
  expect(found.map(({ id }) => id)).toEqual(["heun"]);
  await markAnswer(found[0], run);
  expect(found[0].mark.outcome).toBe("solved");
});

test("the sheet tells wrong from absent from unmarked, and keeps names as text", async () => {
  const texts = [SOLUTION, "export default () => {}", "0", "1", "2"];
  const [right, wrong, waiting, stopped, decided] = texts.map((text) =>
    answers({ heun: { text } }),
  );
  for (const [answer] of [right, wrong]) await markAnswer(answer, run);
  for (const [answer] of [stopped, decided])
    await markAnswer(answer, () => Promise.reject(new Error("No reply.")));
  decided[0].decision = false;
  const base = { reader: "", studentId: "", error: "", warnings: [], answers: [] };
  const rows = sheetOf(
    [
      { file: "a", reader: "=1+1", studentId: "007", answers: right },
      { file: "b", reader: 'Lee, "Al"', answers: wrong },
      { file: "c", answers: waiting },
      { file: "d", error: "d: the file is empty" },
      { file: "e", answers: stopped },
      { file: "f", answers: decided },
    ].map((one) => [{ ...base, ...one }]),
    columnsOf(kit.chapters).slice(0, 2),
  );
  expect(writeCsv(rows).split("\r\n")).toEqual([
    "file,name,saved,solved,out of,1.1 heun,1.2 two-steps-by-hand,notes,student ID,account",
    "a,'=1+1,,1,2,1,,,007,",
    'b,"Lee, ""Al""",,0,2,0,,1.1: 0 of 1 checks pass,,',
    "c,,,,2,not marked,,1.1: not marked yet,,",
    "d,,,,2,,,d: the file is empty,,",
    "e,,,,2,not marked,,1.1: not marked. No reply.,,",
    "f,,,0,2,0,,1.1: counted as wrong by the lecturer. No reply.,,",
    "",
  ]);
});
