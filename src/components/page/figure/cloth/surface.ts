import * as THREE from "npm:three";
import type { Appearance, Cloth } from "../../../protocol/appearance.js";
import type { Snapshot } from "../../../protocol/messages.js";
import { paint, snapshotColor } from "../../common/canvas.js";
import { levelOf, rampOf, SHADES, unpacker } from "../colors.js";
import { ClothMaterial } from "../materials.js";
import { sameNumbers } from "../snapshots.js";
import { type Layout, layoutOf, measure, type Panel, sumNormals } from "./layout.js";
import { type Fabric, fabricOf } from "./patterns.js";

// A sheet's right side is the one that starts facing this way: up, or towards the reader.
const FRONT = new THREE.Vector3(-0.1, 1, 0.9);

/** A simulation's triangles, as smooth fabric. Each grid has a material of its own. */
export class Surface extends THREE.Mesh<THREE.BufferGeometry, ClothMaterial[]> {
  readonly #panels: Panel[];
  readonly #positions: THREE.BufferAttribute;
  readonly #normals: Float32Array;
  readonly #colors: Float32Array;
  readonly #ramp = shadeRamp();
  #triangles: Uint32Array;
  #layout: Layout;
  #fabrics: Fabric[] = [];
  /** What the fabrics were made for. */
  #style = "";

