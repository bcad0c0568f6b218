// A lesson's two graphs. The wall and the presenter's page both show them.
import type { JSX } from "preact";
import { UNBUILT_RIVER_COLOUR } from "#config/look-colours.ts";
import type { WordName } from "#config/story.ts";
import type { Comparison, CrossSection } from "#core/events/report.ts";
import { formatDepth, formatNumber } from "#core/picture/text-format.ts";
import "./lesson-graphs.css";

interface Wording {
  words: Record<WordName, string>;
  language: string;
}

/** Of the part that is plotted. Words stand around it. */
const [WIDTH, HEIGHT] = [220, 66];
const SECTION_WIDTH = 330;
/** In metres: the least that the depth axis spans. */
const MIN_DEPTH_RANGE = 0.5;
/** The section's heights run between these multiples of a levee's. */
const SECTION_RANGE = [-2.5, 2];

const pointsOf = (line: number[][]): string =>
  line.map((point) => point.map((value) => value.toFixed(1)).join(",")).join(" ");

/** The depth at one place through a flood, with the earthworks and without. */
export function DepthGraph({
  name,
  readings,
  words,
  language,
}: NonNullable<Comparison["graph"]> & Wording): JSX.Element {
  const hours = Math.max(1, readings.at(-1)?.[0] ?? 0);
  const top = Math.ceil(10 * Math.max(MIN_DEPTH_RANGE, ...readings.flatMap(([, ...depths]) => depths))) / 10;
  const line = (column: number): string =>
    pointsOf(readings.map((reading) => [(WIDTH * reading[0]) / hours, HEIGHT * (1 - reading[column] / top)]));
  return (
    <svg
      class="graph"
      viewBox={`-50 -18 ${WIDTH + 56} ${HEIGHT + 36}`}
      role="img"
      aria-label={`${words.flood}: ${name}`}
    >
      <path class="axis" d={`M0 0V${HEIGHT}H${WIDTH}`} />
      <polyline class="series" points={line(2)} stroke={UNBUILT_RIVER_COLOUR} stroke-dasharray="5 3" />
      <polyline class="series" points={line(1)} stroke="currentcolor" />
      <text y={-6}>{[words.flood, name].filter(Boolean).join(": ")}</text>
      <text x={-4} y={8} text-anchor="end">
        {formatDepth(top, language)}
      </text>
      <text x={-4} y={HEIGHT} text-anchor="end">
        0
      </text>
      <text y={HEIGHT + 15}>
        — {words.built} <tspan fill={UNBUILT_RIVER_COLOUR}>- - {words.unbuilt}</tspan>
      </text>
      <text x={WIDTH} y={HEIGHT + 15} text-anchor="end">
        {formatNumber(Math.round(hours), language, { style: "unit", unit: "hour" })}
      </text>
    </svg>
  );
}

/** Heights are stretched, so each axis says what it spans. */
export function SectionGraph({ section, words, language }: { section: CrossSection } & Wording): JSX.Element {
  const { ground, water, levees, towns, pointer, crest, lengthKm } = section;
  const [low, high] = SECTION_RANGE.map((multiple) => multiple * crest);
  const x = (index: number): number => (SECTION_WIDTH * index) / (ground.length - 1);
  const y = (height: number): number => HEIGHT * Math.max(0, (high - height) / (high - low));
  const profile = (heights: number[]): number[][] => heights.map((height, i) => [x(i), y(height)]);
  const isInside = (index: number): boolean => index in ground;
  return (
    <svg class="graph" viewBox={`-50 -18 ${SECTION_WIDTH + 56} ${HEIGHT + 36}`} role="img" aria-label={words.section}>
      <polygon class="water" points={pointsOf([...profile(water), ...profile(ground).toReversed()])} />
      <polygon class="ground" points={pointsOf([...profile(ground), [SECTION_WIDTH, HEIGHT], [0, HEIGHT]])} />
      {levees.filter(isInside).map((i) => (
        <path
          class="levee"
          d={`M${x(i) - 4} ${y(ground[i]) + 2}L${x(i) - 1} ${y(crest)}h2L${x(i) + 4} ${y(ground[i]) + 2}z`}
        />
      ))}
      {towns.filter(isInside).map((i) => (
        <path class="house" d={`M${x(i) - 4} ${y(ground[i])}v-7l4-4 4 4v7z`} />
      ))}
      <path class="pointer" d={`M${x(pointer)} ${y(ground[pointer]) + 2}l-4 8h8z`} />
      <text y={-6}>{words.section}</text>
      <text x={-4} y={HEIGHT / 2 + 4} text-anchor="end">
        ↕{formatNumber(high - low, language, { style: "unit", unit: "meter", maximumSignificantDigits: 2 })}
      </text>
      <text x={SECTION_WIDTH} y={HEIGHT + 15} text-anchor="end">
        ↔ {formatNumber(lengthKm, language, { style: "unit", unit: "kilometer", maximumSignificantDigits: 2 })}
      </text>
    </svg>
  );
}
