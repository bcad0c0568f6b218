import type { JSX } from "preact";
import type { TrafficCounts } from "#core/messages/console-api.ts";

/** Recent messages from controllers, counted by sender. */
export function TrafficTable<Key extends string>({
  title,
  column,
  counted,
}: {
  title: string;
  column: Key;
  counted: TrafficCounts<Record<Key, string>>;
}): JSX.Element {
  return (
    <table class="live">
      <caption>
        {title}: {counted.total.toLocaleString()}
      </caption>
      {counted.recent.length > 0 && (
        <thead>
          <tr>
            <th>sender</th>
            <th>{column}</th>
            <th>count</th>
          </tr>
        </thead>
      )}
      <tbody>
        {counted.recent.map((row) => (
          <tr key={row.sender + row[column]}>
            <td>{row.sender}</td>
            <td>{row[column]}</td>
            <td>{row.count.toLocaleString()}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
