import { millisecondsInHour } from "date-fns/constants";
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import type { HourlyUse } from "#core/messages/console-api.ts";

const AXIS = { stroke: "#a9b7c8", grid: { stroke: "#222c3b" }, ticks: { stroke: "#222c3b" } };

/** One figure by the hour. Hours in which the show did not run are left empty. */
export function HourlyPlot({
  title,
  hours,
  figure,
  colour,
  timeZone,
}: {
  title: string;
  hours: HourlyUse[];
  figure: (hour: HourlyUse) => number;
  colour: string;
  timeZone: string;
}): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = box.current!;
    const known = new Map(hours.map((hour) => [hour.time, figure(hour)]));
    const times = [
      ...new Set(hours.flatMap(({ time }) => [time - millisecondsInHour, time, time + millisecondsInHour])),
    ].toSorted((a, b) => a - b);
    const series = {
      label: title,
      stroke: colour,
      fill: colour,
      width: 0,
      points: { show: false },
      paths: uPlot.paths.bars!({ size: [0.8, 40, 1] }),
    };
    const plot = new uPlot(
      {
        width: element.clientWidth,
        height: 150,
        ms: 1,
        tzDate: (time) => uPlot.tzDate(new Date(time), timeZone),
        legend: { show: false },
        axes: [AXIS, { ...AXIS, size: 44 }],
        scales: { y: { range: (_plot, _min, max) => [0, Math.max(4, max)] } },
        series: [{}, series],
      },
      [times, times.map((time) => known.get(time) ?? null)],
      element,
    );
    const watcher = new ResizeObserver(() => plot.setSize({ width: element.clientWidth, height: 150 }));
    watcher.observe(element);
    return (): void => {
      watcher.disconnect();
      plot.destroy();
    };
  }, [hours]);
  return (
    <>
      <h3>{title}</h3>
      <div ref={box} class="plot" role="img" aria-label={`${title}, as a plot. The same figures are in the CSV.`} />
    </>
  );
}
