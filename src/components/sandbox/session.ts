import { USUAL_ROOM } from "../protocol/chart.js";
import { type Surface, THEME_COLORS } from "../protocol/drawing.js";
import { MAX_LOGS } from "../protocol/limits.js";
import type { Failure, Reply, Request, Values } from "../protocol/messages.js";
import type { ModuleTable } from "../protocol/modules.js";
import { Drawing } from "./api/canvas.js";
import { Panel } from "./api/controls.js";
import { Figure, figure, isRunnable } from "./api/figure.js";
import * as kit from "./api/index.js";
import { library } from "./api/library.js";
import { Job } from "./api/parts.js";
import { type Sweep, sweepOf } from "./api/sweep.js";
import { Charts } from "./charts.js";
import { clip, describe, partsOf } from "./display.js";
import { Run } from "./figure/run.js";
import { call, exported } from "./files.js";
import { Modules, trace } from "./modules.js";
import { record } from "./recorder.js";

const MS_BETWEEN_JOB_UPDATES = 100;

/** For a run that no page is to show. */
const UNSEEN = {
  width: 640,
  density: 1,
  colors: Object.fromEntries(THEME_COLORS.map((name) => [name, "#808080"])),
} as Surface;

type Result = Omit<Reply, "logs">;

/** One cell's side of the conversation with the page. */
export class Session {
  readonly charts = new Charts();
  readonly #modules: Modules;
  #entry = "";
  #panel = new Panel({});
  #run: Run | null = null;
  #surface = UNSEEN;
  #job: Job | null = null;
  #work: Iterator<unknown> | null = null;
  #recording: ReturnType<typeof record> | null = null;
  #sweep: Sweep | undefined;
  /** What the cell last gave to be shown. */
  #shown: unknown;
  #result: Result = {};
  /** True from a failure until the next good start. */
  #failed = false;
  #logs: string[] = [];
  #dropped = 0;

  constructor(table: ModuleTable) {
    this.#modules = new Modules(table, { "springbook/page": kit });
  }

  preload(): void {
    this.#modules.preload();
  }

  replace(overlay: ModuleTable): void {
    this.#modules.replace(overlay);
  }

