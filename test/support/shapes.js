export const distance = ([ax, ay], [bx, by]) => Math.hypot(bx - ax, by - ay);

export const lengthOf = (line) => line.slice(1).reduce((sum, point, i) => sum + distance(line[i], point), 0);

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const trace = (count, pointFor) => Array.from({ length: count + 1 }, (_, i) => pointFor(i / count));

const side = (a, b, c) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** Tries every pair of segments: the slow, plain answer that the spatial hash must agree with. */
export function crossings(line) {
  let found = 0;
  for (let i = 1; i < line.length; i++) {
    for (let j = i + 2; j < line.length; j++) {
      const a = line[i - 1];
      const b = line[i];
      const c = line[j - 1];
      const d = line[j];
      if (side(a, b, c) * side(a, b, d) < -1e-18 && side(c, d, a) * side(c, d, b) < -1e-18) found++;
    }
  }
  return found;
}

/** A straight river with one round loop on it, whose neck is `gap` wide. */
export function omega(gap, radius = 6) {
  const start = Math.asin(gap / 2 / radius);
  const lift = radius * Math.cos(start) + 1;
  return [
    ...trace(120, (t) => [-30 + t * (30 - gap / 2), 0]),
    ...trace(160, (t) => {
      const angle = start + t * (2 * Math.PI - 2 * start);
      return [-radius * Math.sin(angle), -lift + radius * Math.cos(angle)];
    }),
    ...trace(120, (t) => [gap / 2 + t * (30 - gap / 2), 0]),
  ];
}
