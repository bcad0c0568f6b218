import { html } from "hono/html";
import type { Settings } from "#config/settings.ts";
import { TICKS_PER_SECOND } from "#core/basics/ticks.ts";
import { TRAY_ITEMS, VISIT_GAP } from "#core/events/events.ts";
import { logoAsDataUrl } from "../settings/logo.ts";
import type { MonthlyReport, UseFigures } from "./monthly-report.ts";

type Html = ReturnType<typeof html>;

const TOOL_NAMES = {
  town: "Towns founded",
  stone: "Banks lined with stone",
  levee: "Levees built",
  trees: "Belts of trees planted",
  dig: "Ditches dug",
  flood: "Floods called",
};
const LANGUAGE_NAMES = new Intl.DisplayNames("en", { type: "language" });

const formatted = (value: number, decimals = 0): string =>
  value.toLocaleString("en-GB", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
const formattedDate = (date: string, options: Intl.DateTimeFormatOptions): string =>
  new Date(date).toLocaleDateString("en-GB", { ...options, timeZone: "UTC" });

function lengthOf({ medianSeconds }: UseFigures): string {
  if (medianSeconds === undefined) return "–";
  const seconds = Math.round(medianSeconds);
  return seconds < 60 ? `${seconds} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

function figures(entries: [name: string, value: string][]): Html {
  return html`<dl>
    ${entries.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;
}

function dayTable({ days }: MonthlyReport): Html {
  const most = Math.max(1, ...days.map(({ visits }) => visits));
  const rows = days.map(
    (day) =>
      html`<tr>
        <th scope="row">${formattedDate(day.date, { weekday: "short", day: "numeric" })}</th>
        <td class="bar">
          <svg aria-hidden="true"><rect width="${(100 * day.visits) / most}%" height="100%" /></svg
          >${formatted(day.visits)}
        </td>
        <td>${lengthOf(day)}</td>
        <td>${formatted(day.lakes)}</td>
        <td>${formatted(day.hoursUp, 1)} of ${formatted(day.hoursOpen, 1)}</td>
      </tr>`,
  );
  const headings = ["Day", "Visits", "Median length", "Lakes", "Hours up"].map(
    (name) => html`<th scope="col">${name}</th>`,
  );
  return html`<table>
    <thead>
      <tr>
        ${headings}
      </tr>
    </thead>
    <tbody>
      ${rows}
    </tbody>
  </table>`;
}

function contentOf(report: MonthlyReport): Html {
  const { total } = report;
  const languages = Object.entries(total.languages).toSorted((a, b) => b[1] - a[1]);
  return html`${figures([
      ["Visits", formatted(total.visits)],
      ["Median length", lengthOf(total)],
      ["Lakes made by visitors", formatted(total.lakes)],
      ["Hours up, of hours open", `${formatted(total.hoursUp, 1)} of ${formatted(total.hoursOpen, 1)}`],
    ])}
    <h2>What visitors did</h2>
    ${figures([["Touches", formatted(total.touches)], ...TRAY_ITEMS.map((tool): [string, string] => [TOOL_NAMES[tool], formatted(total.tools[tool])])])}
    ${
      languages.length > 0 &&
      html`<h2>Visits in each language</h2>
        ${figures(languages.map(([code, visits]) => [LANGUAGE_NAMES.of(code) ?? code, formatted(visits)]))}`
    }
    <h2>Day by day</h2>
    ${dayTable(report)}`;
}

/** A page that needs no script, and prints on one or two sheets. */
export function reportPage(report: MonthlyReport, { credit, logo_file }: Settings["venue"], zone: string): Html {
  const title = `The Bend: ${formattedDate(`${report.month}-01`, { month: "long", year: "numeric" })}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        <link rel="stylesheet" href="/report.css" />
      </head>
      <body>
        <main>
          <header>
            <div>
              <h1>${title}</h1>
              <p>${credit}</p>
            </div>
            ${logo_file.file && html`<img src="${logoAsDataUrl(logo_file.file)}" alt="The venue's logo" />`}
          </header>
          <form>
            <label>Month <input type="month" name="month" value="${report.month}" required /></label>
            <button>Show</button>
            <a href="/api/report.csv?month=${report.month}">Download as CSV</a>
          </form>
          ${report.days.length > 0 ? contentOf(report) : html`<p>The archive has nothing for this month.</p>`}
          <h2>How this is counted</h2>
          <p>
            A visit is a run of touches with no gap of ${VISIT_GAP / TICKS_PER_SECOND} seconds, and its length is from
            its first touch to its last. It is not a person: a family counts once, and so does a crowd that never leaves
            a gap. People who only watch are not counted at all, nor is the time that they watch. Touches from a show
            controller count, and those from the staff's and the presenter's pages do not. Nothing is kept that says who
            anyone was.
          </p>
          <p>
            Hours up are those in which the river was moving. Hours open are the opening hours that were in force at the
            time, from the day that the show first ran. Days are in ${zone} time.
          </p>
        </main>
      </body>
    </html>`;
}
