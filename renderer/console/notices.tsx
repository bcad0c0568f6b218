import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { onInput, onSubmit } from "./field.tsx";
import { formatDuration } from "./format.ts";
import { runAction } from "./message.tsx";
import { callApi, signIn } from "./requests.ts";
import { stateOf } from "./show-state.ts";
import type { Connection } from "./use-connection.ts";

const CANCELLED = "The calibration was cancelled, so nothing has changed.";

function PasswordForm(): JSX.Element {
  const [password, setPassword] = useState("");
  return (
    <form class="notice warning" onSubmit={onSubmit(() => runAction(signIn(password), "Signed in."))}>
      <label for="new-password">The console's password has changed. Enter the new one.</label>
      <div class="buttons">
        <input
          id="new-password"
          type="password"
          autocomplete="current-password"
          required
          value={password}
          onInput={onInput(setPassword)}
        />
        <button class="primary">Sign in</button>
      </div>
    </form>
  );
}

/** What staff must know whichever view they are on. */
export function Notices({ connection }: { connection: Connection }): JSX.Element {
  const { show, fault, answeredAt } = connection;
  const { advice } = stateOf(connection);
  const step = !fault && show?.status.calibrating;
  return (
    <div aria-live="polite">
      {fault === "password" && <PasswordForm />}
      {advice && (
        <div class="notice bad">
          <p>{advice}</p>
          {fault && show && (
            <small aria-live="off">
              What you see below is from {formatDuration((Date.now() - answeredAt!) / 1000)} ago.
            </small>
          )}
        </div>
      )}
      {step && (
        <div class="notice warning">
          <p>Calibrating, so the river is hidden. Touch target {step} of 4 on the table.</p>
          <button onClick={() => void runAction(callApi("DELETE", "calibration"), CANCELLED)}>
            Cancel the calibration
          </button>
        </div>
      )}
    </div>
  );
}
