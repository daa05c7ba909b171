// Where a flat figure's simulations go on its canvas, and at what scale.

import type { View } from "../../protocol/messages.js";
import type { Point } from "./stage.js";

const PADDING = 18;

/** One simulation's rectangle on the canvas, and its pixels to the metre. */
export interface Panel {
  left: number;
  top: number;
  width: number;
  height: number;
  scaleX: number;
  scaleY: number;
  /** The point in its middle, in m. */
  middle: Point;
}

/** On a narrow screen a picture to scale shrinks, and needs less height too. */
function panelHeight(view: View, width: number): number {
  const { x, y, height = 200, magnify } = view;
  if (magnify) return height;
  const shape = (y[1] - y[0]) / (x[1] - x[0]);
  return Math.min(height, Math.ceil(width * shape) + 2 * PADDING);
}

export function panelOf(
  view: View,
  canvasWidth: number,
  count: number,
  index: number,
): Panel {
  const { x, y, across, magnify } = view;
  const columns = across ? count : 1;
  const width = canvasWidth / columns;
  const height = panelHeight(view, width);
  const fitX = (width - (2 * PADDING) / columns) / (x[1] - x[0]);
  const fitY = (height - Math.min(2 * PADDING, height / 6)) / (y[1] - y[0]);
  const scaleX = magnify ? fitX : Math.min(fitX, fitY);
  // A whole-number exaggeration is one that the label can state exactly.
  const stretch = fitY >= fitX ? Math.floor(fitY / fitX) : fitY / fitX;
  return {
    left: across ? index * width : 0,
    top: across ? 0 : index * height,
    width,
    height,
    scaleX,
    scaleY: magnify ? scaleX * stretch : scaleX,
    middle: { x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2 },
  };
}

/** Where the nth of some packed points appears. */
export function toPixels(panel: Panel, points: ArrayLike<number>, n: number): Point {
  const { left, top, width, height, scaleX, scaleY, middle } = panel;
  return {
    x: left + width / 2 + (points[3 * n] - middle.x) * scaleX,
    y: top + height / 2 - (points[3 * n + 1] - middle.y) * scaleY,
  };
}

export function toMetres(panel: Panel, { x, y }: Point): number[] {
  const { left, top, width, height, scaleX, scaleY, middle } = panel;
  return [
    middle.x + (x - left - width / 2) / scaleX,
    middle.y - (y - top - height / 2) / scaleY,
  ];
}
