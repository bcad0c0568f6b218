// The static web page. It shows the postcard in its address if there is one, and otherwise the river.
import { UserError } from "#config/user-error.ts";
import { readPostcard } from "#core/postcard/link.ts";
import { showPostcard } from "../web/postcard-page.ts";
import { showRiver } from "../web/river-page.ts";

// A browser does not load the page again for a link that differs only after the "#".
addEventListener("hashchange", () => location.reload());

function openPostcard(fragment: string): void {
  try {
    void showPostcard(readPostcard(fragment));
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    showRiver(error.message);
  }
}

if (location.hash) openPostcard(location.hash.slice(1));
else showRiver();
