// A fluid in a flat figure: a field as a picture, and arrows over it.

import { type FluidField, type FluidView, TOP_LEVEL } from "../../protocol/fluid.js";
import { contextOf, paint } from "../common/canvas.js";
import { element } from "../common/dom.js";
import { rampOf } from "./colors.js";
import type { Context } from "./pen.js";
import type { Place } from "./stage.js";

/** Each field's name, and the theme's colours along its scale. */
export const FIELDS: Record<FluidField, { label: string; colors: string[] }> = {
  dye: { label: "Dye", colors: ["--panel", "--slate", "--ink"] },
  vorticity: { label: "Vorticity (1/s)", colors: ["--accent", "--panel", "--rose"] },
  pressure: { label: "Pressure (Pa)", colors: ["--accent", "--panel", "--bad"] },
  speed: { label: "Speed (m/s)", colors: ["--panel", "--good"] },
  none: { label: "", colors: ["--panel", "--panel"] },
};

// In pixels. A shorter arrow would be a speck.
const SHORTEST_ARROW = 1.5;

export class FluidPainter {
  /** One pixel a cell. */
  readonly #canvas = element("canvas");
  #palette = new Uint32Array(0);
  #colors = "";

  /** Also clips what is drawn next to the fluid's rectangle. */
  draw(context: Context, fluid: FluidView, place: Place): void {
    const [low, high] = [0, 1].map((n) => place([0, 0, 0, ...fluid.size, 0], n));
    const box = [low.x, high.y, high.x - low.x, low.y - high.y] as const;
    context.beginPath();
    context.rect(...box);
    context.strokeStyle = paint("--wire");
    context.lineWidth = 2;
    context.stroke();
    context.clip();
    const { liquid } = fluid;
    const outline = liquid && pathOf(liquid.outline, place);
    context.save();
    if (outline) context.clip(outline, "evenodd");
    if (!liquid || fluid.field !== "none")
      context.drawImage(this.#picture(fluid), ...box);
    else {
      context.fillStyle = paint("--accent");
      context.globalAlpha = liquid.showsAll ? 0.15 : 0.4;
      context.fillRect(...box);
      context.globalAlpha = 1;
    }
    drawArrows(context, fluid.arrows, place);
    context.restore();
    if (!outline) return;
    context.fillStyle = context.strokeStyle = paint("--accent");
    context.lineWidth = 1.5;
    context.lineJoin = "round";
    context.stroke(outline);
    const cell = box[2] / fluid.cells[0];
    drawDots(context, liquid.dots, place, cell * (liquid.showsAll ? 0.14 : 0.24));
  }

  #picture({ cells: [nx, ny], field, levels }: FluidView): HTMLCanvasElement {
    const colors = FIELDS[field].colors.map(paint);
    if (`${colors}` !== this.#colors) {
      this.#colors = `${colors}`;
      const bytes = new Uint8ClampedArray(rampOf(colors, TOP_LEVEL + 1).flat());
      this.#palette = new Uint32Array(bytes.buffer);
    }
    const image = new ImageData(nx, ny);
    const pixels = new Uint32Array(image.data.buffer);
    const palette = this.#palette;
    for (let j = 0; j < ny; j++)
      for (let i = 0; i < nx; i++)
        pixels[(ny - 1 - j) * nx + i] = palette[levels[j * nx + i]];
    if (this.#canvas.width !== nx || this.#canvas.height !== ny)
      Object.assign(this.#canvas, { width: nx, height: ny });
    contextOf(this.#canvas).putImageData(image, 0, 0);
    return this.#canvas;
  }
}

/** Loops of points, each of which ends with NaN. */
function pathOf(loops: Float32Array, place: Place): Path2D {
  const path = new Path2D();
  for (let k = 0; k + 1 < loops.length; k += 2) {
    const { x, y } = place([loops[k], loops[k + 1]], 0);
    if (Number.isNaN(x)) path.closePath();
    else if (Number.isFinite(loops[k - 1])) path.lineTo(x, y);
    else path.moveTo(x, y);
  }
  return path;
}

function drawDots(context: Context, dots: Float32Array, place: Place, wanted: number) {
  const radius = Math.max(0.6, wanted);
  // Thousands of discs are slow to fill, and this small they look like squares.
  const areRound = dots.length < 2000 && radius > 1;
  for (let k = 0; k + 1 < dots.length; k += 2) {
    const { x, y } = place([dots[k], dots[k + 1]], 0);
    if (areRound) {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.fill();
    } else context.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

function drawArrows(context: Context, arrows: Float32Array, place: Place): void {
  context.beginPath();
  for (let k = 0; k + 3 < arrows.length; k += 4) {
    const [x, y, u, v] = arrows.subarray(k, k + 4);
    const tail = place([x - u / 2, y - v / 2], 0);
    const head = place([x + u / 2, y + v / 2], 0);
    const [dx, dy] = [head.x - tail.x, head.y - tail.y];
    const length = Math.hypot(dx, dy);
    if (length < SHORTEST_ARROW) continue;
    const barb = Math.min(0.35, 5 / length);
    context.moveTo(tail.x, tail.y);
    context.lineTo(head.x, head.y);
    context.moveTo(head.x - barb * (dx - dy / 2), head.y - barb * (dy + dx / 2));
    context.lineTo(head.x, head.y);
    context.lineTo(head.x - barb * (dx + dy / 2), head.y - barb * (dy - dx / 2));
  }
  context.strokeStyle = paint("--ink");
  context.lineWidth = 1;
  context.stroke();
}
