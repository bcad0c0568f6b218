import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type {
  SettingControl,
  SettingsResponse,
  SettingValue,
  Status,
  VenueStatus,
} from "#core/messages/console-api.ts";
import type { Done } from "./message.tsx";

/** What every view knows of the show, and how it acts on it. */
export interface ConnectedShow {
  status: Status & VenueStatus;
  settings: SettingsResponse;
  /** Whether `status` is too old to be trusted. */
  stale: boolean;
  /** Calls a route that answers with the settings, and shows the result. Resolves to whether it worked. */
  update: (method: string, path: string, body: object | undefined, done: Done<SettingsResponse>) => Promise<boolean>;
  /** Sends a command, and shows the result. */
  command: (type: string, args?: object, done?: string) => Promise<boolean>;
}

export const ConnectedShowContext = createContext<ConnectedShow | undefined>(undefined);
export const useShow = (): ConnectedShow => useContext(ConnectedShowContext)!;

export function controlOf({ controls }: SettingsResponse, name: string): SettingControl {
  return controls.find((control) => control.name === name)!;
}

export function valueOf<Value extends SettingValue = string>(settings: SettingsResponse, name: string): Value {
  return controlOf(settings, name).value as Value;
}
