import type { Guide } from "../../protocol/messages.js";
import { paint } from "../common/canvas.js";
import type { Context } from "./pen.js";
import { arrowhead, plate, stroke, write } from "./pen.js";
import type { Place } from "./stage.js";

/** Past `flipAt`, the label goes to the left. A `backing` colour sets it off from scenery. */
export function drawGuide(
  context: Context,
  guide: Guide,
  place: Place,
  flipAt: number,
  backing?: string,
): void {
  const length = Math.floor(guide.points.length / 3);
  const points = Array.from({ length }, (_, n) => place(guide.points, n));
  const color = paint(guide.color);
  const last = points[length - 1];
  if (!last) return;
  if (backing) Object.assign(context, { shadowColor: backing, shadowBlur: 3 });
  context.setLineDash(guide.dashed ? [3, 5] : []);
  stroke(context, points, color, guide.arrow || guide.bold ? 2.25 : 1.25);
  context.setLineDash([]);
  if (guide.arrow && length > 1) arrowhead(context, points[length - 2], last, color);
  context.shadowBlur = 0;
  const flip = last.x > flipAt;
  // Just past an arrow's tip, the label is clear of the barbs.
  const before = (guide.arrow && points[length - 2]) || last;
  const past = 7 * Math.sin(Math.atan2(last.y - before.y, last.x - before.x));
  const at = { x: last.x + (flip ? -7 : 7), y: last.y + past };
  (backing ? plate(backing) : write)(
    context,
    guide.label,
    at,
    color,
    flip ? "right" : "left",
    guide.arrow ? 600 : 400,
  );
}

/** True for a guide that a 3D figure draws flat on top, where nothing can hide it. */
export function isOverlay({ arrow, bold, dashed, label }: Guide): boolean {
  return arrow || bold || dashed || label !== "";
}
