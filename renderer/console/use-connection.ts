import pLimit from "p-limit";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SettingsResponse, Status } from "#core/messages/console-api.ts";
import type { ConnectedShow } from "./connected-show.ts";
import { type Done, runAction } from "./message.tsx";
import { callApi, callJson, ConnectionError, type Fault, FROZEN_AFTER_MS, getJson, needsPassword } from "./requests.ts";
import { usePolled } from "./use-polled.ts";

const STATUS_INTERVAL_MS = 1000;
const STALE_AFTER_MS = 4000;
/** A command's effect takes a few ticks to reach the status. */
const EFFECT_DELAY_MS = 120;

/** Actions go one at a time, so that a stroke or a run of key presses arrives in order. */
const inTurn = pLimit(1);

export interface Connection {
  /** Undefined until the show has first answered. */
  show?: ConnectedShow;
  fault?: Fault;
  /** When the status last came, in milliseconds since 1970. */
  answeredAt?: number;
  riverFrozen: boolean;
}

const RIVER_FROZEN_AFTER_MS = 8000;

/** Whether the river has stood still when it should be moving. Its frame rate can be good all the same. */
function useRiverFrozen(status: Status | undefined, answeredAt = 0): boolean {
  const last = useRef({ tick: -1, at: 0 });
  const shouldMove = status?.open && !status.paused && !status.replaying;
  if (!shouldMove || status.tick !== last.current.tick) last.current = { tick: status?.tick ?? -1, at: answeredAt };
  return answeredAt - last.current.at > RIVER_FROZEN_AFTER_MS;
}

function useNow(): number {
  const [, setTime] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTime(Date.now()), 1000);
    return (): void => clearInterval(timer);
  }, []);
  return Date.now();
}

/** Follows the show's status and settings. */
export function useConnection(): Connection {
  const status = usePolled(
    () => callJson<ConnectedShow["status"]>("GET", "status", undefined, AbortSignal.timeout(FROZEN_AFTER_MS)),
    STATUS_INTERVAL_MS,
  );
  const settings = usePolled(() => getJson<SettingsResponse>("settings"), 3000);
  const failure = status.error && (status.error instanceof ConnectionError ? status.error.fault : "unreachable");
  // The last failure can still be "password" just after the right one was given.
  const fault = needsPassword.use() ? "password" : failure === "password" ? undefined : failure;
  const stale = useNow() - (status.receivedAt ?? 0) > STALE_AFTER_MS || fault !== undefined;

  function act<Answer>(request: () => Promise<Answer>, done?: Done<Answer>): Promise<boolean> {
    return runAction(inTurn(request), done).finally(() => done && setTimeout(status.refresh, EFFECT_DELAY_MS));
  }
  const actions: Pick<ConnectedShow, "update" | "command"> = {
    update: (method, path, body, done) =>
      act(async () => {
        const answer = await callJson<SettingsResponse>(method, path, body);
        settings.set(answer);
        return answer;
      }, done),
    command: (type, args, done) => act(() => callApi("POST", `commands/${type}`, args), done),
  };
  return {
    show: status.value && settings.value && { status: status.value, settings: settings.value, stale, ...actions },
    fault,
    answeredAt: status.receivedAt,
    riverFrozen: useRiverFrozen(status.value, status.receivedAt),
  };
}
