/** An OSC encoder written from the specification, independent of the one that the product uses. */
export function string(text) {
  const bytes = Buffer.from(text);
  return Buffer.concat([bytes, Buffer.alloc(4 - (bytes.length % 4))]);
}

const number =
  (size, write, as = Number) =>
  (value) => {
    const bytes = Buffer.alloc(size);
    bytes[write](as(value));
    return bytes;
  };
export const int = number(4, "writeInt32BE");
const long = number(8, "writeBigInt64BE", BigInt);
const ENCODERS = {
  i: int,
  r: int,
  f: number(4, "writeFloatBE"),
  d: number(8, "writeDoubleBE"),
  h: long,
  t: long,
  s: string,
  S: string,
  b: (bytes) => Buffer.concat([int(bytes.length), bytes, Buffer.alloc(-bytes.length & 3)]),
};

export function message(address, types = "", ...args) {
  const tags = types.split("").filter((tag) => tag in ENCODERS);
  return Buffer.concat([string(address), string(`,${types}`), ...tags.map((tag, i) => ENCODERS[tag](args[i]))]);
}

export function bundle(...parts) {
  return Buffer.concat([string("#bundle"), long(1), ...parts.flatMap((part) => [int(part.length), part])]);
}
