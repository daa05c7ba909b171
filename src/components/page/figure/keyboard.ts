import { figures } from "../../format.js";
import { element, setText } from "../common/dom.js";
import { handAt, tapAt } from "./hand.js";
import type { Listener } from "./pointer.js";
import type { AnyGrip, Point, Showing } from "./stage.js";
import { pixelOf, type Target, targetsOf, worldOf } from "./targets.js";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
// In pixels, for each press.
const STRIDE = 12;
const FINE_STRIDE = 3;

/** Does by keyboard what a pointer can: orbit, take hold of something, move it, and click. */
export class KeyboardHand {
  /** It lies over the canvas. As an application, it gets the arrow keys from a screen reader. */
  readonly element = element("div", {
    className: "keyboard",
    role: "application",
    tabIndex: 0,
  });
  readonly #ring = element("i", { className: "ring" });
  readonly #help = element("div", { className: "help" });
  readonly #spoken = element("div", { className: "unseen", role: "status" });
  readonly #listener: Listener;
  #chosen = 0;
  /** What is held, and where the hand is on the canvas. */
  #held: { grip: AnyGrip; at: Point } | null = null;
  /** From the chosen thing to where a click would land. */
  #aim: Point = { x: 0, y: 0 };

  constructor(label: string, listener: Listener) {
    this.#listener = listener;
    this.element.ariaLabel = `Handle ${label || "the figure"}`;
    this.element.append(this.#ring, this.#help, this.#spoken);
    this.element.onfocus = () => this.#announce(true);
    this.element.onblur = () => this.release();
    this.element.onkeydown = (event) => {
      const showing = listener.showing();
      if (!showing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (!this.#press(event, showing)) return;
      event.preventDefault();
      this.follow();
    };
  }

  release(): void {
    if (this.#held) this.#listener.hold(null);
    this.#held = null;
  }

  /** Keeps the ring on the chosen thing. Call it after each drawing. */
  follow(): void {
    const showing = this.#listener.showing();
    if (!showing || document.activeElement !== this.element) return;
    const target = this.#target(showing);
    const { x, y } = this.#pointOf(showing, target);
    // What has left the picture can still be fetched back.
    const { clientWidth, clientHeight } = this.element;
    this.#ring.style.left = `${Math.min(clientWidth, Math.max(0, x))}px`;
    this.#ring.style.top = `${Math.min(clientHeight, Math.max(0, y))}px`;
    this.#ring.hidden = !target;
    this.#ring.classList.toggle("held", Boolean(this.#held));
    setText(this.#help, this.#helpFor(showing));
  }

  /** False if the key means nothing here. */
  #press({ key, shiftKey }: KeyboardEvent, showing: Showing): boolean {
    const arrow = ARROWS[key];
    const target = this.#target(showing);
    const letter = key.toLowerCase();
    const stride = shiftKey ? FINE_STRIDE : STRIDE;
    if (arrow && this.#held) {
      const { grip, at } = this.#held;
      this.#pull(showing, grip, along(at, arrow, stride));
    } else if (arrow && (shiftKey ? showing.stage.sight : showing.stage.orbit)) {
      if (shiftKey) this.#aim = along(this.#aim, arrow, STRIDE);
      else showing.stage.orbit?.(2 * STRIDE * arrow.x, 2 * STRIDE * arrow.y);
      this.#listener.redraw();
      return true;
    } else if (letter === "n" || letter === "p" || arrow?.x) {
      this.release();
      this.#chosen += letter === "p" || key === "ArrowLeft" ? -1 : 1;
      this.#aim = { x: 0, y: 0 };
    } else if (this.#held && ["Enter", " ", "Escape"].includes(key)) this.release();
    else if (target && (key === "Enter" || key === " ")) {
      const at = this.#pointOf(showing, target);
      // An aim that is off a body's centre takes hold of it there, so that it can be turned.
      const aimed =
        (this.#aim.x || this.#aim.y) && showing.stage.touch(showing.frame, at);
      this.#pull(showing, aimed || target.grip, at);
    } else if (letter === "c") {
      const tap = tapAt(showing, this.#pointOf(showing, target));
      if (tap) this.#listener.tap(tap);
    } else return false;
    this.#announce();
    return true;
  }

  #pull(showing: Showing, grip: AnyGrip, to: Point): void {
    const hand = handAt(showing, grip, to);
    if (!hand) return;
    // The hand stops at the edge of the view, and so must its place on the canvas.
    const at = "toCenter" in grip ? to : pixelOf(showing, grip.index, hand.target);
    this.#held = { grip, at };
    this.#listener.hold(hand);
  }

  #target(showing: Showing): Target | undefined {
    const targets = targetsOf(showing);
    return targets.at(this.#chosen % targets.length);
  }

  #pointOf(showing: Showing, target: Target | undefined): Point {
    if (this.#held) return this.#held.at;
    const { clientWidth, clientHeight } = this.element;
    const point = target
      ? pixelOf(showing, target.grip.index, worldOf(showing, target.grip))
      : { x: clientWidth / 2, y: clientHeight / 2 };
    return along(point, this.#aim, 1);
  }

  #helpFor(showing: Showing): string {
    if (this.#held) return "Arrows: move it · Enter: let go";
    const count = targetsOf(showing).length;
    const { orbit, sight } = showing.stage;
    const own = showing.frame.snapshots[0]?.drawing?.keys ?? [];
    const keys = [
      own.length > 0 &&
        `Keys: ${own.map((key) => key.replace(" ", "Space")).join(", ")}`,
      count > 0 && "Enter: take hold",
      count > 1 && "N, P: next, previous",
      orbit && "Arrows: orbit",
      sight && "Shift-arrows: aim · C: click",
    ];
    return keys.filter(Boolean).join(" · ") || "Nothing here can be moved";
  }

  #announce(withHelp = false): void {
    const showing = this.#listener.showing();
    if (!showing) return;
    this.follow();
    const target = this.#target(showing);
    const held = this.#held && handAt(showing, this.#held.grip, this.#held.at);
    const place = (held?.target ?? (target && worldOf(showing, target.grip)))
      ?.slice(0, showing.view.z ? 3 : 2)
      .map((x) => figures(Number(x.toFixed(3))));
    // A cell's own coordinates may be in any unit.
    const unit = showing.frame.snapshots[0]?.drawing ? "" : " m";
    const state = target
      ? `${held ? "Holding" : "On"} ${target.name}, at ${place?.join(", ")}${unit}.`
      : "";
    this.#spoken.textContent = withHelp ? `${state} ${this.#helpFor(showing)}` : state;
  }
}

function along(from: Point, direction: Point, length: number): Point {
  return { x: from.x + length * direction.x, y: from.y + length * direction.y };
}
