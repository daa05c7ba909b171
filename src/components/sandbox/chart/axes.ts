// A chart's axes and size. Plot chooses the ticks but does not measure them, so the axes
// are drawn alone, their labels are read back, and they are drawn again if those do not fit.

import type * as Plot from "npm:@observablehq/plot";
import { extent, range, ticks } from "npm:d3";
import { figures } from "../../format.js";
import type { Element } from "./dom.js";
import type { Mark } from "./layers.js";
import { LINE, textWidth } from "./text.js";

export type Drawn = Element & Plot.Plot;

/** What an axis needs beyond Plot's defaults. */
interface AxisFit {
  /** The one value of data that is constant up to round-off. */
  constant?: number;
  /** Write very small and very large numbers with powers of ten. */
  scientific?: boolean;
  /** How many ticks to ask for, or which. */
  ticks?: number | unknown[];
  /** True once its ticks have been thinned. */
  thinned?: boolean;
  /** The most characters in a line of a category's name. */
  wrap?: number;
  /** Turn the labels to read upwards. */
  turned?: boolean;
}

// In pixels.
const USUAL = { marginTop: 30, marginRight: 16, marginBottom: 42, marginLeft: 50 };
const SIDES = Object.keys(USUAL) as (keyof typeof USUAL)[];
const HEIGHT = 260;

export interface Fit {
  x: AxisFit;
  y: AxisFit;
  margins: typeof USUAL;
  /** The height between the margins, or null to leave the height to Plot. */
  tall: number | null;
  /** The width between the margins over that height, if it is fixed. */
  shape?: number;
}

// Data that varies by less than this share of its size holds only accumulated round-off.
const ROUND_OFF = 1e-11;
// In pixels: a typical character, and the gap from an axis to its labels.
const [CHARACTER, GAP] = [7, 8];
const TURNED_WRAP = 16;

/** Margins that are wanted, unless the options give them. */
function marginsOf(options: Plot.PlotOptions, wanted: (side: string) => number[]) {
  const margins = { ...USUAL };
  for (const side of SIDES) {
    const marks = (options.marks ?? []).map((mark) => (mark as Mark)[side] ?? 0);
    const most = Math.max(
      options.projection ? 0 : USUAL[side],
      ...marks,
      ...wanted(side),
    );
    margins[side] = options[side] ?? options.margin ?? Math.ceil(most);
  }
  return margins;
}

export function usualFit(options: Plot.PlotOptions): Fit {
  const margins = marginsOf(options, () => []);
  const tall = (options.height ?? HEIGHT) - margins.marginTop - margins.marginBottom;
  return { x: {}, y: {}, margins, tall: options.projection ? null : tall };
}

/** Margins beyond the usual add to the height, so that the data keeps its room. */
function sizeOf(
  { height }: Plot.PlotOptions,
  { margins, tall, shape }: Fit,
  width: number,
) {
  if (tall === null) return { width, height };
  const across = margins.marginLeft + margins.marginRight;
  const down = margins.marginTop + margins.marginBottom;
  if (!shape) return { width, height: tall + down };
  const inner = Math.min(width - across, tall * shape);
  return { width: inner + across, height: inner / shape + down };
}

/** A chart's options, with a fit's size and ticks. */
export function fitted(options: Plot.PlotOptions, fit: Fit, width: number) {
  // Lines would show between the cells of a heat map.
  const hasGrid = options.marks?.some((mark) =>
    /^(y-grid|cell)$/.test((mark as Mark).ariaLabel ?? ""),
  );
  const grid = options.grid ?? (options.axis !== null && !hasGrid);
  return {
    ...options,
    ...sizeOf(options, fit, width),
    ...fit.margins,
    aspectRatio: undefined,
    x: axisOptions({ labelAnchor: "center", ...options.x }, fit.x),
    y: axisOptions({ grid, ...options.y }, fit.y),
  };
}

function axisOptions(given: Plot.ScaleOptions, fit: AxisFit): Plot.ScaleOptions {
  const { constant, scientific, wrap } = fit;
  const options: Plot.ScaleOptions = { labelArrow: "none", tickSize: 4, ...given };
  if (fit.ticks) options.ticks = fit.ticks;
  if (constant !== undefined)
    Object.assign(options, { domain: [constant, constant], ticks: [constant] });
  if (fit.turned) options.tickRotate ??= -90;
  if (given.tickFormat !== undefined) return options;
  if (given.type === "log" || scientific || constant !== undefined)
    options.tickFormat = (x: number) => figures(x, 14);
  if (wrap) options.tickFormat = (name: unknown) => wrapped(String(name), wrap);
  return options;
}

