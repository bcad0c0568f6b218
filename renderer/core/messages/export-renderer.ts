import type { Settings } from "#config/settings.ts";
import type { HistoryRecord, HistoryState } from "../history/records.ts";
import type { Look } from "../picture/look.ts";
import type { MapKey } from "../picture/map-key.ts";
import type { Levels } from "../sound/score/composer.ts";
import type { Pose } from "../geometry/camera.ts";

/** The look, text and size in pixels of an exported picture. */
export interface PictureOptions {
  look: Look;
  mapKey: MapKey;
  /** With none, it is of the whole river from above. */
  pose?: Pose;
  /** Whether a film, or a print on a sheet, is dated, and in which zone. Empty is the machine's own. */
  showsDate: boolean;
  timeZone: string;
  width: number;
  height: number;
}

/** The paper around a print. Lengths are in pixels. */
export interface Sheet {
  margin: number;
  /** Of the band under the picture. With no title, it is 0. */
  titleHeight: number;
  title: string;
}

export interface PrintOptions extends PictureOptions {
  sheet?: Sheet;
  type: "image/png" | "image/jpeg";
}

export type FilmFormat = "webm" | "mp4";

export interface FilmEncoding extends Pick<PictureOptions, "width" | "height"> {
  format: FilmFormat;
  frameRate: number;
  /** With none, the film has no sound track. */
  sound?: Levels;
}

export type FilmOptions = PictureOptions & FilmEncoding;

/** In seconds from a programme's start. `clockTime` is when it starts, which chooses among programmes with hours. */
export interface ProgrammePart {
  from: number;
  seconds: number;
  clockTime: number;
}

/** What the main process can call on the hidden page that draws prints and films. */
export interface ExportRenderer {
  renderPrint(history: HistoryState, tick: number, options: PrintOptions): Promise<Uint8Array>;
  /** Which tracks this runtime has encoders for. */
  canEncode(encoding: FilmEncoding): Promise<{ video: boolean; sound: boolean }>;
  startFilm(options: FilmOptions): Promise<void>;
  startClip(history: HistoryState): void;
  addFrame(newRecords: HistoryRecord[], tick: number): Promise<void>;
  finishFilm(): Promise<Uint8Array>;
  filmProgramme(settings: Settings, part: ProgrammePart, encoding: FilmEncoding): Promise<Uint8Array>;
}
