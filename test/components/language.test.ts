/** @module-tag slow */

import { describe, expect, test } from "vitest";
import { contextOf } from "../../src/components/page/editor/language/context.js";
import { importOf } from "../../src/components/page/editor/language/imports.js";
import {
  describeModules,
  piecesAround,
} from "../../src/components/page/editor/language/registry.js";
import { Service } from "../../src/components/page/editor/language/service.js";
import { Entry } from "../../src/components/page/lab/open-notebook.js";
import { STARTERS, TEMPLATES } from "../../src/components/page/lab/templates.js";
import { Source } from "../../src/components/page/storage/source.js";
import type { Piece } from "../../src/components/page/workers/program.js";
import { languageFiles } from "../../tools/site/language.js";
import { type Page, readPages } from "../../tools/site/pages.js";

const service = new Service(languageFiles());
const pages = readPages().filter((page) => page.blocks.length);

function piecesOf({ blocks }: Page): Piece[] {
  return blocks.map(({ kind, id, code, listing }) => ({
    kind,
    source: new Source(id, id, code.text, null),
    ...(listing ?? { module: `cells/${id}`, file: "", region: "" }),
  }));
}

function cell(id: string, text: string): Piece {
  const source = new Source(id, id, text, null);
  return { kind: "cell", source, module: `cells/${id}`, file: "", region: "" };
}

/** A cell's context, and where "‸" stood in its text. */
function caret(marked: string, ...others: Piece[]) {
  const own = cell("own", marked.replace("‸", ""));
  const context = contextOf([own, ...others], own.source, own.source.text);
  return [context, marked.indexOf("‸")] as const;
}

/** Each problem in a cell, as the text that it underlines and its message. */
function problemsIn(text: string, ...others: Piece[]): string[] {
  const problems = service.problems(caret(text, ...others)[0]);
  return problems.map(({ from, to, message }) => `${text.slice(from, to)}: ${message}`);
}

const labelsAt = (marked: string, ...others: Piece[]) =>
  service.suggest(...caret(marked, ...others))?.options.map(({ label }) => label) ?? [];

const START = `import { createSimulation } from "springbook";
const s = createSimulation({});
`;

test.each(pages)("nothing on $name shows a type error as it is printed", (page) => {
  const pieces = piecesOf(page);
  const found = page.blocks.flatMap(({ id, code, solution }, i) =>
    (solution ? [code, solution] : [code]).flatMap(({ text }) =>
      service
        .problems(contextOf(pieces, pieces[i].source, text))
        .map(({ from, to, message }) => `${id}, "${text.slice(from, to)}": ${message}`),
    ),
  );
  expect(found).toEqual([]);
});

test("a drawing's context, shapes and own system have types", () => {
  const start = 'import { canvas, canvas3d, figure } from "springbook/page";';
  expect(labelsAt(`${start} canvas({ draw(c) { c.‸ } });`)).toEqual(
    expect.arrayContaining(["arc", "fillStyle", "putImageData"]),
  );
  expect(
    labelsAt(`${start} canvas({ draw(c, w, h, view) { view.colors.‸ } });`),
  ).toContain("ink");
  const code = `${start}
new OffscreenCanvas(1, 1).getContext("2d")?.fill(new Path2D());
figure(
  { time: 0, x: 1, positions: [0, 0, 0], advance(dt) { this.time += dt; this.positions[0] = this.x; } },
  { sample: (own) => ({ x: own.x, y: own.y }) },
);
canvas({ draw: (c) => c.circle() });
fetch("");`;
  expect(problemsIn(code).map((problem) => problem.split(":")[0])).toEqual([
    "y",
    "circle",
    "fetch",
  ]);
});

