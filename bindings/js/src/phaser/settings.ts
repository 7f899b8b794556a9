// The game's objects of settings, which the plug-in adds to.
import { CaromError } from "carom";

/** A copy that has the getters of its class too, which `...` would leave out. */
export function copyOf<T extends object>(given: T): T {
  const copy = { ...given };
  for (let at: unknown = Object.getPrototypeOf(given); at && at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      if ("get" in member || member.enumerable) copy[key as keyof T] = given[key as keyof T];
    }
  }
  return copy;
}

export function checkKeys(given: object, known: string[]): void {
  const unknown = Object.keys(given).find((key) => !known.includes(key));
  if (unknown) throw new CaromError("", `unknown key "${unknown}"; the keys are ${known.join(" and ")}`);
}
