import { millisecondsInMinute } from "date-fns/constants";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { LOOK_NAMES } from "#config/look-colours.ts";
import type { ExportStatus } from "#core/messages/console-api.ts";
import { ExportList } from "./export-list.tsx";
import { Field, onInput, onSubmit, Select, SelectField, Switch } from "./field.tsx";
import { capitalised, formatMoment } from "./format.ts";
import { runAction } from "./message.tsx";
import { callJson, getJson } from "./requests.ts";
import { usePolled } from "./use-polled.ts";

/** `fields` are the options that it takes. One with `minutes` is of the period that ends at the moment. */
const KINDS = {
  print: {
    title: "Print",
    fields: ["preset", "camera", "paper", "portrait", "dpi", "margin", "title"],
    formats: { pdf: "PDF", png: "PNG" },
  },
  picture: { title: "Picture", fields: ["preset", "camera", "width"], formats: { png: "PNG" } },
  drawing: { title: "Drawing", fields: ["preset"], formats: { svg: "SVG, for an editor or a plotter" } },
  film: {
    title: "Film",
    fields: ["preset", "camera", "minutes", "shape", "seconds", "no-date"],
    formats: { mp4: "MP4, for phones and social sites", webm: "WebM" },
  },
  data: { title: "Data", fields: ["minutes"], formats: { jsonl: "JSON lines", geojson: "GeoJSON, for a real river" } },
  ground: { title: "Ground", fields: [], formats: { asc: "Heights, as an Esri ASCII grid" } },
} satisfies Record<string, { title: string; fields: OptionName[]; formats: Record<string, string> }>;

interface ExportOption {
  label: string;
  initial: string | boolean;
  choices?: Record<string, string>;
  /** If it is given, a value that is not among the choices can be typed. */
  example?: string;
  range?: [min: number, max: number];
}

/** All but `minutes` are options of the `export` command. */
const OPTIONS = {
  preset: {
    label: "Look",
    initial: "",
    choices: {
      "": "As it was on the wall",
      ...Object.fromEntries(LOOK_NAMES.map((name) => [name, capitalised(name)])),
    },
  },
  camera: {
    label: "Camera",
    initial: "whole",
    choices: {
      whole: "The whole river, from above",
      "0.5,0.5,40,0,0": "Its middle, from above",
      "0.4,0.5,45,76,80": "Down the valley, to the horizon",
      "0.6,0.5,45,76,280": "Up the valley, to the horizon",
    },
    example: "0.5,0.5,30,70,90 (x, y, widths, tilt, heading)",
  },
  paper: {
    label: "Paper",
    initial: "A3",
    choices: {
      ...Object.fromEntries(["A0", "A1", "A2", "A3", "A4", "A5"].map((name) => [name, name])),
      letter: "Letter",
      legal: "Legal",
      tabloid: "Tabloid",
    },
    example: "600x400mm",
  },
  portrait: { label: "Upright", initial: false },
  dpi: { label: "Dots per inch", initial: "300", range: [30, 1200] },
  margin: { label: "Margin in mm", initial: "15", range: [0, 200] },
  title: { label: "Title", initial: "" },
  width: { label: "Width in pixels", initial: "3840", range: [64, 16_000] },
  minutes: {
    label: "Covers",
    initial: "60",
    choices: { 10: "The 10 minutes before", 60: "The hour before", 179: "The 3 hours before" },
  },
  shape: {
    label: "Shape",
    initial: "16:9",
    choices: { "16:9": "Wide (16:9)", "9:16": "Phone (9:16)", "1:1": "Square (1:1)", "4:5": "Post (4:5)" },
    example: "3:2",
  },
  seconds: { label: "Length in seconds", initial: "20", range: [1, 600] },
  "no-date": { label: "Leave out the date", initial: false },
} satisfies Record<string, ExportOption>;
type OptionName = keyof typeof OPTIONS;

interface OptionProps {
  name: OptionName;
  value: string | boolean;
  change: (value: string | boolean) => void;
}

function OptionField({ name, value, change }: OptionProps): JSX.Element {
  const { label, choices, example, range }: ExportOption = OPTIONS[name];
  const id = `export-${name}`;
  // Kept apart from the value, so that typing "A4" or "1:1.5" does not close the field.
  const [isTyped, setTyped] = useState(choices !== undefined && !(String(value) in choices));
  const choose = (choice: string): void => {
    setTyped(example !== undefined && choice === "");
    change(choice);
  };
  function inputs(): JSX.Element {
    if (typeof value === "boolean") return <Switch id={id} checked={value} change={change} />;
    if (range)
      return (
        <input id={id} type="number" min={range[0]} max={range[1]} required value={value} onInput={onInput(change)} />
      );
    if (!choices) return <input id={id} type="text" maxLength={120} value={value} onInput={onInput(change)} />;
    return (
      <>
        <Select
          id={id}
          value={isTyped ? "" : value}
          change={choose}
          choices={example ? { ...choices, "": "Other…" } : choices}
        />
        {isTyped && (
          <input
            type="text"
            required
            aria-label={`${label}, such as ${example}`}
            placeholder={`Such as ${example}`}
            value={value}
            onInput={onInput(change)}
          />
        )}
      </>
    );
  }
  return (
    <Field id={id} label={label}>
      {inputs()}
    </Field>
  );
}

/** Makes a file of the moment at `time`, which is undefined while its sketch is being drawn. */
export function ExportForm({ time, timeZone }: { time?: number; timeZone: string }): JSX.Element {
  const exports = usePolled(() => getJson<ExportStatus[]>("exports"), 1000);
  const [kindName, setKind] = useState<keyof typeof KINDS>("print");
  const [edits, setEdits] = useState<Partial<Record<OptionName, string | boolean>>>({});
  const [chosenFormat, setFormat] = useState("");
  const { title, fields, formats } = KINDS[kindName];
  const format = chosenFormat in formats ? chosenFormat : Object.keys(formats)[0];
  const valueOf = (name: OptionName): string | boolean => edits[name] ?? OPTIONS[name].initial;

  const start = async (): Promise<void> => {
    if (time === undefined) throw new Error("The moment is still being drawn. Try again when its sketch appears.");
    const { minutes, ...options } = Object.fromEntries(fields.map((name) => [name, valueOf(name)]));
    const [since, until] = [time - Number(minutes ?? 0) * millisecondsInMinute, time].map((end) =>
      new Date(end).toISOString(),
    );
    exports.set(
      await callJson("POST", "exports", { format, ...options, ...(minutes ? { since, until } : { at: until }) }),
    );
  };
  return (
    <section>
      <h2>Take it away</h2>
      <div class="buttons fill tabs" role="group" aria-label="What to make">
        {Object.entries(KINDS).map(([name, kind]) => (
          <button
            key={name}
            class="chip"
            aria-pressed={name === kindName}
            onClick={() => setKind(name as typeof kindName)}
          >
            {kind.title}
          </button>
        ))}
      </div>
      <form
        onSubmit={onSubmit(() =>
          runAction(start(), "It is being made. You can leave this page, and come back for it."),
        )}
      >
        {fields.map((name) => (
          <OptionField
            key={name}
            name={name}
            value={valueOf(name)}
            change={(value) => setEdits((last) => ({ ...last, [name]: value }))}
          />
        ))}
        <SelectField id="export-format" label="File type" choices={formats} value={format} change={setFormat} />
        <button class="primary">Make the {title.toLowerCase()}</button>
        <small>{time && `Of ${formatMoment(time, timeZone)}.`}</small>
      </form>
      <ExportList exports={exports} />
    </section>
  );
}
