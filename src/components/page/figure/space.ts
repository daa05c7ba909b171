import * as THREE from "npm:three";
import { Role } from "../../protocol/appearance.js";
import type { Frame, Snapshot, View } from "../../protocol/messages.js";
import { displayName } from "../../protocol/series.js";
import { paint, prepare } from "../common/canvas.js";
import { drawDrawables } from "./drawable.js";
import { drawGuide, isOverlay } from "./guide.js";
import { type Hit, Model } from "./model.js";
import { aim, Orbit } from "./orbit.js";
import { plate, write } from "./pen.js";
import { sharedRenderer } from "./renderer.js";
import type { AnyGrip, Grip, Place, Point, Sight, Stage } from "./stage.js";
import { type Setting, studio } from "./studio.js";

// In pixels: the strip at the top that is kept for names.
const NAME_HEIGHT = 22;

/** Makes the setting that a view's `scenery` names. Its code loads only when one does. */
type Scenery = (box: THREE.Box3, view: View, azimuth: number) => Setting;

/** A lit, shadowed scene that the reader can orbit. Simulations share it, or stand in a row. */
export class SpaceStage implements Stage {
  readonly #canvas: HTMLCanvasElement;
  readonly #height: number;
  readonly #box: THREE.Box3;
  readonly #orbit: Orbit;
  readonly #scene = new THREE.Scene();
  readonly #camera = new THREE.PerspectiveCamera(32);
  /** In a row, the point of each simulation that its name stands over. */
  readonly #top: number[] | null;
  readonly #models: Model[];
  readonly #setting: Setting;
  readonly #outdoors: boolean;
  readonly #disposed = new AbortController();
  #latest: Frame;

  constructor(canvas: HTMLCanvasElement, view: View, first: Frame, scenery?: Scenery) {
    const { x, y, z = [-1, 1], height = 360, across } = view;
    const apart = across ? 1.1 * (x[1] - x[0]) : 0;
    this.#canvas = canvas;
    this.#height = height;
    this.#latest = first;
    this.#top = across ? [(x[0] + x[1]) / 2, y[1], (z[0] + z[1]) / 2] : null;
    this.#box = new THREE.Box3().setFromArray([x[0], y[0], z[0], x[1], y[1], z[1]]);
    this.#box.max.x += apart * (first.snapshots.length - 1);
    const cloth = first.snapshots.some((snapshot) => snapshot.cloth);
    this.#orbit = new Orbit(canvas, view, this.#box, cloth);
    const { azimuth } = this.#orbit;
    this.#setting =
      scenery?.(this.#box, view, azimuth) ??
      studio(this.#box, cloth, azimuth, view.floor);
    this.#outdoors = Boolean(scenery);
    this.#models = first.snapshots.map((snapshot) => new Model(snapshot, view));
    this.#models.forEach((model, i) => {
      model.position.x = i * apart;
    });
    this.#scene.add(...this.#models, ...this.#setting.objects);
    sharedRenderer().addEventListener("change", () => this.draw(this.#latest), {
      signal: this.#disposed.signal,
    });
  }

