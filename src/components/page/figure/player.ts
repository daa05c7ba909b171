import { percent } from "../../format.js";
import type { Surface } from "../../protocol/drawing.js";
import type { Frame, Hand, View } from "../../protocol/messages.js";
import { displayName } from "../../protocol/series.js";
import { button, element, setText } from "../common/dom.js";
import type { Requests } from "../common/requests.js";
import { watchVisibility, watchWidth } from "../common/viewport.js";
import { captionOf, describeFrame } from "./describe.js";
import { DrawingInput } from "./drawing/input.js";
import { PictureStage } from "./drawing/picture-stage.js";
import { putPixels, surfaceOf } from "./drawing/surface.js";
import { EngineLabel } from "./engine.js";
import { FlatStage } from "./flat.js";
import { Key } from "./key.js";
import { KeyboardHand } from "./keyboard.js";
import { Pacer } from "./pacer.js";
import { type Listener, watchPointer } from "./pointer.js";
import type { Showing } from "./stage.js";
import { NO_WEBGL, webgl } from "./webgl.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4];
const SLOW = 0.85;
const MS_BETWEEN_DESCRIPTIONS = 1000;
const MS_BETWEEN_TIMES = 100;
// Unless its author says otherwise, a still is taken after so many seconds of play.
const STILL_SECONDS = 3;
const MS_IN_A_STILL_TICK = 500;

/** A figure's picture and its transport: play, pause, step, reset and speed. */
export class Player {
  readonly element = element("div", { className: "player", hidden: true });
  readonly #canvas = element("canvas", { role: "img" });
  readonly #play = button("", () => this.#toggle(), "play");
  readonly #speed = element("select", { ariaLabel: "Speed" });
  readonly #clock = element("span", { className: "clock" });
  readonly #engine = new EngineLabel();
  readonly #slow = element("span", { className: "slow" });
  readonly #stopped = element("div", { className: "notice explosion", role: "status" });
  readonly #warnings = element("div", { className: "notice caution", role: "status" });
  readonly #flattened = element("div", { className: "notice", hidden: true }, NO_WEBGL);
  readonly #keyboard: KeyboardHand;
  readonly #key = new Key();
  readonly #pacer = new Pacer((seconds) => this.#tick(seconds));
  readonly #requests: Requests;
  readonly #root: HTMLElement;
  #showing: Showing | null = null;
  /** While a restart waits for its drawing code, the latest frame that has come. */
  #pending: Frame | null = null;
  readonly #hands: (Hand | null)[] = [null, null];
  /** What the reader wants; null until a figure has first appeared. */
  #playing: boolean | null = null;
  /** True after an explosion or an error, until the figure restarts. */
  #halted = false;
  #onScreen = false;
  #moving = false;
  #starts = 0;
  #startTime = 0;
  /** The figure's name and caption, with which its text alternative begins. */
  readonly #title: string;
  #describedAt = -Infinity;
  #timeShownAt = -Infinity;

