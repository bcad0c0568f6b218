// The archive stores every time as the clock gave it. Dates from a wrong clock are corrected as they are read, so no
// record is ever rewritten, and a correction that turns out to be wrong is undone by later evidence.
import { ticks, TICKS_PER_SECOND } from "#core/basics/ticks.ts";

/** A stretch of the show during which the clock kept pace with the ticks. A pause, a closing or a clock jump ends it. */
export interface ClockSpan {
  firstTick: number;
  lastTick: number;
  firstTime: number;
  lastTime: number;
}

export interface CorrectedSpan extends ClockSpan {
  /** Add this to the span's stored times. */
  correction: number;
  /** True if the clock went back at the start of this span, and no jump forward explains it. */
  unexplained: boolean;
}

/** A clock that gains or loses less than this at once has not jumped. */
const CLOCK_TOLERANCE_MS = 60_000;

const TICKS_TO_BELIEVE_A_CLOCK = ticks(8 * 3600);

export const spanStart = (span: CorrectedSpan): number => span.firstTime + span.correction;
export const spanEnd = (span: CorrectedSpan): number => span.lastTime + span.correction;

export function continuesSpan(span: ClockSpan, tick: number, time: number): boolean {
  const expected = span.lastTime + (1000 * (tick - span.lastTick)) / TICKS_PER_SECOND;
  return Math.abs(time - expected) <= CLOCK_TOLERANCE_MS;
}

/**
 * Pairs each jump back with a jump forward of about the same size. If that came earlier, the clock was ahead in
 * between. If it came later, the clock was behind. Either way, the spans in between are moved by the size of the jump.
 */
export function correctSpans(stored: readonly ClockSpan[]): CorrectedSpan[] {
  const spans = stored.map((span) => ({ ...span, correction: 0, unexplained: false }));
  const gapBefore = (index: number): number => spanStart(spans[index]) - spanEnd(spans[index - 1]);
  const move = (from: number, to: number, by: number): void => {
    for (const span of spans.slice(from, to)) span.correction += by;
  };

  for (let index = 1; index < spans.length; index++) {
    const jump = -gapBefore(index);
    if (jump <= CLOCK_TOLERANCE_MS) continue;
    const isLargeEnough = (other: number): boolean => other > 0 && gapBefore(other) >= jump - CLOCK_TOLERANCE_MS;
    const earlier = spans.findLastIndex((_, other) => other < index && isLargeEnough(other));
    const later = spans.findIndex((_, other) => other > index && isLargeEnough(other));
    // A gap may include a night's closing as well as the jump, so it need not match exactly.
    const mismatch = (other: number): number => (other < 0 ? Infinity : Math.abs(gapBefore(other) - jump));
    const isPaired = Math.min(mismatch(earlier), mismatch(later)) <= CLOCK_TOLERANCE_MS + jump / 2;
    const isBeforeWholeArchive = spanStart(spans[index]) < spanStart(spans[0]);

    if (isPaired && mismatch(earlier) <= mismatch(later)) move(earlier, index, -jump);
    else if (isPaired || (isBeforeWholeArchive && later >= 0)) move(index, later, jump);
    else {
      spans[index].unexplained = true;
      // The clock may have been ahead from the very first start. But a short spell must not redate a long history.
      const { firstTick } = spans[index];
      const isBelieved = spans.at(-1)!.lastTick - firstTick >= Math.min(firstTick, TICKS_TO_BELIEVE_A_CLOCK);
      if (isBeforeWholeArchive && isBelieved) move(0, index, -jump);
    }
  }
  return spans;
}
