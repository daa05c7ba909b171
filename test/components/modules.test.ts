import { expect, test } from "vitest";
import { compile } from "../../src/components/protocol/compile.js";
import { Modules } from "../../src/components/sandbox/modules.js";

test("an edit reaches a library that has loaded, and runs again only what imports it", () => {
  const ran: string[] = [];
  const module = (name: string, value: string) =>
    `require("log").ran.push("${name}"); exports.x = ${value};`;
  const modules = new Modules(
    {
      "lib/index": module("index", 'require("./sum.js").x + require("./b.js").x'),
      "lib/sum": module("sum", 'require("./a.js").x + require("./b.js").x'),
      "lib/a": module("a", "1"),
      "lib/b": module("b", "10"),
    },
    { log: { ran } },
  );
  modules.preload();
  expect(modules.load("lib/index").x).toBe(21);

  ran.length = 0;
  modules.replace({ "lib/a": module("a", "5"), "lib/b": module("b", "10") });
  expect(modules.load("lib/index").x).toBe(25);
  expect(ran).toEqual(["index", "sum", "a"]);
});

test("an imported function is called directly, even in code without semicolons", () => {
  const cell = compile(
    `import push, { sum } from "./b.js"
    const all = []
    push(all, sum())
    push(all, sum(1, sum(2, 3)))
    export default all`,
    "cells/a",
  );
  const other = compile(
    `export default (list, x) => list.push(x);
    export const sum = (a = 0, b = 0) => a + b;`,
    "cells/b",
  );
  expect(cell).not.toContain(".call(");
  const modules = new Modules({ "cells/a": cell, "cells/b": other }, {});
  expect(modules.load("cells/a").default).toEqual([0, 6]);
});