  constructor(first: Snapshot, cloth: Cloth) {
    super(
      new THREE.BufferGeometry(),
      [...cloth.grids, null].map(() => new ClothMaterial()),
    );
    this.castShadow = true;
    this.receiveShadow = true;
    this.frustumCulled = false;
    this.#panels = cloth.grids.map((grid) => measure(grid, first.positions));
    this.#triangles = cloth.triangles;
    this.#layout = layoutOf(cloth);
    const length = 3 * this.#layout.sources.length;
    const attribute = (array: Float32Array, size = 3): THREE.BufferAttribute =>
      new THREE.BufferAttribute(array, size).setUsage(THREE.DynamicDrawUsage);
    this.#positions = attribute(new Float32Array(length));
    this.#normals = new Float32Array(length);
    this.#colors = new Float32Array(length);
    this.geometry
      .setAttribute("position", this.#positions)
      .setAttribute("normal", attribute(this.#normals))
      .setAttribute("color", attribute(this.#colors))
      .setAttribute("uv", attribute(this.#layout.uvs, 2));
    this.#index();
    this.#move(first.positions);
    this.#panels.forEach(({ first, columns, rows, closed }, g) => {
      const middle = first + columns * (rows >> 1) + (columns >> 1);
      const normal = new THREE.Vector3().fromArray(this.#normals, 3 * middle);
      this.material[g].reversed.value = !closed && normal.dot(FRONT) < 0;
    });
  }

  update(snapshot: Snapshot): void {
    const { cloth, look, positions } = snapshot;
    this.visible = look.surface !== false;
    if (!cloth || !this.visible) return;
    if (!sameNumbers(cloth.triangles, this.#triangles)) {
      this.#triangles = cloth.triangles;
      this.#layout = layoutOf(cloth);
      this.#index();
    }
    this.#move(positions);
    this.#applyLook(look);
    if (look.shade) this.#shade(look.shade);
    const own = look.shade
      ? "#ffffff"
      : look.wires
        ? paint("--bare")
        : dyeOf(snapshotColor(snapshot));
    this.material.forEach((material, g) => {
      const given = look.shade ? undefined : look.colors?.[this.#panels[g]?.first];
      material.color.set(
        this.#fabrics[g].color ?? (given === undefined ? own : unpacker()(given)),
      );
      // Under springs it is a backdrop, and deep shading would hide their colours.
      const glow = look.wires && !look.shade ? 0.4 : 0;
      material.emissive.copy(material.color).multiplyScalar(glow);
      material.color.multiplyScalar(1 - glow);
    });
  }

  /** Frees what it has on the graphics card. */
  free(): void {
    this.geometry.dispose();
    for (const material of this.material) {
      material.map?.dispose();
      material.dispose();
    }
  }

  /** Where a ray meets the cloth, and that triangle's particles, nearest first. */
  pick(ray: THREE.Raycaster): { distance: number; particles: number[] } | null {
    if (!this.visible) return null;
    this.geometry.computeBoundingSphere();
    const [hit] = ray.intersectObject(this, false);
    if (!hit?.face) return null;
    const at = this.worldToLocal(hit.point.clone());
    const gap = (v: number): number =>
      new THREE.Vector3().fromBufferAttribute(this.#positions, v).distanceTo(at);
    const { a, b, c } = hit.face;
    const vertices = [a, b, c].sort((u, v) => gap(u) - gap(v));
    return {
      distance: hit.distance,
      particles: vertices.map((v) => this.#layout.sources[v]),
    };
  }

  #index(): void {
    const { index, counts } = this.#layout;
    // This frees the old index on the graphics card.
    this.geometry.dispose();
    this.geometry.setIndex(new THREE.BufferAttribute(index, 1));
    this.geometry.clearGroups();
    let start = 0;
    counts.forEach((count, g) => {
      if (count) this.geometry.addGroup(start, count, g);
      start += count;
    });
  }

  #move(positions: Float32Array): void {
    const { sources } = this.#layout;
    const { array } = this.#positions;
    array.set(positions);
    sumNormals(positions, this.#triangles, this.#normals);
    for (let v = positions.length / 3; v < sources.length; v++) {
      for (const packed of [array, this.#normals])
        packed.copyWithin(3 * v, 3 * sources[v], 3 * sources[v] + 3);
    }
    this.#positions.needsUpdate = true;
    this.geometry.getAttribute("normal").needsUpdate = true;
    // three.js sorts by this sphere, and would measure it for each new index.
    this.geometry.boundingSphere ??= new THREE.Sphere();
  }

  #shade({ values, range: [low, high] }: NonNullable<Appearance["shade"]>): void {
    const { sources } = this.#layout;
    for (let v = 0; v < sources.length; v++) {
      const level = levelOf(values[sources[v]], low, high, this.#ramp.length);
      this.#ramp[level].toArray(this.#colors, 3 * v);
    }
    this.geometry.getAttribute("color").needsUpdate = true;
  }

  #applyLook({ pattern = "weave", face, shade, wires }: Appearance): void {
    const style = `${pattern} ${face} ${Boolean(shade)} ${Boolean(wires)}`;
    if (style === this.#style) return;
    this.#style = style;
    this.#fabrics = this.material.map((material, g) => {
      const fabric = fabricOf(this.#panels[g], g, {
        pattern: wires && !shade ? "plain" : pattern,
        face,
        shaded: Boolean(shade),
      });
      material.map?.dispose();
      material.map = fabric.print ?? null;
      material.vertexColors = Boolean(shade);
      material.specular.setScalar(fabric.gloss ?? 0.004);
      material.shininess = fabric.gloss ? 28 : 6;
      material.back.value.set(wires || shade ? 0.72 : (fabric.back ?? 0.58), 0);
      material.needsUpdate = true;
      return fabric;
    });
  }
}

export const shadeRamp = (): THREE.Color[] =>
  rampOf(SHADES, 256).map(([r, g, b]) =>
    new THREE.Color().setRGB(r / 255, g / 255, b / 255, THREE.SRGBColorSpace),
  );

/** A solver's colour is made for text: too dark for fabric on a light page, and too pale on a dark one. */
export function dyeOf(name: string): THREE.Color {
  const color = new THREE.Color(name);
  const { h, s, l } = color.getHSL({ h: 0, s: 0, l: 0 }, THREE.SRGBColorSpace);
  const lightness = THREE.MathUtils.clamp(l + 0.08, 0.47, 0.56);
  return color.setHSL(h, Math.min(s, 0.85), lightness, THREE.SRGBColorSpace);
}
