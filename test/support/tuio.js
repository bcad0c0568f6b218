import { bundle, message } from "./osc.js";

/** One bundle of TUIO 1.1. `things` maps session ids to positions; `alive` defaults to their ids. */
export function frame1(profile, number, things, { alive = Object.keys(things), source } = {}) {
  const address = `/tuio/2D${profile}`;
  const set = ([id, [x, y]]) =>
    profile === "obj"
      ? message(address, "siiffffffff", "set", id, 42, x, y, 0, 0, 0, 0, 0, 0)
      : message(address, "sifffff", "set", id, x, y, 0, 0, 0);
  return bundle(
    ...(source ? [message(address, "ss", "source", source)] : []),
    message(address, `s${"i".repeat(alive.length)}`, "alive", ...alive),
    ...Object.entries(things).map(set),
    message(address, "si", "fseq", number),
  );
}

/** One bundle of TUIO 2.0, with parts such as `["ptr", id, x, y]`. Without `alive` it is the start of a split frame. */
export function frame2(number, parts, alive) {
  const part = ([kind, id, x, y]) =>
    kind === "bnd"
      ? message("/tuio2/bnd", "iffffff", id, x, y, 0, 0.1, 0.1, 0.01)
      : message(`/tuio2/${kind}`, "iiifff", id, 0, 0, x, y, 0);
  return bundle(
    message("/tuio2/frm", "itis", number, 1, 0, "table"),
    ...parts.map(part),
    ...(alive ? [message("/tuio2/alv", "i".repeat(alive.length), ...alive)] : []),
  );
}
