import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import {
  append,
  withPin,
  withValue,
} from "../../../src/components/page/lab/scene-text.js";
import { keysAt, valuesAt } from "../../../src/components/page/lab/schema.js";
import { jsonSchema } from "../../../src/data/scene-format/schema.js";

const labels = (found) => found.map(({ label }) => JSON.parse(label));

test("a click pins or frees a particle, and leaves the comments alone", () => {
  const text = '{\n  // mine\n  "drag": 1,\n}';
  const pinned = withPin(withPin(text, 3, true), 5, true);
  expect(parse(pinned)).toEqual({ drag: 1, pin: [3, 5] });
  const freed = withPin(withPin(pinned, 3, false), 0, false);
  expect(parse(freed)).toEqual({ drag: 1, pin: [5], unpin: [0] });
  expect(freed).toContain("// mine");
  expect(JSON.parse(append("{}", "pin", 1))).toEqual({ pin: [1] });
  expect(() => withPin("[]", 0, true)).toThrow("Correct the scene's JSON");
});

test("completion offers what the schema allows there, and is not yet written", {
  tags: "slow",
}, () => {
  const schema = jsonSchema();
  const scene = { gravity: [0, 0, 0], colliders: [{ type: "sphere" }], solver: {} };
  expect(labels(keysAt(schema, scene, []))).toContain("sheets");
  expect(labels(keysAt(schema, scene, []))).not.toContain("gravity");
  const sphere = labels(keysAt(schema, scene, ["colliders", 0]));
  expect(sphere).toContain("radius");
  expect(sphere).not.toContain("normal");
  expect(labels(valuesAt(schema, scene, ["solver", "type"]))).toContain("projective");
  expect(labels(valuesAt(schema, scene, ["colliders", 0, "type"]))).toContain("box");
});

test("a collider is moved, whether or not it had a centre", () => {
  const text = '{"colliders": [{"center": [0, 0, 0]}, {"type": "mesh"}]}';
  expect(
    parse(withValue(withValue(text, 1, "center", [1, 2, 3]), 0, "center", [4, 5, 6])),
  ).toEqual({
    colliders: [{ center: [4, 5, 6] }, { type: "mesh", center: [1, 2, 3] }],
  });
});
