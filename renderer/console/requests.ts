import { useEffect, useState } from "preact/hooks";

/** Throws the show's own words for a request that it refuses. */
export async function ask(method: string, path: string, body?: object): Promise<Response> {
  // A page opened with a password in its address may not fetch relative ones.
  const response = await fetch(`${location.origin}/api/${path}`, { method, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const json = <Value>(path: string): Promise<Value> =>
  ask("GET", path).then((response) => response.json() as Promise<Value>);

/** Loads a value again and again while the page is being looked at. `lost` says that the last try failed. */
export function usePolled<Value>(
  load: () => Promise<Value>,
  everyMs: number,
): { value?: Value; lost: boolean; set: (value: Value) => void } {
  const [state, setState] = useState<{ value?: Value; lost: boolean }>({ lost: false });
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let stopped = false;
    const poll = async (): Promise<void> => {
      if (!document.hidden)
        await load().then(
          (value) => setState({ value, lost: false }),
          () => setState((last) => ({ ...last, lost: true })),
        );
      if (!stopped) timer = setTimeout(() => void poll(), everyMs);
    };
    void poll();
    return (): void => {
      stopped = true;
      clearTimeout(timer);
    };
  }, []);
  return { ...state, set: (value) => setState({ value, lost: false }) };
}

/** Runs something that staff asked for, and tells them how it went. */
export type Act = (work: Promise<unknown>, done?: string) => void;
