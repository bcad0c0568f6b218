import type { JSX } from "preact";
import { FirstRunView } from "./first-run-view.tsx";
import { HistoryView } from "./history-view.tsx";
import { RiverView } from "./river-view.tsx";
import { BehaviourView, HoursView, LookView, WordsView } from "./settings-views.tsx";
import { SoundView } from "./sound-view.tsx";
import { TechnicianView } from "./technician-view.tsx";
import { TodayView } from "./today-view.tsx";

interface Link {
  title: string;
  /** An SVG path, on a grid of 24. */
  icon: string;
  /** A link with this is under More on a phone. */
  about?: string;
  /** `part` is what follows a slash in the address. */
  View?: (props: { part: string }) => JSX.Element;
}

/** The console's views and other links, by address. */
export const LINKS: Record<string, Link> = {
  "#now": { title: "Today", View: TodayView, icon: "M2 15c4 0 3-9 7-9s1 12 6 12 3-8 7-8" },
  "#hours": { title: "Hours", View: HoursView, icon: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2" },
  "#look": { title: "Look", View: LookView, icon: "M3 5h18v14H3zM3 16l5-5 5 5 3-3 5 5" },
  "#history": { title: "History", View: HistoryView, icon: "M5 20v-7m5 7V5m5 15V10m5 10v-4" },
  "#words": {
    title: "Words",
    about: "Languages, captions and labels",
    View: WordsView,
    icon: "M4 5h16v11H10l-4 4v-4H4zM8 9h8m-8 3h5",
  },
  "#sound": {
    title: "Sound",
    about: "Volume, quiet hours and speakers",
    View: SoundView,
    icon: "M4 9h4l5-4v14l-5-4H4zM17 9a4 4 0 0 1 0 6",
  },
  "#behaviour": {
    title: "Behaviour",
    about: "Pace, floods, and what visitors can do",
    View: BehaviourView,
    icon: "M4 7h16M4 17h16M9 4v6m6 4v6",
  },
  "#river": {
    title: "Our river",
    about: "Put a real river on the wall",
    View: RiverView,
    icon: "M12 21s7-7 7-11a7 7 0 0 0-14 0c0 4 7 11 7 11zM12 8a2 2 0 1 0 .01 0",
  },
  "#technician": {
    title: "Technician",
    about: "Displays, trackers, passwords and the log",
    View: TechnicianView,
    icon: "M3 4h18v12H3zM8 20h8m-4-4v4",
  },
  "#set-up": { title: "Set-up", about: "A guide for the first run", View: FirstRunView, icon: "M4 13l5 5L20 6" },
  "/presenter": { title: "Presenter", about: "A page for giving a lesson", icon: "M7 4v16l13-8z" },
  "#more": { title: "More", View: MoreView, icon: "M4 7h16M4 12h16M4 17h16" },
};

function Icon({ path }: { path: string }): JSX.Element {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}

function MoreView(): JSX.Element {
  return (
    <section class="menu wide">
      {Object.entries(LINKS)
        .filter(([, { about }]) => about)
        .map(([address, { title, about, icon }]) => (
          <a key={address} href={address}>
            <Icon path={icon} />
            <span>
              {title} <small>{about}</small>
            </span>
          </a>
        ))}
    </section>
  );
}

export function Navigation({ current }: { current: string }): JSX.Element {
  return (
    <nav class={LINKS[current].about && "within-more"}>
      {Object.entries(LINKS).map(([address, { title, about, icon }]) => (
        <a key={address} href={address} class={about && "under-more"} aria-current={address === current && "page"}>
          <Icon path={icon} />
          {title}
        </a>
      ))}
    </nav>
  );
}
