// The staff console.
import { type JSX, render } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { askFirst, Confirmation } from "./confirmation.tsx";
import { ConnectedShowContext } from "./connected-show.ts";
import { Message } from "./message.tsx";
import { Notices } from "./notices.tsx";
import { stateOf } from "./show-state.ts";
import { questionIfUnsaved } from "./unsaved.ts";
import { useConnection } from "./use-connection.ts";
import { LINKS, Navigation } from "./views.tsx";

/** The part of the address after the #. If leaving a view would lose an edit, it changes only once staff agree. */
function useAddress(): string {
  const [address, setAddress] = useState(location.hash);
  useLayoutEffect(() => {
    const onChange = async (): Promise<void> => {
      const wanted = location.hash;
      if (wanted === address) return;
      if (await askFirst(questionIfUnsaved())) setAddress(wanted);
      else if (location.hash === wanted) history.pushState(null, "", address || "#now");
    };
    const listener = (): void => void onChange();
    addEventListener("hashchange", listener);
    return (): void => removeEventListener("hashchange", listener);
  }, [address]);
  return address;
}

function Console(): JSX.Element {
  const connection = useConnection();
  const address = useAddress();
  const [hash, part = ""] = address.split("/");
  const heading = useRef<HTMLHeadingElement>(null);
  const shownHash = useRef(hash);
  useLayoutEffect(() => {
    // As on a new page, the keyboard starts from the top of the view.
    if (hash !== shownHash.current) heading.current!.focus();
    shownHash.current = hash;
    scrollTo(0, 0);
  }, [address]);
  const current = hash in LINKS ? hash : "#now";
  const { title, View } = LINKS[current];
  const { words, tone } = stateOf(connection);
  const { show } = connection;
  return (
    <>
      <header>
        <span class="name">The Bend</span>
        <span role="status" class={`state ${tone}`}>
          {words}
        </span>
      </header>
      <Navigation current={current} />
      <main class={show?.stale ? "stale" : ""}>
        <div class="notices">
          <Notices connection={connection} />
          <Message />
        </div>
        <h1 ref={heading} tabIndex={-1}>
          {title}
        </h1>
        <ConnectedShowContext.Provider value={show}>
          <div class="view">{show && View && <View part={part} />}</div>
        </ConnectedShowContext.Provider>
        <Confirmation />
      </main>
    </>
  );
}

render(<Console />, document.body);
