import type { Placement, ViewConfig } from "#core/messages/view-config.ts";
import { fractionsOf, type Position } from "#core/geometry/world.ts";
import { watchPointers } from "../input/pointers.ts";

const COLOUR_BARS = ["#fff", "#ff0", "#0ff", "#0f0", "#f0f", "#f00", "#00f"];
const FLAT_COLOURS = { white: "#fff", grey: "#808080", black: "#000" };
const MAX_TOUCHES = 400;

/** Lines that belong to the whole picture, so that they coincide where two projectors overlap. */
function drawGrid(context: CanvasRenderingContext2D, [left, top, right, bottom]: Placement["part"]): void {
  const { width, height } = context.canvas;
  const [wallWidth, wallHeight] = [width / (right - left), height / (bottom - top)];
  const spacing = Math.min(wallWidth, wallHeight) / 10;
  const firstLine = (middle: number): number => middle - spacing * Math.floor(middle / spacing);
  context.fillStyle = "#7a828a";
  for (let x = firstLine((0.5 - left) * wallWidth); x < width; x += spacing) context.fillRect(x - 1, 0, 2, height);
  for (let y = firstLine((0.5 - top) * wallHeight); y < height; y += spacing) context.fillRect(0, y - 1, width, 2);
}

/** Set-up aids: a test pattern that names its display and shows each touch, and the targets for calibration. */
export class TestPattern {
  #config: ViewConfig | undefined;
  #touches: Position[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    watchPointers(canvas, (contact) => {
      this.#touches = [...this.#touches, contact].slice(-MAX_TOUCHES);
      this.#draw();
    });
    addEventListener("resize", () => this.#draw());
  }

  update(config: ViewConfig): void {
    this.#config = config;
    if (!config.testPattern) this.#touches = [];
    this.#draw();
  }

  #draw(): void {
    const { canvas } = this;
    const { testPattern, calibrationTarget, placement } = this.#config ?? {};
    canvas.hidden = !testPattern && !calibrationTarget;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    const context = Object.assign(canvas, { width, height }).getContext("2d")!;
    if (canvas.hidden) return;
    const unit = Math.min(width, height) / 100;
    const ring = (x: number, y: number, radius: number): void => {
      context.beginPath();
      context.arc(x, y, radius, 0, 2 * Math.PI);
      context.stroke();
    };
    const write = (text: string, size: number, y: number): void => {
      Object.assign(context, { fillStyle: "#fff", textAlign: "center", font: `${size * unit}px "EB Garamond", serif` });
      context.fillText(text, width / 2, height / 2 + y * unit, 80 * unit);
    };
    const name = calibrationTarget ? "grid" : testPattern!.name;
    context.fillStyle = name === "grid" ? "#202428" : FLAT_COLOURS[name];
    context.fillRect(0, 0, width, height);
    if (name !== "grid") return;
    drawGrid(context, placement?.part ?? [0, 0, 1, 1]);
    Object.assign(context, { strokeStyle: "#fff", lineWidth: Math.max(2, 0.3 * unit) });
    context.strokeRect(1, 1, width - 2, height - 2);

    if (calibrationTarget) {
      const { x, y } = fractionsOf(placement?.part ?? [0, 0, 1, 1], [calibrationTarget.x, calibrationTarget.y]);
      for (const radius of [0.4, 2, 4]) ring(x * width, y * height, radius * unit);
      write("Touch the centre of the target", 5, 0);
    } else if (testPattern) {
      ring(width / 2, height / 2, 48 * unit);
      write(String(testPattern.number), 26, -19);
      [
        `at = "${testPattern.geometry}"`,
        `label = ${JSON.stringify(testPattern.label)}`,
        `id = "${testPattern.id}"`,
      ].forEach((line, i) => write(line, 4.6, -8 + 6 * i));
      write(
        placement
          ? "Touch the screen: a ring should appear under your finger"
          : "The show does not use this display now",
        2.8,
        35,
      );
      for (let i = 0; i < 14; i++) {
        context.fillStyle = COLOUR_BARS[i] ?? `hsl(0 0% ${((i - 7) * 100) / 6}%)`;
        context.fillRect(
          width / 2 + ((i % 7) * 10 - 35) * unit,
          height / 2 + (i < 7 ? 10 : 20) * unit,
          10 * unit,
          10 * unit,
        );
      }
      context.strokeStyle = "#7df0d2";
      for (const { x, y } of this.#touches) ring(x * width, y * height, 2.5 * unit);
    }
  }
}
