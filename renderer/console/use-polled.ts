import { useEffect, useRef, useState } from "preact/hooks";

/** After a failure, the next attempt comes at least this soon. */
const RETRY_MS = 1500;

export interface Polled<Value> {
  value?: Value;
  /** Why the last attempt failed, if it did. `value` is then the one from before. */
  error?: Error;
  /** When `value` came, in milliseconds since 1970. */
  receivedAt?: number;
  /** Takes a newer value, such as an action's answer. */
  set: (value: Value) => void;
  /** Polls again at once. */
  refresh: () => void;
}

/** Polls for a value while the page is visible. */
export function usePolled<Value>(load: () => Promise<Value>, everyMs: number): Polled<Value> {
  const [state, setState] = useState<Pick<Polled<Value>, "value" | "error" | "receivedAt">>({});
  const control = useRef({ version: 0, wake: (): void => {} }).current;
  const set = (value: Value): void => {
    control.version++;
    setState({ value, receivedAt: Date.now() });
  };
  const refresh = (): void => control.wake();
  useEffect(() => {
    const unmounted = new AbortController();
    const poll = async (): Promise<void> => {
      const { version } = control;
      let waitMs = everyMs;
      try {
        if (!document.hidden) {
          const value = await load();
          // An answer that was overtaken by `set` is older than it.
          if (version === control.version) set(value);
        }
      } catch (error) {
        setState((last) => ({ ...last, error: error as Error }));
        waitMs = Math.min(everyMs, RETRY_MS);
      }
      await new Promise<void>((resolve) => {
        control.wake = resolve;
        setTimeout(resolve, waitMs);
      });
      if (!unmounted.signal.aborted) void poll();
    };
    document.addEventListener("visibilitychange", refresh, { signal: unmounted.signal });
    void poll();
    return (): void => unmounted.abort();
  }, []);
  return { ...state, set, refresh };
}

/** Polls for a picture of the wall. `address` is that of the latest one that came. */
export function usePreview(request: () => Promise<Response>, everyMs: number): { address?: string; error?: Error } {
  const { value: address, error } = usePolled(async () => URL.createObjectURL(await (await request()).blob()), everyMs);
  useEffect(() => (): void => URL.revokeObjectURL(address ?? ""), [address]);
  return { address, error };
}
