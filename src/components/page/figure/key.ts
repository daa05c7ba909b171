import { figures, percent } from "../../format.js";
import type { Snapshot } from "../../protocol/messages.js";
import { cssColor } from "../../protocol/series.js";
import { element } from "../common/dom.js";
import { KIND_STYLES, SHADES } from "./colors.js";
import { FIELDS } from "./fluid.js";

interface Entry {
  label: string;
  colors: string[];
  /** What the two ends of a scale stand for. */
  ends?: string[];
}

/** The legend under a picture: what the colours of its springs, surface and fluid mean. */
export class Key {
  readonly element = element("div", { className: "key" });
  #shown = "[]";

  show(snapshots: readonly Snapshot[]): void {
    const entries = new Map(
      snapshots.flatMap(entriesOf).map((entry) => [JSON.stringify(entry), entry]),
    );
    const summary = `[${[...entries.keys()]}]`;
    if (summary === this.#shown) return;
    this.#shown = summary;
    this.element.replaceChildren(...[...entries.values()].map(draw));
  }
}

function entriesOf({ look: { wires, shade }, cloth, fluid }: Snapshot): Entry[] {
  const entries: Entry[] = [];
  if (wires?.mode === "kind") {
    for (const { name, color } of KIND_STYLES) {
      const label = name[0].toUpperCase() + name.slice(1);
      if (wires.kinds.includes(wires.kindNames.indexOf(name)))
        entries.push({ label, colors: [cssColor(color)] });
    }
  }
  if (wires?.mode === "strain") {
    entries.push({
      label: "",
      colors: ["rose", "faint", "olive"].map(cssColor),
      ends: [`compressed ${percent(wires.full)}`, `${percent(wires.full)} stretched`],
    });
  }
  if (shade && cloth) {
    entries.push({
      label: shade.label,
      colors: SHADES,
      ends: shade.range.map((x) => figures(x)),
    });
  }
  if (fluid && fluid.field !== "none") {
    const { label, colors } = FIELDS[fluid.field];
    entries.push({
      label,
      colors: colors.map((name) => `var(${name})`),
      ends: fluid.range.map((x) => figures(x)),
    });
  }
  if (fluid?.arrowSpeed)
    entries.push({
      label: `Full-length arrow: ${figures(fluid.arrowSpeed)} m/s or more`,
      colors: [],
    });
  return entries;
}

function draw({ label, colors, ends }: Entry): HTMLElement {
  if (!colors.length) return element("span", {}, label);
  const swatch = element("i", { className: ends ? "scale" : "" });
  swatch.style.background = ends ? `linear-gradient(90deg, ${colors})` : colors[0];
  if (!ends) return element("span", {}, swatch, label);
  const title = label ? [element("b", {}, label)] : [];
  const [low, high] = ends.map((end) => element("span", {}, end));
  return element("span", {}, ...title, low, swatch, high);
}
