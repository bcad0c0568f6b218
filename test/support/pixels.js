import { PNG } from "pngjs";

export class Picture {
  constructor(png) {
    const { width, height, data } = PNG.sync.read(Buffer.from(png));
    Object.assign(this, { width, height, data, png });
  }

  at(x, y) {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [this.data[start], this.data[start + 1], this.data[start + 2]];
  }

  /** The pixels that pass a test, within a box given in fractions of the picture. */
  where(test, [left, top, right, bottom] = [0, 0, 1, 1]) {
    const found = [];
    for (let y = Math.floor(top * this.height); y < bottom * this.height; y++) {
      for (let x = Math.floor(left * this.width); x < right * this.width; x++)
        if (test(this.at(x, y), x, y)) found.push([x, y]);
    }
    return found;
  }

  /** The mean difference per colour channel, out of 255. */
  difference(other) {
    let sum = 0;
    for (let i = 0; i < this.data.length; i++) sum += Math.abs(this.data[i] - other.data[i]);
    return sum / (3 * this.width * this.height);
  }
}

export const pale = ([red, green, blue]) => red > 120 && green > 150 && blue > 170;
export const amber = ([red, green, blue]) => red > 200 && green > 120 && blue < 120;
export const cyan = ([red, green, blue]) => green > 110 && blue > 110 && red < 0.62 * green;

/** WCAG's relative luminance and contrast ratio. */
export function luminance(colour) {
  const [red, green, blue] = colour.map((value) =>
    value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

export function contrast(one, other) {
  const [dark, light] = [luminance(one), luminance(other)].toSorted((a, b) => a - b);
  return (light + 0.05) / (dark + 0.05);
}
