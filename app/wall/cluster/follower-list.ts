import type { Services } from "#app/system/services.ts";
import { UserError } from "#config/user-error.ts";
import { TokenBucket } from "#core/basics/token-bucket.ts";
import type { Command, SubmitCommand } from "#core/commands/commands.ts";
import { type Actor, isStaff } from "#core/events/actor.ts";
import type { Rectangle } from "#core/geometry/geometry.ts";
import type { ClusterStatus } from "#core/messages/console-api.ts";
import { version } from "../../../package.json";
import { type Hello, OFFLINE_AFTER_MS } from "./protocol-and-timeouts.ts";

export const MAX_FOLLOWERS = 64;
/** More than the router lets through from all the fingers of a wall. */
const COMMAND_RATE = { perSecond: 1000, burst: 1000 };
const MAX_HELD_FINGERS = 100;
/** A follower tries its broker again every four seconds. */
const SECONDS_TO_JOIN = 10;

interface KnownFollower {
  hello: Hello;
  joinedAt: number;
  lastSeenAt: number;
  commandLimit: TokenBucket;
  /** For each finger that is down, and for the rocks, the command that lifts them. */
  lifts: Map<string, [Command, Actor]>;
}

function describeProblem(
  { name, version: theirs, problems }: Hello,
  isOffline: boolean,
  isOpen: boolean,
): string | false {
  const follower = `The follower "${name}"`;
  // It may be switched off for the night.
  if (isOffline) return isOpen && `${follower} is not answering. Check its power and its network.`;
  if (theirs !== version)
    return `${follower} runs version ${theirs}, but the leader runs ${version}. Install the same on both.`;
  return problems.length > 0 && `${follower} reports: ${problems.join(" ")}`;
}

/** Whether some of the wall is far from every part. A narrow gap is a bezel. */
function hasGap(parts: Rectangle[]): boolean {
  const [width, height] = [0, 1].map((axis) => Math.min(...parts.map((part) => part[axis + 2] - part[axis])));
  const isCovered = (x: number, y: number): boolean =>
    parts.some(
      ([left, top, right, bottom]) =>
        x > left - width / 4 && x < right + width / 4 && y > top - height / 4 && y < bottom + height / 4,
    );
  for (let x = width / 2; x < 1; x += width / 2)
    for (let y = height / 2; y < 1; y += height / 2) if (!isCovered(x, y)) return true;
  return false;
}

/** The followers that have joined the leader since it started. It lists their problems, and passes on their commands. */
export class FollowerList {
  readonly #followers = new Map<string, KnownFollower>();
  #listedNames: string[] = [];
  #updatesWhileOpen = 0;

  constructor(
    private readonly services: Services,
    private readonly submit: SubmitCommand,
  ) {}

  get status(): ClusterStatus["followers"] {
    return [...this.#followers.values()].map((follower) => ({
      name: follower.hello.name,
      online: !this.#isOffline(follower),
    }));
  }

  /** Returns false if there is no room for it. */
  onHello(hello: Hello): boolean {
    const known = this.#followers.get(hello.id);
    if (!known && this.#followers.size >= MAX_FOLLOWERS) return false;
    const now = this.services.clock.elapsed();
    const follower = known ?? { joinedAt: now, commandLimit: new TokenBucket(COMMAND_RATE), lifts: new Map() };
    this.#followers.set(hello.id, { ...follower, hello, lastSeenAt: now });
    return true;
  }

  /** Throws a UserError if the command is refused. */
  onCommand(id: string, command: Command, sender: Actor): void {
    const follower = this.#followers.get(id);
    if (follower?.hello.version !== version) throw new UserError("it is not a follower of this version");
    if (!follower.commandLimit.take(this.services.clock.elapsed()))
      throw new UserError(`over ${COMMAND_RATE.perSecond} commands a second`);
    // Two computers can have displays, and so fingers, of the same name. Staff must still be known as staff.
    const actor = isStaff(sender) ? sender : { source: sender.source, id: `${id} ${sender.id}` };
    if (command.type === "lift") follower.lifts.delete(actor.id);
    if ("held" in command && command.held && follower.lifts.size < MAX_HELD_FINGERS)
      follower.lifts.set(actor.id, [{ type: "lift", x: command.x, y: command.y }, actor]);
    if (command.type === "rocks") follower.lifts.set(actor.id, [{ type: "rocks", rocks: [] }, actor]);
    this.submit(command, actor);
  }

  /** Call every second. */
  update(isOpen: boolean, leaderPart: Rectangle): void {
    const { problems } = this.services;
    const all = [...this.#followers.values()];
    const messages = new Map<string, string | false>();
    for (const follower of all) {
      const { id, name } = follower.hello;
      const isOffline = this.#isOffline(follower);
      if (isOffline) {
        for (const [lift, actor] of follower.lifts.values()) this.submit(lift, actor);
        follower.lifts.clear();
      }
      // A follower that restarts comes back with a new id.
      if (isOffline && all.some(({ hello, joinedAt }) => hello.name === name && joinedAt > follower.lastSeenAt))
        this.#followers.delete(id);
      else messages.set(name, messages.get(name) || describeProblem(follower.hello, isOffline, isOpen));
    }
    // A follower's name can change, and its problem under the old one must end.
    for (const name of new Set([...this.#listedNames, ...messages.keys()]))
      problems.set(`follower ${name}`, messages.get(name));
    this.#listedNames = [...messages.keys()];
    this.#updatesWhileOpen = isOpen ? this.#updatesWhileOpen + 1 : 0;
    problems.set(
      "missing follower",
      this.#updatesWhileOpen > SECONDS_TO_JOIN &&
        hasGap([leaderPart, ...all.map(({ hello }) => hello.part)]) &&
        "No follower has joined for part of the wall. Check each one's power, network and cluster.part.",
    );
  }

  #isOffline({ lastSeenAt }: KnownFollower): boolean {
    return this.services.clock.elapsed() - lastSeenAt > OFFLINE_AFTER_MS;
  }
}
