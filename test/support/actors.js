export const FINGER = { source: "touch", id: "finger" };
export const SENDER = { source: "osc", id: "sender" };