  log(...values: unknown[]): void {
    if (this.#logs.length >= MAX_LOGS) this.#dropped++;
    else this.#logs.push(clip(values.map(describe).join(" ")));
  }

  /** Answers at once, without waiting for the cell's promises. */
  handle(request: Request): Reply {
    this.receive(request);
    return this.takeReply();
  }

  receive(request: Request): void {
    library.require = (name) => this.#modules.load(name);
    try {
      const result = this.#answer(request);
      const { room = USUAL_ROOM } = request;
      if (result.parts)
        Object.assign(result, { parts: this.charts.draw(result.parts, room), room });
      if (!this.#result.failure) this.#result = result;
    } catch (error) {
      this.fail(error);
    }
  }

  /** Makes the coming reply a failure. The first is the one that counts. */
  fail(error: unknown): void {
    this.#failed = true;
    if (!this.#result.failure) this.#result = { failure: failureOf(error) };
  }

  /** The answer to the last request, with all that has been logged since the one before. */
  takeReply(): Reply {
    const more = this.#dropped ? [`… and ${this.#dropped} more`] : [];
    const reply = { ...this.#result, logs: [...this.#logs, ...more] };
    this.#result = {};
    this.#logs = [];
    this.#dropped = 0;
    return reply;
  }

  #answer(request: Request): Result {
    switch (request.type) {
      case "run": {
        this.#entry = request.entry;
        this.#surface = request.surface ?? this.#surface;
        const result = this.#start(request.values);
        if (!request.trial || !this.#run) return result;
        // The reader sees one start. It is the first, which also loads the library.
        const [logs, dropped] = [[...this.#logs], this.#dropped];
        this.#run.step();
        const again = this.#start(request.values);
        [this.#logs, this.#dropped] = [logs, dropped];
        return again;
      }
      case "set":
        return this.#set(request.values);
      case "tick":
        return (
          this.#run?.tick(
            request.seconds,
            request.budget,
            request.hand,
            request.second,
          ) ?? {}
        );
      case "step":
        return this.#run?.step() ?? {};
      case "tap":
        return this.#run?.tap(request.tap) ?? {};
      case "input":
        for (const input of request.inputs) this.#run?.drawing?.receive(input);
        return request.quiet ? {} : (this.#run?.update() ?? {});
      case "redraw":
        this.#surface = request.surface;
        return this.#run?.update(false) ?? {};
      case "still":
        return { still: this.#run?.drawing?.still(request.surface) };
      case "record":
        if (!this.#run || !(this.#shown instanceof Figure))
          throw new Error("the cell shows no simulation");
        this.#recording = record(this.#run, this.#shown.simulations[0][1], request);
        return { recording: this.#recording.next().value };
      case "resize":
        return { parts: this.charts.parts };
      case "point":
        return { overlay: this.charts.point(request.chart, request.event) };
      case "next":
        return this.#recording
          ? { recording: this.#recording.next().value }
          : this.#next();
      case "export": {
        const shown = this.#run?.rows ?? this.#sweep?.rows ?? this.#shown;
        return { text: exported(request.what, shown, this.#modules, this.#entry) };
      }
      case "call":
        return { text: call(this.#modules, request) };
    }
  }

  #start(values: Values): Result {
    const panel = new Panel(values, () => this.#modules.guest);
    Panel.current = panel;
    this.#modules.restart();
    const exports = this.#modules.load(this.#entry);
    panel.atTopLevel = false;
    const value = Object.hasOwn(exports, "default") ? exports.default : [];
    if (value instanceof Promise) {
      throw new TypeError(
        "A cell cannot wait for a promise. For long work, export a generator.",
      );
    }
    const sweep = sweepOf(panel, value);
    const shown = sweep?.job ?? (isRunnable(value) ? figure(value) : value);
    const pictured = shown instanceof Figure || shown instanceof Drawing;
    const run = pictured ? new Run(shown, () => this.#surface) : null;
    // A generator's first piece is part of the start, so the last chart stands till then.
    const job = isGenerator(shown)
      ? new Job("", () => shown, shown.next().value ?? [])
      : shown instanceof Job
        ? shown
        : null;
    const update = run ? run.update() : { parts: partsOf(job ? job.before : shown) };
    // Only now, so that a run that throws leaves the last good one in place.
    this.#panel = panel;
    this.#run = run;
    this.#job = job;
    this.#work = null;
    this.#sweep = sweep;
    this.#shown = job ? job.before : shown;
    this.#failed = false;
    const view = pictured ? shown.view : undefined;
    return {
      parts: [],
      ...update,
      sweep: sweep?.report(),
      start: { controls: panel.descriptions, view, job: job?.label },
    };
  }

  #set(values: Values): Result {
    const panel = this.#panel;
    const restart = [...panel.restarts].some(
      (key) => values[key] !== panel.values[key],
    );
    if (restart || this.#failed || !this.#run) return this.#start(values);
    const before = panel.values;
    panel.values = values;
    const pressed = [...panel.actions].filter(([key]) => values[key] !== before[key]);
    // A press changes no setting, and reapplying the settings would wake sleeping bodies.
    for (const act of pressed.length ? pressed.map(([, act]) => act) : panel.reactions)
      act();
    return this.#run.update();
  }

  #next(): Result {
    const work = this.#work ?? this.#job?.start();
    const began = performance.now();
    let latest: unknown;
    let done = false;
    this.#work = null;
    while (work && !done && performance.now() - began < MS_BETWEEN_JOB_UPDATES) {
      const step = work.next();
      latest = step.value ?? latest;
      done = Boolean(step.done);
    }
    if (work && !done) this.#work = work;
    if (this.#sweep) latest = this.#sweep.show();
    this.#shown = latest ?? this.#shown;
    return {
      sweep: this.#sweep?.report(),
      parts: latest === undefined ? undefined : partsOf(latest),
      done: !this.#work,
    };
  }
}

function failureOf(error: unknown): Failure {
  try {
    return { message: describe(error), ...trace(error) };
  } catch {
    return { message: "The code threw something that cannot be shown.", places: [] };
  }
}

function isGenerator(value: unknown): value is Generator<unknown> {
  return Object.prototype.toString.call(value) === "[object Generator]";
}
