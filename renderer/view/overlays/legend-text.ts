/** The legend's title, which comes before its date, and its name for the present course. */
const WORDS: Record<string, [title: string, present: string]> = {
  en: ["Courses of the river, ", "Present"],
  es: ["Cursos del río, ", "Actual"],
  fr: ["Cours de la rivière, ", "Actuel"],
  de: ["Läufe des Flusses, ", "Aktuell"],
  ja: ["川の流路　", "現在"],
  ar: ["مجاري النهر، ", "الحالي"],
};

/** The legend's words and date formats, in one language. */
export interface LegendText {
  title: (time: number) => string;
  second: (time: number) => string;
  minute: (time: number) => string;
  present: string;
  /** Only Latin letters have a bundled italic. */
  slant: "italic" | "normal";
}

/** Wraps text in Unicode direction isolates. Without them, a canvas puts the day of an Arabic date at the wrong end. */
const isolated = (text: string): string => `\u2068${text}\u2069`;

export function legendTextIn(code: string, timeZone = ""): LegendText {
  const { language, script } = new Intl.Locale(code).maximize();
  const locales = code === "en" ? "en-GB" : [code, "en-GB"];
  const format = (options: Intl.DateTimeFormatOptions, time: number): string =>
    new Date(time).toLocaleString(locales, { ...options, hourCycle: "h23", timeZone: timeZone || undefined });
  const now = new Intl.RelativeTimeFormat(locales, { numeric: "auto" }).format(0, "second");
  const [title, present] = WORDS[language] ?? ["", now];
  return {
    title: (time) => isolated(title + format({ dateStyle: "long" }, time)),
    second: (time) => format({ timeStyle: "medium" }, time),
    minute: (time) => isolated(format({ dateStyle: "long", timeStyle: "short" }, time)),
    present,
    slant: script === "Latn" ? "italic" : "normal",
  };
}
