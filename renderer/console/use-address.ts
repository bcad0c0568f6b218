import { useLayoutEffect, useState } from "preact/hooks";
import { askFirst } from "./confirmation.tsx";
import { questionIfUnsaved } from "./unsaved.ts";

/** The part of the address after the #. If leaving a view would lose an edit, it changes only once staff agree. */
export function useAddress(): string {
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
