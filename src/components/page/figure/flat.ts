import { add, unrotate } from "../../../experiments/common/vectors.js";
import { figures } from "../../format.js";
import { Role } from "../../protocol/appearance.js";
import type { Frame, Snapshot, SolidView, View } from "../../protocol/messages.js";
import { displayName } from "../../protocol/series.js";
import { paint, prepare, snapshotColor } from "../common/canvas.js";
import { hexOf, unpacker } from "./colors.js";
import { drawDrawables } from "./drawable.js";
import { drawShapes } from "./drawing/flat-shapes.js";
import { drawCloth, drawExtras } from "./flat-cloth.js";
import { FluidPainter } from "./fluid.js";
import { drawGuide } from "./guide.js";
import { type Panel, panelOf, toMetres, toPixels } from "./panel.js";
import type { Context } from "./pen.js";
import { band, coil, disc, stroke, wall, write } from "./pen.js";
import { covers, cutOf, drawOutlines, outlinesOf } from "./section.js";
import { isMovable, linkLength, usualLength, wallsOf } from "./snapshots.js";
import type { AnyGrip, Grip, Place, Point, Stage } from "./stage.js";

// A spring with fewer pixels than this between its beads is drawn as a line.
const SHORTEST_COIL = 17;
// In pixels from the pointer, nearest first. A thin rod is hard to hit exactly.
const NEAR = [0, 3, -3, 6, -6, 9, -9].flatMap((offset) => [
  [offset, 0],
  [0, offset],
]);

