// Water on a grid, by the local inertial scheme (Bates and others, 2010). Units are metres and seconds.
import kernelBytes from "./local-inertial.wat";

const GRAVITY = 9.81;
/** The share of a cell that the fastest wave may cross in a step. */
const COURANT = 0.7;
/** No water is this high, so a face with this sill is a wall. */
const WALL = 1e6;
const PAGE_BYTES = 65_536;
const ARRAYS = 8;

interface Kernel {
  accelerate: (...addressesAndConstants: number[]) => void;
  fill: (...addressesAndConstants: number[]) => void;
}

/** The faces that lie one way: each cell's to its right, or each cell's below it. */
export interface Faces {
  /** Per metre of width, toward the next cell. */
  readonly flow: Float32Array;
  /** The height that water must pass to cross. A levee raises it, and so can be thinner than a cell. */
  readonly sill: Float32Array;
  readonly friction: Float32Array;
  /** How much the next cell's index is greater. */
  readonly next: number;
}

let compiled: WebAssembly.Module | undefined;

/** The longest stable step, for water that is never deeper than `maxDepth`. */
export function stableStep(cellSize: number, maxDepth: number): number {
  return (COURANT * cellSize) / Math.sqrt(GRAVITY * maxDepth);
}

/** Manning's flow per width, for water that runs steadily down a slope. */
export function normalFlow(depth: number, slope: number, roughness: number): number {
  return depth > 0 ? (depth * Math.cbrt(depth * depth) * Math.sqrt(slope)) / roughness : 0;
}

/** Its edges are walls. Water enters and leaves only by changes to `depth`. */
export class ShallowWater {
  readonly ground: Float32Array;
  readonly depth: Float32Array;
  readonly faces: readonly [x: Faces, y: Faces];
  readonly #kernel: Kernel;

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly cellSize: number,
    readonly stepSeconds: number,
    /** Water stands still in a film this thin, which spares the work of draining it. */
    readonly dryDepth = 0.001,
  ) {
    // The kernel reads a row past each end of an array, and works in fours.
    const margin = 4 * Math.ceil(columns / 4 + 1);
    const stride = 4 * Math.ceil((columns * rows) / 4) + margin;
    const memory = new WebAssembly.Memory({ initial: Math.ceil((4 * (ARRAYS * stride + margin)) / PAGE_BYTES) });
    let arrays = 0;
    const array = (): Float32Array => new Float32Array(memory.buffer, 4 * (margin + stride * arrays++), columns * rows);
    const faces = (next: number): Faces => ({ flow: array(), sill: array(), friction: array(), next });
    this.ground = array();
    this.depth = array();
    this.faces = [faces(1), faces(columns)];
    compiled ??= new WebAssembly.Module(kernelBytes);
    this.#kernel = new WebAssembly.Instance(compiled, { grid: { memory } }).exports as unknown as Kernel;
  }

  /** In cubic metres. */
  get volume(): number {
    return this.depth.reduce((sum, depth) => sum + depth, 0) * this.cellSize ** 2;
  }

  /** Call after any change to `ground`. It takes Manning's n for each cell, and undoes any raised sill. */
  setFaces(roughness: ArrayLike<number>): void {
    const { ground, columns } = this;
    for (const { sill, friction, next } of this.faces) {
      for (let i = 0; i < ground.length - next; i++) {
        sill[i] = Math.max(ground[i], ground[i + next]);
        friction[i] = GRAVITY * this.stepSeconds * (0.5 * (roughness[i] + roughness[i + next])) ** 2;
      }
      sill.fill(WALL, -next);
    }
    for (let i = columns - 1; i < ground.length; i += columns) this.faces[0].sill[i] = WALL;
  }

  step(): void {
    const { ground, depth, faces, columns, dryDepth } = this;
    const { accelerate, fill } = this.#kernel;
    const rate = this.stepSeconds / this.cellSize;
    // Just under a quarter of a cell in each step, to allow for rounding.
    const [pull, maxSpeed, end] = [GRAVITY * rate, 0.249 / rate, depth.byteLength];
    const at = ({ byteOffset }: Float32Array): number => byteOffset;
    for (const { flow, sill, friction, next } of faces)
      accelerate(at(ground), at(depth), at(flow), at(sill), at(friction), 4 * next, end, pull, maxSpeed, dryDepth);
    fill(at(depth), at(faces[0].flow), at(faces[1].flow), 4 * columns, end, rate);
  }
}
