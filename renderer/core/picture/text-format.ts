/** Wraps text in Unicode direction isolates. Without them, a canvas puts the number in an Arabic phrase at the wrong end. */
export function isolated(text: string): string {
  return `\u2068${text}\u2069`;
}

/** The locales to format numbers and dates in. Plain "en" is British, like the story. */
export function localesFor(language: string): string[] {
  return language === "en" ? ["en-GB"] : [language, "en-GB"];
}

const numberFormats = new Map<string, Intl.NumberFormat>();

/** `toLocaleString` would build its formatter again in every frame, which is slow. */
export function formatNumber(value: number, language: string, options?: Intl.NumberFormatOptions): string {
  const key = JSON.stringify([language, options]);
  if (!numberFormats.has(key)) numberFormats.set(key, new Intl.NumberFormat(localesFor(language), options));
  return numberFormats.get(key)!.format(value);
}

/** To a tenth of a metre. Any water at all shows as some. */
export function formatDepth(metres: number, language: string): string {
  const options = { style: "unit", unit: "meter", minimumFractionDigits: 1, maximumFractionDigits: 1 } as const;
  return formatNumber(metres > 0 ? Math.max(metres, 0.1) : 0, language, options);
}

/** The same, but in centimetres below a metre. */
export function formatRise(metres: number, language: string): string {
  const centimetres = Math.max(1, Math.round(100 * metres));
  return centimetres < 100
    ? formatNumber(centimetres, language, { style: "unit", unit: "centimeter" })
    : formatDepth(centimetres / 100, language);
}

export function formatArea(km2: number, language: string): string {
  return `${formatNumber(km2, language, { maximumSignificantDigits: 2 })} km²`;
}