/** Planar motion on a 2D canvas, with a panel for each simulation. */
export class FlatStage implements Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #view: View;
  /** The first frame fixes the walls, the coils' turns and the lengths that tints compare with. */
  readonly #first: Frame;
  readonly #walls: Map<number, number[]>[];
  readonly #usual: number[];
  readonly #fluid = new FluidPainter();

  constructor(canvas: HTMLCanvasElement, view: View, first: Frame) {
    this.#canvas = canvas;
    this.#view = view;
    this.#first = first;
    this.#walls = first.snapshots.map((snapshot) => wallsOf(snapshot, view));
    this.#usual = first.snapshots.map(usualLength);
  }

  draw(frame: Frame): void {
    const { across } = this.#view;
    const { height } = this.#panel(0);
    const context = prepare(
      this.#canvas,
      across ? height : height * frame.snapshots.length,
    );
    frame.snapshots.forEach((snapshot, index) => {
      const panel = this.#panel(index);
      const place: Place = (points, n) => toPixels(panel, points, n);
      context.save();
      context.beginPath();
      context.rect(panel.left, panel.top, panel.width, panel.height);
      context.clip();
      context.save();
      if (snapshot.fluid) this.#fluid.draw(context, snapshot.fluid, place);
      this.#drawSolids(context, snapshot, panel);
      context.restore();
      this.#drawLabels(context, snapshot, index, panel);
      for (const guide of snapshot.guides)
        drawGuide(context, guide, place, panel.left + 0.75 * panel.width);
      context.globalAlpha = snapshot.stopped && frame.snapshots.length > 1 ? 0.45 : 1;

      if (snapshot.look.shapes)
        drawShapes(context, snapshot.look.shapes, place, panel.scaleX);
      drawCloth(context, snapshot, place);
      drawDrawables(context, snapshot.drawables, place);
      this.#drawSprings(context, snapshot, index, panel);
      this.#drawParticles(context, snapshot, index, panel);
      drawExtras(context, snapshot.look, place, panel.scaleX);
      context.restore();
    });
  }

  project(frame: Frame, { index, particle }: Grip): Point {
    return toPixels(this.#panel(index), frame.snapshots[index].positions, particle);
  }

  unproject(frame: Frame, grip: AnyGrip, point: Point): number[] {
    const { positions } = frame.snapshots[grip.index];
    const held =
      "particle" in grip ? positions.subarray(3 * grip.particle) : grip.world;
    const [x, y] = toMetres(this.#panel(grip.index), point);
    return [x, this.#view.rail ? held[1] : y, held[2]];
  }

  offers(frame: Frame, { index, particle }: Grip): boolean {
    return frame.snapshots[index].cloth?.roles[particle] !== Role.orphan;
  }

  touch(frame: Frame, point: Point): AnyGrip | null {
    for (const [index, { solids }] of frame.snapshots.entries()) {
      const [x, y] = toMetres(this.#panel(index), point);
      const held = solids.filter((s) => s.body >= 0 || isMovable(s, this.#view));
      const [solid] = NEAR.flatMap(([dx, dy]) => {
        const near = toMetres(this.#panel(index), { x: point.x + dx, y: point.y + dy });
        return held.findLast((s) => covers(outlinesOf(s, 0), near)) ?? [];
      });
      if (!solid) continue;
      const { body, collider, position, orientation } = solid;
      const world = [x, y, position[2]];
      if (body >= 0)
        return {
          index,
          body,
          point: unrotate(orientation, add(world, position, -1)),
          world,
        };
      const toCenter = [position[0] - x, position[1] - y, 0];
      return { index, collider, world, toCenter };
    }
    return null;
  }

  #panel(index: number): Panel {
    return panelOf(
      this.#view,
      this.#canvas.clientWidth,
      this.#first.snapshots.length,
      index,
    );
  }

  #drawLabels(context: Context, snapshot: Snapshot, index: number, panel: Panel): void {
    const { left, top, width, height, scaleX, scaleY } = panel;
    const count = this.#first.snapshots.length;
    const { across } = this.#view;
    if (index > 0) {
      const end = across ? { x: left, y: top + height } : { x: left + width, y: top };
      stroke(context, [{ x: left, y: top }, end], paint("--rule"), 2);
    }
    if (snapshot.name || count > 1) {
      const name = displayName(snapshot.name || snapshot.solver);
      const at = across
        ? { x: left + width / 2, y: top + height - 12 }
        : { x: left + width - 12, y: top + 14 };
      write(
        context,
        name,
        at,
        // A name has its solver's colour only if something is drawn in that colour.
        snapshot.look.colors || (snapshot.fluid && !snapshot.pinned.length)
          ? paint("--ink")
          : snapshotColor(snapshot),
        across ? "center" : "right",
        600,
      );
    }
    if (scaleY !== scaleX && index === count - 1) {
      const text = `heights ×${figures(scaleY / scaleX, 2)}`;
      write(
        context,
        text,
        { x: left + width - 12, y: top + height - 12 },
        paint("--muted"),
        "right",
      );
    }
  }

  #drawSolids(context: Context, snapshot: Snapshot, panel: Panel): void {
    const place = (point: number[]): Point => toPixels(panel, point, 0);
    const far = 20 * (panel.width / panel.scaleX + panel.height / panel.scaleY);
    const draw = (test: (solid: SolidView) => boolean, fill: string, edge: string) => {
      const outlines = snapshot.solids
        .filter(test)
        .flatMap((s) => (snapshot.fluid ? cutOf : outlinesOf)(s, far))
        .map((outline) => outline.map(place));
      drawOutlines(context, outlines, fill, edge);
    };
    const movable = (solid: SolidView): boolean => isMovable(solid, this.#view);
    draw(
      (solid) => solid.body < 0 && !movable(solid),
      paint("--rule"),
      paint("--wire"),
    );
    draw(movable, paint("--movable"), paint("--wire"));
    const { bodyColors } = snapshot.look;
    const unpack = unpacker();
    if (!bodyColors)
      draw(({ body }) => body >= 0, snapshotColor(snapshot), "transparent");
    for (const color of new Set(bodyColors))
      draw(
        ({ body }) => bodyColors?.[body] === color,
        hexOf(unpack(color)),
        "transparent",
      );
  }

  #drawSprings(
    context: Context,
    snapshot: Snapshot,
    index: number,
    panel: Panel,
  ): void {
    const { positions, links, look } = snapshot;
    const rigid = snapshot.rigid || look.rods;
    const first = this.#first.snapshots[index];
    const { tint } = this.#view;
    const size = this.#beadSize(panel);
    const [wire, squeezed, stretched] = ["--wire", "rose", "olive"].map(paint);
    const endsOf = (s: number): Point[] =>
      [0, 1].map((end) => toPixels(panel, positions, links[2 * s + end]));

    for (let s = 0; tint && 2 * s < links.length; s++) {
      const change = (linkLength(positions, links, s) / this.#usual[index] - 1) / tint;
      band(
        context,
        endsOf(s),
        change < 0 ? squeezed : stretched,
        12 * size,
        Math.abs(change),
      );
    }
    for (let s = 0; 2 * s < links.length; s++) {
      const [a, b] = endsOf(s);
      // A spring that was added has no first length.
      const length =
        linkLength(first.positions, links, s) || linkLength(positions, links, s);
      const room = length * panel.scaleX - 2 * size;
      if (rigid || snapshot.cloth || room < SHORTEST_COIL || links.length > 200) {
        stroke(context, [a, b], wire, rigid ? 2.5 : 1.5);
      } else {
        const turns = Math.min(12, Math.round(Math.sqrt(room) / 1.4));
        stroke(
          context,
          coil(a, b, turns, 0.6 * size, 1.25 * size),
          wire,
          size > 9 ? 1.6 : 1.1,
        );
      }
    }
  }

  #drawParticles(
    context: Context,
    snapshot: Snapshot,
    index: number,
    panel: Panel,
  ): void {
    const [wire, paper, color] = [
      paint("--wire"),
      paint("--panel"),
      snapshotColor(snapshot),
    ];
    const { cloth, look } = snapshot;
    const unpack = unpacker();
    snapshot.pinned.forEach((isPinned, n) => {
      const role = cloth?.roles[n] ?? Role.loose;
      if (role === Role.orphan || (role !== Role.loose && !isPinned && !look.beads))
        return;
      const at = toPixels(panel, snapshot.positions, n);
      const facing = isPinned ? this.#walls[index].get(n) : undefined;
      const size = this.#beadSize(panel, look.radii?.[n]);
      const fill = look.colors
        ? hexOf(unpack(look.colors[n] ?? 0))
        : isPinned
          ? wire
          : color;
      // A pin that is given a size is a thing to see, such as a sun.
      if (!isPinned || look.radii?.[n]) disc(context, at, size, fill, paper);
      else if (!facing) disc(context, at, 3.5, paper, fill, 5);
      else
        wall(
          context,
          at,
          { x: facing[0], y: -facing[1] },
          Math.min(24, panel.height / 3),
          wire,
        );
    });
  }

  #beadSize({ scaleX }: Panel, own?: number): number {
    const { x } = this.#view;
    const radius = own ?? this.#view.radius ?? (x[1] - x[0]) / 90;
    return Math.max(Math.min(3, 1.6 * radius * scaleX), radius * scaleX, 1.5);
  }
}
