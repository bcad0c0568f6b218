import type { JSX } from "preact";
import { useShow } from "./connected-show.ts";

/** Figures from the status, by name. Old ones are marked as such. */
export function Figures({ figures }: { figures: Record<string, string> }): JSX.Element {
  const { stale } = useShow();
  return (
    <dl>
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd class="live">
            {value}
            {stale && <small> out of date</small>}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** With no rows, it has no headings. */
export function Table({
  caption,
  headings,
  rows,
}: {
  caption?: string;
  headings: string[];
  rows: string[][];
}): JSX.Element {
  return (
    <table class="live">
      {caption && <caption>{caption}</caption>}
      <tbody>
        {(rows.length > 0 ? [headings, ...rows] : []).map((row, i) => (
          <tr key={i}>{row.map((cell) => (i === 0 ? <th>{cell}</th> : <td>{cell}</td>))}</tr>
        ))}
      </tbody>
    </table>
  );
}
