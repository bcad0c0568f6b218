import { Counter, Gauge, Registry } from "prom-client";
import type { Status } from "#core/messages/console-api.ts";

export const METRICS_TYPE = Registry.PROMETHEUS_CONTENT_TYPE;

/** The status in Prometheus's text format. */
export function formatMetrics(status: Status): Promise<string> {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `the_bend_${name}`,
    help,
    registers: [registry],
  });
  const gauge = (name: string, help: string, value: number | boolean): void =>
    new Gauge(named(name, help)).set(Number(value));
  const counter = (name: string, help: string, value: number): void => new Counter(named(name, help)).inc(value);

  gauge("healthy", "0 when frames have stopped during opening hours.", status.healthy);
  gauge("degraded", "1 when the show is running but has a problem.", status.state === "degraded");
  gauge("open", "1 during opening hours.", status.open);
  gauge("problems", "How many problems the status lists.", status.problems.length);
  gauge("frame_rate_hertz", "Frames a second on the slowest display.", status.fps);
  gauge("displays", "How many displays have a window.", status.displays.length);
  gauge("sinuosity_ratio", "The river's length in view over the straight distance.", status.sinuosity);
  gauge("memory_bytes", "Resident memory, summed over all processes.", status.memory_mb * 2 ** 20);
  gauge("uptime_seconds", "Time since the main process started.", status.uptime_seconds);
  if (status.disk_free_mb !== null)
    gauge("disk_free_bytes", "Free space where the archive is.", status.disk_free_mb * 2 ** 20);
  if (status.last_touch)
    gauge("last_touch_timestamp_seconds", "When the river was last touched.", Date.parse(status.last_touch) / 1000);
  counter("ticks_total", "Steps of the river, sixty to the second.", status.tick);
  counter("cutoffs_total", "Cutoffs in view.", status.cutoffs);
  counter("messages_received_total", "OSC and TUIO messages that were used.", status.received.total);
  counter("messages_dropped_total", "OSC and TUIO messages that were dropped.", status.dropped.total);
  const perturbations = new Counter({
    ...named("perturbations_total", "Touches and idle nudges."),
    labelNames: ["source"],
  });
  for (const [source, count] of Object.entries(status.perturbations)) perturbations.inc({ source }, count);
  return registry.metrics();
}
