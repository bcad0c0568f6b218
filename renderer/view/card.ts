import type { Dressing, Position } from "../protocol.ts";
import { positionOf } from "../show/world.ts";
import { watchPointers } from "./pointers.ts";

const BARS = ["#fff", "#ff0", "#0ff", "#0f0", "#f0f", "#f00", "#00f"];
const MOST_MARKS = 400;

/** What a technician sees: a test card that names its display and shows each touch, or a target for calibration. */
export class Card {
  #dressing: Dressing | undefined;
  #marks: Position[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {
    watchPointers(canvas, (contact) => {
      this.#marks = [...this.#marks, contact].slice(-MOST_MARKS);
      this.#draw();
    });
    addEventListener("resize", () => this.#draw());
  }

  show(dressing: Dressing): void {
    this.#dressing = dressing;
    if (!dressing.card) this.#marks = [];
    this.#draw();
  }

  #draw(): void {
    const { canvas } = this;
    const { card, target, placement } = this.#dressing ?? {};
    canvas.hidden = !card && !target;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    const pen = Object.assign(canvas, { width, height }).getContext("2d")!;
    if (canvas.hidden) return;
    const unit = Math.min(width, height) / 100;
    const ring = (x: number, y: number, radius: number): void => {
      pen.beginPath();
      pen.arc(x, y, radius, 0, 2 * Math.PI);
      pen.stroke();
    };
    const write = (text: string, size: number, y: number): void => {
      Object.assign(pen, { fillStyle: "#fff", textAlign: "center", font: `${size * unit}px "EB Garamond", serif` });
      pen.fillText(text, width / 2, height / 2 + y * unit, 80 * unit);
    };
    pen.fillStyle = "#202428";
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = "#565c62";
    for (let x = (width / 2) % (10 * unit); x < width; x += 10 * unit) pen.fillRect(Math.round(x), 0, 1, height);
    for (let y = (height / 2) % (10 * unit); y < height; y += 10 * unit) pen.fillRect(0, Math.round(y), width, 1);
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: Math.max(2, 0.3 * unit) });
    pen.strokeRect(1, 1, width - 2, height - 2);

    if (target) {
      const { x, y } = positionOf(placement?.part ?? [0, 0, 1, 1], [target.x, target.y]);
      for (const radius of [0.4, 2, 4]) ring(x * width, y * height, radius * unit);
      write("Touch the centre of the target", 5, 0);
    } else if (card) {
      ring(width / 2, height / 2, 48 * unit);
      write(String(card.number), 26, -19);
      [`at = "${card.at}"`, `label = ${JSON.stringify(card.label)}`, `id = "${card.id}"`].forEach((line, i) =>
        write(line, 4.6, -8 + 6 * i),
      );
      write(placement ? "Touch: a ring should meet your finger" : "The show does not use this display now", 2.8, 35);
      for (let i = 0; i < 14; i++) {
        pen.fillStyle = BARS[i] ?? `hsl(0 0% ${((i - 7) * 100) / 6}%)`;
        pen.fillRect(
          width / 2 + ((i % 7) * 10 - 35) * unit,
          height / 2 + (i < 7 ? 10 : 20) * unit,
          10 * unit,
          10 * unit,
        );
      }
      pen.strokeStyle = "#7df0d2";
      for (const { x, y } of this.#marks) ring(x * width, y * height, 2.5 * unit);
    }
  }
}
