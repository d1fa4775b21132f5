// Finds a field's values in a paste. Log records, JSON-RPC messages and the next error of a list
// have members of the same names, so a value counts only where the envelope puts it.

import { type Frame, isAt, isEnclosed, isSameKey, type Member } from "./members";
import type { Entry, Place } from "./store";

export interface Pasted {
  members: Member[];
  /** The member that tells which object is the failure: its code, or else its sentence or title. */
  anchor?: Member;
}

/** Goes up by so many keys. The items of a list have none. */
function above(frame: Frame | undefined, keys: number): Frame | undefined {
  for (; frame && keys > 0; frame = frame.parent) if (frame.key) keys--;
  return frame;
}

/** The keys that lead to a field from the root of its envelope. */
function pathsOf({ fields }: Place, keys: string[]): string[][] {
  return fields.flatMap((path) =>
    path.at(-1) === "*" || path.at(-1) === keys[0] ? [[...path.slice(0, -1), ...keys]] : [],
  );
}

/** Whether a member is at a path of the envelope that has the anchor at its own. */
function isInEnvelope(member: Member, path: string[], anchor: Member, own: string[]): boolean {
  // The two paths part in one object, which must be the very same.
  const shared = own.findIndex((key, i) => i === own.length - 1 || key !== path[i]);
  const rest = path.slice(shared);
  const fork = above(anchor.frame, own.length - 1 - shared);
  return isAt(member, rest) && above(member.frame, rest.length - 1) === fork;
}

/** The members that hold a field, which is named as on its page: "issues[].path". */
export function membersOf({ places }: Entry, { members, anchor }: Pasted, field: string): Member[] {
  const keys = field.replaceAll("[]", "").split(".");
  // A name may have dots of its own.
  const pathsAt = (place: Place) => [...pathsOf(place, keys), ...pathsOf(place, [field])];
  const named = members.filter(({ key }) => key === field || isSameKey(key, keys.at(-1)));
  if (anchor && isEnclosed(anchor)) {
    const likely = places.filter(({ path }) => isSameKey(anchor.key, path.at(-1)));
    return named.filter((member) =>
      likely.some((place) => pathsAt(place).some((path) => isInEnvelope(member, path, anchor, place.path))),
    );
  }
  // With no envelope to go by, a member is loose in a line, or under a key that holds fields.
  const tails = places.flatMap(pathsAt).flatMap((path) => (path.length > 1 ? [path.slice(-keys.length - 1)] : []));
  return named.filter((member) => !isEnclosed(member) || tails.some((tail) => isAt(member, tail)));
}