describe("in the lab", () => {
  const notebooks = [...TEMPLATES, { name: "New", cells: Object.values(STARTERS) }];

  test.each(notebooks)("$name starts with no type error", ({ cells }) => {
    const pieces = cells.flatMap((record) => new Entry(record).pieces);
    const found = pieces.flatMap(({ source, wrap }) =>
      wrap ? [] : service.problems(contextOf(pieces, source, source.text)),
    );
    expect(found).toEqual([]);
  });

  test("a scene cell exports a scene, whatever its text is", () => {
    const { pieces } = new Entry({ kind: "scene", name: "sheet", text: '{"grav' });
    const text = 'import { scene } from "cells/sheet"; scene.gravity; scene.gravty;';
    expect(problemsIn(text, ...pieces)).toEqual([expect.stringMatching(/^gravty: /)]);
  });

  test("a sweep's rows keep their type in the cell that imports them", () => {
    const sweep = cell(
      "rows",
      'import { sweep } from "springbook/page"; export default sweep([1], (x) => ({ x, y: x }));',
    );
    expect(labelsAt('import rows from "cells/rows"; rows[0].‸', sweep)).toEqual([
      "x",
      "y",
    ]);
  });
});

describe("type errors", () => {
  // Each would pass unnoticed if its module had come out as `any`.
  test.each([
    [`${START}s.advance("1");`, /^"1": .*'string'.*'number'/],
    [`${START}createSimulation({ gravty: [0, 0, 0] });`, /^gravty: .{0,150}'gravity'/],
    [`${START}s.set({ solver: { type: "rk5" } });`, /^type: .*"rk5"/],
    [
      'import { figure } from "springbook/page"; figure([], { height: "" });',
      /^height/,
    ],
    ['import rope from "scenes/rope.json"; rope.ropez;', /^ropez: .*'ropes'/],
    ['import rope from "scenes/rop.json";', /Cannot find module/],
    ['import { errorOf } from "experiments/spring"; errorOf();', /^errorOf: Expected/],
    ['import race from "data/race.json"; race.nothing;', /^nothing: /],
    ['import facts from "data/cloth.json"; facts.nothing;', /^nothing: /],
    ["document.title;", /^document: Cannot find name/],
    ["const a = (1;", /^;: '\)' expected/],
  ])("%s", (text, expected) => {
    expect(problemsIn(text)).toEqual([expect.stringMatching(expected)]);
  });

  test("no loader's output has lost its type", () => {
    const names = labelsAt('import x from "‸";').filter((n) => n.startsWith("data/"));
    expect(names.length).toBeGreaterThan(3);
    const lines = names.map((name, i) => `import x${i} from "${name}"; x${i}.nothing;`);
    expect(problemsIn(lines.join("\n"))).toEqual(
      names.map(() => expect.stringMatching(/^nothing: /)),
    );
  });

  test("plain JavaScript has none", () => {
    const text = `const rows = [], seen = {};
function add(x, { y }, ...more) { rows.push(x); seen[y] = more; }
console.log(rows, performance.now());`;
    expect(problemsIn(text)).toEqual([]);
  });

  test("another cell is read as it stands, run or not, and can go", () => {
    const other = cell("other", "export default 1;");
    const text = 'import n from "cells/other"; n.toFixed();';
    expect(problemsIn(text, other)).toEqual([]);
    other.source.type('export default "one";');
    expect(problemsIn(text, other)).toEqual([expect.stringMatching(/^toFixed: /)]);
    expect(problemsIn(text)).toEqual([expect.stringMatching(/Cannot find module/)]);
    expect(problemsIn(text, cell("other", "export default 2;"))).toEqual([]);
  });
});

describe("a listing", () => {
  const pieces = pages.flatMap((page) =>
    page.name === "one-spring" ? piecesOf(page) : [],
  );
  const { source } = pieces.filter((piece) => piece.module === "lib/solvers/rk4")[0];
  const edited = (from: string, to: string) => {
    expect(source.text).toContain(from);
    const text = source.text.replace(from, to);
    return { text, context: contextOf(pieces, source, text) };
  };

  test("knows what the rest of its module imports, at its own offsets", () => {
    const { text, context } = edited("f(t, y, k1)", "f(t, h, k1)");
    const at = text.indexOf("h, k1)");
    expect(service.problems(context)).toMatchObject([{ from: at, to: at + 1 }]);
    const call = text.indexOf("addScaled");
    expect(service.explain(context, call + 2)).toMatchObject({
      from: call,
      to: call + 9,
    });
    expect(service.suggest(context, call + 4)?.from).toBe(call);
  });

  test("shows at its end what it breaks further down", () => {
    const { text, context } = edited("export const rk4", "/*");
    const [{ from, message }] = service.problems(context);
    expect(from).toBe(text.length);
    expect(message).toMatch(/^Elsewhere in lib\/solvers\/rk4.ts: '\*\/' expected/);
  });
});