/** At most `room` round values: powers of ten, with 2s and 5s if the range is short. */
function logTicks(low: number, high: number, room: number): number[] {
  const [first, last] = [Math.floor(Math.log10(low)), Math.ceil(Math.log10(high))];
  const decades = Math.log10(high / low);
  const stride = Math.max(1, Math.ceil(decades / room));
  // Over more than two decades, Plot would leave the 5s without their labels.
  const isShort = decades < 1.5 || (decades <= 2 && 3 * decades <= room);
  const digits = isShort ? [1, 2, 5] : [1];
  const round = range(first, last + 1)
    .filter((power) => power % stride === 0)
    .flatMap((power) => digits.map((digit) => Number(`${digit}e${power}`)))
    .filter((x) => x >= low && x <= high);
  return round.length > 1 || decades > 1 ? round : ticks(low, high, 3);
}

/** Breaks lines at spaces, and inside a word only if it is longer than a line. */
function wrapped(text: string, length: number): string {
  const line = new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S{${length}}`, "gu");
  return text.match(line)?.join("\n") ?? "";
}

const domainOf = (scale?: Plot.Scale): unknown[] => Array.from(scale?.domain ?? []);
const isNamed = (scale?: Plot.Scale): boolean => scale?.bandwidth !== undefined;

function lengthOf(scale?: Plot.Scale): number {
  const [from = 0, to = 0] = extent(scale?.range ?? [], Number);
  return to - from;
}

/** About `count` ticks for a scale. */
function ticksFor(scale: Plot.Scale, count: number): AxisFit["ticks"] {
  const domain = domainOf(scale);
  if (isNamed(scale))
    return domain.filter((_, i) => i % Math.ceil(domain.length / count) === 0);
  const [low = 0, high = 0] = extent(domain, Number);
  return scale.type === "log" && low > 0 ? logTicks(low, high, count) : count;
}

/** How to show the numbers that Plot has found in the data. */
function fitNumbers(
  scale: Plot.Scale,
  given: Plot.ScaleOptions,
  room: number,
): AxisFit {
  if (!/^(linear|log|pow|symlog)$/.test(scale.type ?? "")) return {};
  const [low = 0, high = 0] = extent(domainOf(scale), Number);
  const size = Math.max(Math.abs(low), Math.abs(high));
  if (!given.domain && high - low <= ROUND_OFF * size)
    return { constant: Number(low.toPrecision(10)) };
  if (scale.type === "log" && !given.base && typeof (given.ticks ?? 0) === "number")
    return { ticks: ticksFor(scale, room) };
  return size < 1e-4 || size >= 1e7 ? { scientific: true } : {};
}

/** What follows from a chart's scales, which are the same at any size. */
export function fitScales(svg: Drawn, options: Plot.PlotOptions, width: number): Fit {
  const fit = usualFit(options);
  const [x, y, fx, fy] = (["x", "y", "fx", "fy"] as const).map((key) => svg.scale(key));
  const share = (facets?: Plot.Scale): number =>
    facets?.bandwidth ? facets.bandwidth / lengthOf(facets) : 1;
  if (!y && !fy) fit.tall = null;
  if (fit.tall && !options.height) {
    const each = isNamed(y) ? Math.min(20 * domainOf(y).length, 400) : 120;
    fit.tall = Math.max(fit.tall, Math.min(each * (domainOf(fy).length || 1), 1200));
  }
  if (x && y && options.aspectRatio) {
    const shape = (Number(options.aspectRatio) * unitsIn(x)) / unitsIn(y);
    if (shape > 0 && shape < Infinity) fit.shape = (shape * share(fy)) / share(fx);
  }
  const size = sizeOf(options, fit, width);
  if (x) fit.x = fitNumbers(x, options.x ?? {}, (share(fx) * size.width) / 60);
  if (y) fit.y = fitNumbers(y, options.y ?? {}, (share(fy) * (size.height ?? 0)) / 36);
  return fit;
}

function unitsIn(scale: Plot.Scale): number {
  if (isNamed(scale)) return domainOf(scale).length;
  const [low = 0, high = 0] = extent(domainOf(scale), Number);
  const { type, exponent = 1 } = scale;
  return type === "log" ? Math.log(high / low) : high ** exponent - low ** exponent;
}

/** A better fit for the labels of axes that were drawn with `fit`, or an equal one. */
export function fitLabels(svg: Drawn, options: Plot.PlotOptions, fit: Fit): Fit {
  const next = structuredClone(fit);
  const [across, up] = [svg.scale("x"), svg.scale("y")];
  const width = Number(svg.attributes.width);
  const axes = svg.children.flatMap((group) => measureAxis(group, svg));
  const [x, y] = ["x", "y"].map((key) => axes.find((axis) => axis.key === key));
  if (up && y && isNamed(up) && !options.y?.ticks && !fit.y.thinned) {
    if (y.width > width / 3)
      next.y.wrap = Math.max(4, Math.floor(width / 3 / CHARACTER));
    if (Number(up.step) < LINE)
      next.y = {
        ...next.y,
        thinned: true,
        ticks: ticksFor(up, lengthOf(up) / (2 * LINE)),
      };
  }
  // One tick gives no scale.
  const isFree = !options.y?.ticks && !fit.y.ticks && fit.y.constant === undefined;
  if (up?.type === "linear" && y?.count === 1 && isFree) next.y.ticks = 4;
  // The labels are about to change, so their present sizes mean nothing.
  if (!isSameFit(next, fit)) return next;

  next.margins = marginsOf(options, (side) =>
    axes.map((axis) => {
      const turned = axis === x && (fit.x.turned || options.x?.tickRotate);
      const [wide, high] = turned
        ? [axis.height, axis.width]
        : [axis.width, axis.height];
      if (axis.key.endsWith("y")) {
        if (side === axis.side) return wide + GAP + (axis.hasSideLabel ? LINE + 6 : 0);
        return side === "marginTop" ? high / 2 + 2 * LINE : 0;
      }
      if (side === axis.side) return high + (side === "marginTop" ? 26 : 30);
      const overhangs = /Left|Right/.test(side) && axis === x;
      return overhangs && (turned || !isNamed(across)) ? wide / 2 : 0;
    }),
  );
  if (!across || !x || fit.x.turned) return next;

  const sides = ({ margins }: Fit): number => margins.marginLeft + margins.marginRight;
  const room = lengthOf(across) * ((width - sides(next)) / (width - sides(fit)));
  const step = room / Math.max(1, isNamed(across) ? x.count : x.count - 1);
  if (x.width + 2 <= step) return next;
  const letters = Math.floor(step / CHARACTER);
  const hasWords = domainOf(across).some((value) => typeof value === "string");
  const thin = (each: number): AxisFit => ({
    thinned: true,
    ticks: ticksFor(across, Math.max(2, Math.floor(room / each))),
  });
  const mayThin = !fit.x.thinned && !Array.isArray(options.x?.ticks);
  if (!hasWords && mayThin) Object.assign(next.x, thin(1.5 * (x.width + GAP)));
  else if (hasWords && !fit.x.wrap && x.longestWord <= letters) next.x.wrap = letters;
  else {
    Object.assign(next.x, { turned: true }, hasWords && { wrap: TURNED_WRAP });
    if (step < LINE && mayThin) Object.assign(next.x, thin(1.5 * LINE));
  }
  return next;
}

export function isSameFit(a: Fit, b: Fit): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The title that Plot has given an axis, if any. */
export function labelOf(svg: Element, key: string): Element | undefined {
  const isLabel = ({ attributes }: Element): boolean =>
    attributes["aria-label"] === `${key}-axis label`;
  return svg.children.find(isLabel)?.querySelector("text") ?? undefined;
}

/** Where a group of tick labels is, and the size of its largest, in pixels. */
function measureAxis(group: Element, svg: Element) {
  const { "aria-label": name = "", transform = "" } = group.attributes;
  const key = /^(f?[xy])-axis tick label$/.exec(name)?.[1];
  if (!key) return [];
  const texts = group.querySelectorAll("text");
  const labels = texts.map((text) => text.childNodes.map((line) => line.textContent));
  const lines = labels.flat();
  const [right, down] = transform.match(/-?[\d.]+/g)?.map(Number) ?? [];
  const [low, high] = key.endsWith("y") ? ["Left", "Right"] : ["Top", "Bottom"];
  const most = (sizes: number[]): number => sizes.reduce((a, b) => Math.max(a, b), 0);
  return {
    key,
    side: `margin${(key.endsWith("y") ? right : down) > 0 ? high : low}`,
    hasSideLabel: labelOf(svg, key)?.attributes.transform?.includes("rotate"),
    /** In one facet. */
    count: texts[0]?.parentNode?.childNodes.length ?? 0,
    width: most(lines.map(textWidth)),
    height: LINE * most(labels.map(({ length }) => length)),
    longestWord: most(
      lines.flatMap((line) => line.split(" ")).map(({ length }) => length),
    ),
  };
}
