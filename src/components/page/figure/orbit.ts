import * as THREE from "npm:three";
import type { View } from "../../protocol/messages.js";

// Remembered by canvas, so that restarting a figure does not swing its camera back.
const angles = new WeakMap<
  HTMLCanvasElement,
  { start: string; angle: THREE.Spherical }
>();

/** The direction from a scene's middle to the camera. */
export class Orbit {
  readonly angle: THREE.Spherical;
  /** Where it started, which lights are placed by. */
  readonly azimuth: number;
  /** The greatest angle from overhead. */
  readonly #lowest: number;

  constructor(canvas: HTMLCanvasElement, view: View, box: THREE.Box3, cloth: boolean) {
    const { across, scenery } = view;
    const usual = across ? -0.2 : cloth ? -0.5 : -0.7;
    // Outdoors the camera is low, to see the sky, but never under the ground.
    const [azimuth, elevation] = view.angle ?? [
      usual,
      scenery ? -0.06 : Math.PI / 2 - 1.33,
    ];
    const drop = (0.35 * (box.max.y - box.min.y)) / (1.5 * box.min.distanceTo(box.max));
    this.#lowest =
      Math.PI / 2 + (scenery ? Math.asin(drop) : Math.max(0.1, -elevation));
    this.azimuth = azimuth;
    const start = `${view.angle} ${scenery}`;
    const before = angles.get(canvas);
    this.angle =
      before?.start === start
        ? before.angle
        : new THREE.Spherical(1, Math.PI / 2 - elevation, azimuth);
    angles.set(canvas, { start, angle: this.angle });
    this.turn(0, 0);
  }

  /** By a drag of so many pixels. */
  turn(dx: number, dy: number): void {
    this.angle.theta -= dx / 160;
    this.angle.phi = THREE.MathUtils.clamp(
      this.angle.phi - dy / 160,
      0.05,
      this.#lowest,
    );
  }
}

/**
 * Places the camera, then zooms and shifts its picture until the box fills it.
 * `headroom` is the share of the height that stays free at the top. `depth` is in radii.
 */
export function aim(
  camera: THREE.PerspectiveCamera,
  box: THREE.Box3,
  angle: THREE.Spherical,
  aspect: number,
  headroom: number,
  depth = [0.5, 8],
): void {
  const { min, max } = box;
  const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
  camera.position
    .setFromSpherical(angle)
    .multiplyScalar(3 * radius)
    .add(center);
  camera.lookAt(center);
  Object.assign(camera, { aspect, near: depth[0] * radius, far: depth[1] * radius });
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();

  const seen = new THREE.Box3();
  for (let i = 0; i < 8; i++) {
    const corner = new THREE.Vector3(
      i & 1 ? max.x : min.x,
      i & 2 ? max.y : min.y,
      i & 4 ? max.z : min.z,
    );
    seen.expandByPoint(corner.project(camera));
  }
  const size = seen.getSize(new THREE.Vector3());
  const middle = seen.getCenter(new THREE.Vector3());
  const zoom = 1.9 / Math.max(size.x, size.y / (1 - headroom));
  camera.projectionMatrix
    .premultiply(new THREE.Matrix4().makeTranslation(-middle.x, -middle.y, 0))
    .premultiply(
      new THREE.Matrix4().makeScale(zoom, zoom, 1).setPosition(0, -headroom, 0),
    );
  camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
}
