import { withoutSecrets } from "#config/settings.ts";
import { requireSettings } from "#app/data/settings/load.ts";
import type { CommonOptions } from "./options.ts";

/** The `check` command. */
export async function check(options: CommonOptions): Promise<void> {
  console.log(JSON.stringify(withoutSecrets(await requireSettings(options)), null, 2));
}
