import type { JSX } from "preact";
import { UNBUILT_RIVER_COLOUR } from "#config/look-colours.ts";
import type { WordName } from "#config/story.ts";
import type { Comparison, Outcome } from "#core/events/report.ts";
import { formatDepth, formatNumber } from "#core/picture/text-format.ts";

interface Props {
  comparison: Comparison;
  words: Record<WordName, string>;
  language: string;
  riverColour: string;
}

/** The numbers of a "what if". The wall and the presenter's page both show them. */
export function ComparisonTable({ comparison, words, language, riverColour }: Props): JSX.Element {
  const number = (value: number, decimals = 0): string =>
    formatNumber(value, language, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  const years = (count: number): string =>
    formatNumber(Math.round(count), language, { style: "unit", unit: "year", unitDisplay: "long" });
  const row = (heading: string, figure: (outcome: Outcome) => string): JSX.Element => (
    <tr>
      <th scope="row">
        <bdi>{heading}</bdi>
      </th>
      {[comparison.built, comparison.unbuilt].map((outcome) => (
        <td>
          <bdi>{figure(outcome)}</bdi>
        </td>
      ))}
    </tr>
  );
  // A small river needs more decimals than a great one.
  const decimals = comparison.built.lengthKm < 20 ? 3 : 1;
  const townName = comparison.built.town?.name;
  return (
    <table class="comparison">
      <thead>
        <tr>
          <td>
            <bdi>+{years(comparison.years)}</bdi>
          </td>
          <th scope="col" style={{ borderColor: riverColour }}>
            {words.built}
          </th>
          <th scope="col" style={{ borderColor: UNBUILT_RIVER_COLOUR, borderBottomStyle: "dashed" }}>
            {words.unbuilt}
          </th>
        </tr>
      </thead>
      <tbody>
        {row(words["land-lost"], ({ landLostKm2 }) => `${number(landLostKm2, decimals)} km²`)}
        {row(words["river-length"], ({ lengthKm }) => `${number(lengthKm, 1)} km`)}
        {townName !== undefined &&
          row(townName, ({ town }) =>
            town!.state === "lost" ? words["town-gone"].replace("{n}", number(town!.years)) : years(town!.years),
          )}
        {(comparison.built.waterMetres > 0 || comparison.unbuilt.waterMetres > 0) &&
          row(words["deepest-water"], ({ waterMetres }) => formatDepth(waterMetres, language))}
      </tbody>
    </table>
  );
}