  draw(frame: Frame): void {
    this.#latest = frame;
    const height = Math.min(this.#height, Math.round(0.8 * this.#canvas.clientWidth));
    const context = prepare(this.#canvas, height);
    const renderer = sharedRenderer();
    const { clientWidth: width, height: pixels } = this.#canvas;
    aim(
      this.#camera,
      this.#box,
      this.#orbit.angle,
      width / height,
      frame.snapshots.some(({ name }) => name) ? NAME_HEIGHT / height : 0,
      this.#setting.depth,
    );
    if (renderer.lost) {
      const at = { x: width / 2, y: height / 2 };
      write(
        context,
        "Waiting for the graphics card to restart…",
        at,
        paint("--muted"),
        "center",
      );
      return;
    }
    const lens = { camera: this.#camera, width, height, density: pixels / height };
    frame.snapshots.forEach((snapshot, i) => {
      this.#models[i]?.update(snapshot, lens);
    });
    this.#setting.prepare(context, this.#camera, frame.time);
    renderer.render(this.#scene, this.#camera, context);
    frame.snapshots.forEach((snapshot, i) => {
      this.#annotate(context, snapshot, i);
    });
  }

  orbit(dx: number, dy: number): void {
    this.#orbit.turn(dx, dy);
  }

  project(frame: Frame, { index, particle }: Grip): Point {
    return this.#toPixels(
      this.#inScene(index, frame.snapshots[index].positions, particle).project(
        this.#camera,
      ),
    );
  }

  unproject(frame: Frame, grip: AnyGrip, point: Point): number[] {
    const held =
      "world" in grip
        ? this.#inScene(grip.index, grip.world, 0)
        : this.#inScene(
            grip.index,
            frame.snapshots[grip.index].positions,
            grip.particle,
          );
    return this.#fromPixels(point, held.project(this.#camera).z)
      .sub(this.#models[grip.index].position)
      .toArray();
  }

  offers(frame: Frame, { index, particle }: Grip): boolean {
    const { cloth, look } = frame.snapshots[index];
    const role = cloth?.roles[particle] ?? Role.loose;
    return role === Role.loose || (role !== Role.orphan && look.surface === false);
  }

  hides(frame: Frame, grip: Grip): boolean {
    const { cloth, positions } = frame.snapshots[grip.index];
    if (!cloth) return false;
    const at = this.#inScene(grip.index, positions, grip.particle);
    const hit = this.#cast(frame, this.#ray(this.project(frame, grip)));
    return Boolean(hit && hit.distance < 0.98 * at.distanceTo(this.#camera.position));
  }

  touch(frame: Frame, point: Point): AnyGrip | null {
    return this.#cast(frame, this.#ray(point))?.grip ?? null;
  }

  sight(point: Point): Sight {
    const ray = this.#ray(point);
    const touched = this.#cast(this.#latest, ray)?.grip;
    const grip = touched && "body" in touched ? touched : null;
    const origin = ray.ray.origin.clone().sub(this.#models[grip?.index ?? 0].position);
    return { origin: origin.toArray(), direction: ray.ray.direction.toArray(), grip };
  }

  dispose(): void {
    this.#disposed.abort();
    this.#setting.dispose?.();
    this.#scene.traverse((object) => {
      if (
        object instanceof THREE.Mesh ||
        object instanceof THREE.Line ||
        object instanceof THREE.Points
      ) {
        object.geometry.dispose();
        for (const material of [object.material].flat()) material.dispose();
      }
      if (object instanceof THREE.InstancedMesh || object instanceof THREE.Light)
        object.dispose();
    });
  }

  #ray(point: Point): THREE.Raycaster {
    const { position } = this.#camera;
    const direction = this.#fromPixels(point, 0).sub(position).normalize();
    return new THREE.Raycaster(position, direction);
  }

  /** The first thing on a ray. */
  #cast(frame: Frame, ray: THREE.Raycaster): Hit | undefined {
    return this.#models
      .flatMap((model, i) => model.hits(ray, frame.snapshots[i], i))
      .sort((a, b) => a.distance - b.distance)[0];
  }

  /** Drawables, guides and labels, drawn flat over the scene. */
  #annotate(
    context: CanvasRenderingContext2D,
    snapshot: Snapshot,
    index: number,
  ): void {
    const place: Place = (points, n) =>
      this.#toPixels(this.#inScene(index, points, n).project(this.#camera));
    drawDrawables(context, snapshot.drawables, place);
    const backing = this.#outdoors ? paint("--panel") : undefined;
    const label = backing ? plate(backing) : write;
    for (const guide of snapshot.guides.filter(isOverlay))
      drawGuide(context, guide, place, 0.85 * this.#canvas.clientWidth, backing);
    const x = this.#top
      ? place(this.#top, 0).x
      : ((index + 0.5) * this.#canvas.clientWidth) / this.#models.length;
    const at = { x, y: 14 };
    label(context, displayName(snapshot.name), at, paint("ink"), "center", 600);
  }

  #inScene(index: number, points: ArrayLike<number>, n: number): THREE.Vector3 {
    return new THREE.Vector3()
      .fromArray(points, 3 * n)
      .add(this.#models[index].position);
  }

  #toPixels({ x, y }: THREE.Vector3): Point {
    const { clientWidth, clientHeight } = this.#canvas;
    return { x: ((1 + x) * clientWidth) / 2, y: ((1 - y) * clientHeight) / 2 };
  }

  /** The inverse of that, at a depth between −1 and 1, and on into the scene. */
  #fromPixels({ x, y }: Point, depth: number): THREE.Vector3 {
    const { clientWidth, clientHeight } = this.#canvas;
    return new THREE.Vector3(
      (2 * x) / clientWidth - 1,
      1 - (2 * y) / clientHeight,
      depth,
    ).unproject(this.#camera);
  }
}
