// The contours of the arch's incremental potential, and paths across them.

import { contours, geoPath, geoTransform, rgb } from "d3";
import { type CanvasView, canvas, drawPixels, Plot, range } from "springbook/page";
import { type Arch, isPositiveDefinite, PINS, potential, residualAt } from "./arch.js";

type Context = OffscreenCanvasRenderingContext2D;
type Path = number[][];

const [WIDTH, HEIGHT] = [3, 2.3];
const VIEW = {
  x: [-WIDTH / 2, WIDTH / 2],
  y: [-HEIGHT / 2, HEIGHT / 2],
  height: 420,
} as const;
const [COLUMNS, ROWS] = [105, 80];

/** The centres of the cells of a grid over the view, row after row. */
const GRID = range(0, COLUMNS * ROWS - 1).map((i) => [
  WIDTH * (((i % COLUMNS) + 0.5) / COLUMNS - 0.5),
  HEIGHT * ((Math.floor(i / COLUMNS) + 0.5) / ROWS - 0.5),
]);

const contourOf = (values: number[], level: number) =>
  contours().size([COLUMNS, ROWS]).contour(values, level);

function trace(
  context: Context,
  view: CanvasView,
  shape: ReturnType<typeof contourOf>,
) {
  const toPixels = geoTransform({
    point(i, j) {
      this.stream.point(
        view.toX(WIDTH * (i / COLUMNS - 0.5)),
        view.toY(HEIGHT * (j / ROWS - 0.5)),
      );
    },
  });
  context.beginPath();
  geoPath(toPixels, context)(shape);
}

function levelsOf(arch: Arch) {
  const values = GRID.map((p) => potential(arch, p).value);
  const least = Math.min(...values);
  return range(1, 16).map((n) => contourOf(values, least + 0.3 * n * n));
}

function dot(
  context: Context,
  { toX, toY }: CanvasView,
  [x, y]: number[],
  radius: number,
) {
  context.beginPath();
  context.arc(toX(x), toY(y), radius, 0, 2 * Math.PI);
  context.fill();
}

function drawLevels(
  context: Context,
  view: CanvasView,
  levels: ReturnType<typeof levelsOf>,
) {
  // A contour that leaves the grid closes along its edge, so the edge is left out.
  const [left, top] = [view.toX(-WIDTH / 2), view.toY(HEIGHT / 2)];
  context.save();
  context.beginPath();
  context.rect(left + 4, top + 4, WIDTH * view.scale - 8, HEIGHT * view.scale - 8);
  context.clip();
  context.strokeStyle = view.colors.muted;
  context.globalAlpha = 0.55;
  for (const level of levels) {
    trace(context, view, level);
    context.stroke();
  }
  context.restore();
  context.fillStyle = view.colors.ink;
  for (const pin of PINS) context.fillRect(view.toX(pin) - 4, view.toY(0) - 4, 8, 8);
  context.font = "14px sans-serif";
  for (const pin of PINS) context.fillText("pin", view.toX(pin) - 10, view.toY(0) + 20);
}

function drawPath(context: Context, view: CanvasView, path: Path) {
  context.strokeStyle = context.fillStyle = view.colors.newton;
  context.lineWidth = 2;
  context.lineJoin = "round";
  context.beginPath();
  for (const [x, y] of path) context.lineTo(view.toX(x), view.toY(y));
  context.stroke();
  for (const [i, p] of path.entries()) dot(context, view, p, i ? 4 : 9);
  context.fillStyle = view.colors.ink;
  // An outline keeps the contours out of a label.
  Object.assign(context, { strokeStyle: view.colors.panel, lineWidth: 4 });
  const labelled: Path = [];
  for (const [i, [x, y]] of path.entries()) {
    if (labelled.some((p) => Math.hypot(p[0] - x, p[1] - y) * view.scale < 22))
      continue;
    labelled.push([x, y]);
    context.textAlign = i ? "right" : "center";
    const [left, up] = i ? [8, -5] : [0, 14];
    const label = [i ? `${i}` : "start", view.toX(x) - left, view.toY(y) - up] as const;
    context.strokeText(...label);
    context.fillText(...label);
  }
}

function chartsOf(arch: Arch, path: Path) {
  const rows = path.map((p, iteration) => ({
    iteration,
    value: potential(arch, p).value,
    residual: Math.max(residualAt(arch, p), 1e-14),
  }));
  const x = { label: "Iteration", domain: [0, Math.max(10, path.length - 1)] };
  const line = (y: string) => [
    Plot.line(rows, { x: "iteration", y, stroke: "newton", marker: "dot" }),
  ];
  return [
    Plot.plot({
      height: 170,
      x,
      y: { label: "Ψ (J)", zero: true },
      marks: line("value"),
    }),
    Plot.plot({
      height: 170,
      x,
      y: { label: "Residual |g| (N)", type: "log", domain: [1e-14, 1e4] },
      marks: line("residual"),
    }),
  ];
}

/** The iterates from a start that the reader drags. The Hessian is indefinite in the shaded part. */
export function explorer(
  arch: Arch,
  [x, y]: number[],
  pathFrom: (start: number[]) => Path,
) {
  const start = { x, y, label: "the starting point" };
  const levels = levelsOf(arch);
  const smallest = GRID.map((p) => {
    const [xx, xy, yy] = potential(arch, p).H;
    return Math.hypot(xx - yy, 2 * xy) - xx - yy; // the lesser eigenvalue, times −2
  });
  const indefinite = contourOf(smallest, 0);
  const path = () => pathFrom([start.x, start.y]);
  return canvas({
    ...VIEW,
    handles: [start],
    description: () => {
      const iterates = path();
      const end = iterates[iterates.length - 1];
      const kind = isPositiveDefinite(potential(arch, end).H)
        ? "positive definite"
        : "indefinite";
      return `Contours of the potential. After ${iterates.length - 1} iterations the guess is at (${end.map((x) => x.toFixed(2)).join(", ")}), where the Hessian is ${kind}.`;
    },
    draw(context, _width, _height, view) {
      context.fillStyle = `${view.colors.rose}28`;
      trace(context, view, indefinite);
      context.fill();
      drawLevels(context, view, levels);
      drawPath(context, view, path());
    },
    show: () => chartsOf(arch, path()),
  });
}

/** Colours each start by where its iterates end. */
export function basins(arch: Arch, pathFrom: (start: number[]) => Path) {
  const levels = levelsOf(arch);
  const ends = GRID.map((start) => {
    const end = pathFrom(start).pop() ?? start;
    const isMinimum =
      residualAt(arch, end) < 1e-6 && isPositiveDefinite(potential(arch, end).H);
    return isMinimum ? (end[1] > 0 ? "olive" : "slate") : "rose";
  });
  const failed = Math.round(
    (100 * ends.filter((end) => end === "rose").length) / ends.length,
  );
  return canvas({
    ...VIEW,
    description: `Starting points, coloured by where they lead. ${failed}% of them reach no minimum.`,
    draw(context, _width, _height, view) {
      const image = new ImageData(COLUMNS, ROWS);
      for (const [i, end] of ends.entries()) {
        const { r, g, b } = rgb(view.colors[end]);
        image.data.set([r, g, b, end === "rose" ? 190 : 90], 4 * i);
      }
      const [x, y] = [view.toX(-WIDTH / 2), view.toY(-HEIGHT / 2)];
      const size = { width: WIDTH * view.scale, height: -HEIGHT * view.scale };
      drawPixels(context, image, { x, y, ...size });
      drawLevels(context, view, levels);
    },
  });
}
