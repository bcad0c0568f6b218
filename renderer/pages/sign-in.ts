// This page is served in place of one that needs a password, and at its address.
import { signIn } from "../console/requests.ts";
import { elementById } from "../view/dom.ts";

elementById("sign-in").addEventListener("submit", (event) => {
  event.preventDefault();
  signIn(elementById<HTMLInputElement>("password").value).then(
    () => location.reload(),
    ({ message }: Error) => (elementById("refusal").textContent = message),
  );
});