describe("suggestions", () => {
  test("are members, scene keys, solver types and modules, each where it belongs", () => {
    expect(labelsAt(`${START}s.‸`)).toEqual(
      expect.arrayContaining(["advance", "time"]),
    );
    expect(labelsAt(`${START}s.‸`)).not.toContain("rk4");
    expect(labelsAt(`${START}createSimulation({ ropes: [{ ‸ }] })`)).toContain(
      "segments",
    );
    expect(labelsAt('import { ‸ } from "springbook/page"')).toContain("slider");
    expect(labelsAt('import x from "sc‸"', cell("other", ""))).toEqual(
      expect.arrayContaining(["scenes/rope.json", "cells/other", "experiments/spring"]),
    );
    expect(labelsAt("// a remar‸")).toEqual([]);
    expect(labelsAt('const a = "done"‸')).toEqual([]);
    const [context, at] = caret(`${START}s.set({ solver: { type: "symplectic-e‸" } })`);
    const found = service.suggest(context, at);
    expect(found?.from).toBe(at - "symplectic-e".length);
    expect(found?.options.map(({ label }) => label)).toContain("symplectic-euler");
  });

  test("offer what is not yet imported, with its doc comment", () => {
    const [context, at] = caret(`${START}const k = sli‸`);
    const options = service.suggest(context, at)?.options ?? [];
    const named = (label: string) => options.filter((option) => option.label === label);
    expect(named("createSimulation").map(({ module }) => module)).toEqual([undefined]);
    expect(named("stepper")).toMatchObject([{ module: "springbook/page" }]);
    const more = service.explainSuggestion(context, at, named("stepper")[0]);
    expect(more?.text).toMatch(/Back and Next/);
  });

  test.each([
    ["", 'import { b } from "m";\n'],
    ['import { a } from "m";', 'import { b, a } from "m";'],
    ["import {a} from 'm'", "import {b, a} from 'm'"],
    ['import {\n  a, // why\n} from "m";', 'import {\n  b,\n  a, // why\n} from "m";'],
    ['import { a } from "m/n";', 'import { b } from "m";\nimport { a } from "m/n";'],
    [
      'import type { A } from "m";',
      'import { b } from "m";\nimport type { A } from "m";',
    ],
  ])("add an import to %j", (code, expected) => {
    const { from, insert } = importOf(code, "b", "m");
    expect(code.slice(0, from) + insert + code.slice(from)).toBe(expected);
  });
});

test("hovering gives the signature and the doc comment, even of a scene's key", () => {
  const shown = (marked: string): string => {
    const found = service.explain(...caret(marked));
    return `${found?.signature.map(({ text }) => text).join("")} | ${found?.text}`;
  };
  expect(shown(`${START}s.adv‸ance(1)`)).toMatch(
    /advance\(seconds: number\): void \| Takes/,
  );
  expect(shown('import { ra‸nge } from "springbook/page"')).toMatch(
    /^function range\(start: number, stop: number, step\?: number\): number\[\] \| The numbers/,
  );
  expect(shown(`${START}createSimulation({ gra‸vity: [] })`)).toMatch(/m\/s²/);
});

test("a source finds its own group, for as long as that lasts", () => {
  const [a, b] = [cell("a", ""), cell("b", "")];
  const lifetime = new AbortController();
  describeModules(() => [cell("c", "")], lifetime.signal);
  describeModules(() => [a, b], lifetime.signal);
  expect(piecesAround(b.source)).toEqual([a, b]);
  lifetime.abort();
  expect(piecesAround(b.source)).toEqual([b]);
});

test("d3 and Plot have their own types", () => {
  const imports =
    'import * as d3 from "d3";\nimport { Plot } from "springbook/page";\n';
  expect(labelsAt(`${imports}d3.scaleLinear().‸`)).toContain("invert");
  expect(labelsAt(`${imports}Plot.raster([], { ‸ })`)).toContain("pixelSize");
  expect(problemsIn(`${imports}Plot.plot({ colour: {} }); d3.mean(1);`)).toEqual([
    expect.stringMatching(/^colour: /),
    expect.stringMatching(/^1: /),
  ]);
});