  constructor(
    root: HTMLElement,
    label: string,
    signal: AbortSignal,
    requests: Requests,
  ) {
    this.#requests = requests;
    this.#root = root;
    this.#title = `${label || "Figure"}, a simulation. ${captionOf(root.closest(".block"))}`;
    const step = button("Step", () => this.#step(), "step");
    const reset = button("Reset", () => requests.restart(), "reset");
    const bar = element(
      "div",
      { className: "transport" },
      this.#play,
      step,
      reset,
      this.#speed,
      this.#slow,
      this.#engine.label,
      this.#clock,
    );

    const redraw = (): void => this.#draw();
    const listener: Listener = {
      showing: () => this.#showing,
      hold: (hand, finger = 0) => {
        this.#hands[finger] = this.#drawing ? null : hand;
        if (this.#drawing && finger === 0) input.hold(hand);
        if (this.#hands[finger]) this.#setPlaying(true);
      },
      tap: (tap) =>
        this.#drawing ? input.tap(tap) : requests.ask({ type: "tap", tap }),
      redraw,
    };
    watchPointer(this.#canvas, listener);
    this.#keyboard = new KeyboardHand(label, listener);
    const input = new DrawingInput(
      this.#canvas,
      this.#keyboard.element,
      listener.showing,
      (inputs) => requests.ask({ type: "input", inputs, quiet: this.#moving }),
    );
    this.element.append(
      this.#flattened,
      element("div", { className: "picture" }, this.#canvas, this.#keyboard.element),
      this.#key.element,
      bar,
      this.#engine.reason,
      this.#stopped,
      this.#warnings,
    );

    addEventListener("themechange", redraw, { signal });
    watchWidth(root, signal, redraw);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw, {
      signal,
    });
    document.fonts.addEventListener("loadingdone", redraw, { signal });
    document.addEventListener("visibilitychange", () => this.#sync(), { signal });
    watchVisibility(root, 0, signal, (visible) => {
      this.#onScreen = visible;
      this.#sync();
    });
    signal.addEventListener("abort", () => this.remove());
  }

  async start(view: View, frame: Frame): Promise<void> {
    const turn = ++this.#starts;
    this.#pending = frame;
    const deep = Boolean(view.z && webgl());
    const [space, scenery] = await Promise.all([
      deep && import("./space.js"),
      deep && view.scenery && import("./scenery/scenery.js"),
    ]).catch((error) => {
      if (turn === this.#starts) this.#pending = null;
      throw error;
    });
    if (turn !== this.#starts) return;
    const latest = this.#pending;
    this.#pending = null;
    this.#keyboard.release();
    this.#flattened.hidden = deep || !view.z;
    const drawing = frame.snapshots[0]?.drawing;
    const stage = drawing?.picture
      ? new PictureStage(this.#canvas, drawing.picture, drawing.pointer, this.#requests)
      : space
        ? new space.SpaceStage(
            this.#canvas,
            view,
            frame,
            scenery ? scenery.outdoors : undefined,
          )
        : new FlatStage(this.#canvas, view, frame);
    if (!this.#showing || view.speed !== this.#showing.view.speed)
      this.#offerSpeeds(view.speed ?? 1);
    this.#showing?.stage.dispose?.();
    this.#showing = { stage, view, frame };
    this.#playing ??=
      !view.paused && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.#halted = false;
    this.#startTime = frame.time;
    this.#describedAt = this.#timeShownAt = -Infinity;
    this.#canvas.className = deep ? "space" : "flat";
    this.#canvas.style.background = "";
    this.element.classList.toggle("still", drawing?.animated === false);
    this.element.hidden = false;
    this.show(latest);
  }

  show(frame: Frame): void {
    if (this.#pending) {
      this.#pending = frame;
      return;
    }
    if (
      !this.#showing ||
      frame.snapshots.length !== this.#showing.frame.snapshots.length
    )
      return;
    this.#showing.frame = frame;
    this.#draw();
    this.element.dataset.time = String(frame.time);
    this.#engine.show(frame);
    const stopped = frame.snapshots
      .flatMap((snapshot) => snapshot.stopped || [])
      .join("\n");
    setText(this.#stopped, stopped);
    setText(this.#warnings, warningsOf(frame));
    this.#key.show(frame.snapshots);
    this.element.dispatchEvent(new Event("frame"));
    if (frame.snapshots.every((snapshot) => snapshot.stopped)) this.#halted = true;
    this.#sync();
  }

  get showing(): Showing | null {
    return this.#showing;
  }

  /** What a `canvas` in this place would be drawn on. */
  get surface(): Surface {
    return surfaceOf(this.#root);
  }

  /** A `canvas`, drawn again by its cell in the light theme. Null for any other figure. */
  async still(pixelsWide: number): Promise<HTMLCanvasElement | null> {
    const stage = this.#showing?.stage;
    const pixels = stage instanceof PictureStage && (await stage.still(pixelsWide));
    return pixels ? putPixels(element("canvas"), pixels) : null;
  }

  /** Pauses, and shows a frame from the past. */
  review(frame: Frame): void {
    this.#setPlaying(false);
    this.show(frame);
  }

  /**
   * Runs to `seconds` after the start, as fast as it can, and pauses there for a still.
   * A figure that the reader has paused at a later time stays so. Returns an undo.
   */
  async pose(seconds: number | undefined, stop: AbortSignal): Promise<() => void> {
    const undo =
      this.#drawing?.animated === false ? () => {} : await this.#runTo(seconds, stop);
    const stage = this.#showing?.stage;
    if (stage instanceof PictureStage) await stage.prepareForPaper();
    return undo;
  }

  async #runTo(seconds: number | undefined, stop: AbortSignal): Promise<() => void> {
    if (!this.#showing) return () => {};
    const { paused, speed = 1 } = this.#showing.view;
    const target = seconds ?? (paused ? 0 : STILL_SECONDS * speed);
    const elapsed = (): number => (this.#showing?.frame.time ?? 0) - this.#startTime;
    const wasPlaying = Boolean(this.#playing);
    this.#setPlaying(false);
    // Its answer comes after that of any tick that is still under way.
    if (wasPlaying && !this.#halted) await this.#requests.ask({ type: "step" });
    if (seconds !== undefined && wasPlaying && elapsed() > target)
      await this.#requests.restart();
    let left = this.#halted ? 0 : target - elapsed();
    const runs = left > 0;
    while (left > 1e-9 && !this.#halted && !stop.aborted) {
      const tick = { seconds: left, budget: MS_IN_A_STILL_TICK, hand: null };
      const reply = await this.#requests.ask({ type: "tick", ...tick });
      left *= 1 - (reply?.frame?.pace ?? 1);
    }
    // A step always brings the charts up to date.
    if (runs) await this.#requests.ask({ type: "step" });
    const posed = this.#showing?.frame;
    return () => {
      if (runs && this.#showing?.frame === posed) this.#requests.restart();
      if (wasPlaying) this.#setPlaying(true);
    };
  }

  /** Stops after an error, without forgetting that the reader wanted it to play. */
  pause(): void {
    this.#halted = true;
    this.#sync();
  }

  remove(): void {
    this.#starts++;
    this.#pending = null;
    this.#showing?.stage.dispose?.();
    this.#showing = null;
    this.element.hidden = true;
    this.#sync();
  }

  /** Set if the cell draws for itself. */
  get #drawing() {
    return this.#showing?.frame.snapshots[0]?.drawing;
  }

  #draw(): void {
    // While another figure is projected, this one has no size.
    if (!this.#showing || !this.#canvas.clientWidth) return;
    this.#showing.stage.draw(this.#showing.frame);
    this.#keyboard.follow();
  }

  /** A running figure's words change once a second, and a still one's are exact. */
  #describe(moving: boolean): void {
    const now = performance.now();
    if (!this.#showing || (moving && now - this.#describedAt < MS_BETWEEN_DESCRIPTIONS))
      return;
    this.#describedAt = now;
    const { frame, view } = this.#showing;
    this.#canvas.ariaLabel = `${this.#title} ${describeFrame(frame, view)}`;
  }

  /** Not in every frame, since that would cost more than most figures do. */
  #showTime(moving: boolean): void {
    const now = performance.now();
    if (!this.#showing || (moving && now - this.#timeShownAt < MS_BETWEEN_TIMES))
      return;
    this.#timeShownAt = now;
    setText(this.#clock, `t = ${this.#showing.frame.time.toFixed(3)} s`);
  }

  #offerSpeeds(initial: number): void {
    const speeds = [...new Set([...SPEEDS, initial])].sort((a, b) => a - b);
    this.#speed.replaceChildren(
      ...speeds.map((speed) => new Option(`${speed}×`, String(speed))),
    );
    this.#speed.value = String(initial);
  }

  #toggle(): void {
    this.#setPlaying(this.#halted || !this.#playing);
    if (this.#halted) this.#requests.restart();
  }

  #step(): void {
    this.#setPlaying(false);
    this.#requests.ask({ type: "step" });
  }

  #setPlaying(playing: boolean): void {
    this.#playing = playing;
    this.#sync();
  }

  #sync(): void {
    const running = Boolean(this.#showing && this.#playing && !this.#halted);
    const moving =
      running &&
      this.#onScreen &&
      !document.hidden &&
      this.#drawing?.animated !== false;
    this.#moving = moving;
    this.#pacer.setActive(moving);
    this.#describe(moving);
    this.#showTime(moving);
    const action = running ? "Pause" : this.#halted ? "Replay" : "Play";
    setText(this.#play, action);
    this.#play.dataset.action = action;
    const { pace } = this.#pacer;
    const slow =
      pace < SLOW ? `Slow motion: this device reaches ${percent(pace, 1)}` : "";
    setText(this.#slow, slow);
  }

  async #tick(seconds: number): Promise<number> {
    const reply = await this.#requests.ask({
      type: "tick",
      seconds: seconds * Number(this.#speed.value),
      // Most of a frame, and never so long that a slow figure would stop responding.
      budget: Math.min(40, Math.max(10, 700 * seconds)),
      hand: this.#hands[0],
      second: this.#hands[1],
    });
    return reply?.frame?.pace ?? 1;
  }
}

/** One warning a line, with its simulation's name if there are several. */
function warningsOf({ snapshots }: Frame): string {
  const lines = snapshots.flatMap(({ name, solver, warnings }) =>
    warnings.map((text) =>
      snapshots.length > 1 ? `${displayName(name || solver)}: ${text}` : text,
    ),
  );
  return [...new Set(lines)].join("\n");
}
