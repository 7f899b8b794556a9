/** A call was refused, and changed nothing. The message is "argument: cause", or the cause alone. */
export class CaromError extends Error {
  override name = "CaromError";
  /** The argument or field at fault, such as `friction` or `colliders[2].shape`. May be empty. */
  readonly argument: string;
  /** The message without the argument. */
  readonly reason: string;

  constructor(argument: string, reason: string, options?: ErrorOptions) {
    super(argument ? `${argument}: ${reason}` : reason, options);
    this.argument = argument;
    this.reason = reason;
  }
}

export function kindOf(object: object): string {
  const Class = object.constructor as { name: string; kind?: string } | undefined;
  return Class?.kind ?? Class?.name ?? "Object";
}

export const withArticle = (kind: string): string => `${/^[aeio]/i.test(kind) ? "an" : "a"} ${kind}`;

function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  return withArticle(kindOf(value).replace(/^Object$/, "object"));
}

export function refuse(wanted: string, value: unknown, place = ""): never {
  throw new CaromError(place, `must be ${wanted}, not ${shown(value)}`);
}

export function refuseNew(object: object, source: string): never {
  throw new CaromError("", `${withArticle(kindOf(object))} is not made with new: it comes from ${source}`);
}

/** The same mistake, as seen from what holds its place. */
export function within(place: string | number, error: unknown): unknown {
  if (place === "" || !(error instanceof CaromError)) return error;
  const outer = typeof place === "number" ? `[${place}]` : place;
  return new CaromError(outer + (/^\w/.test(error.argument) ? "." : "") + error.argument, error.reason);
}

function editsBetween(a: string, b: string): number {
  let row = Array.from({ length: b.length + 1 }, (_, i) => i);
  for (let i = 0; i < a.length; i++) {
    const next = [i + 1];
    for (let k = 0; k < b.length; k++) {
      next.push(Math.min((row[k] ?? 0) + Number(a[i] !== b[k]), (row[k + 1] ?? 0) + 1, (next[k] ?? 0) + 1));
    }
    row = next;
  }
  return row[b.length] ?? 0;
}

export function refuseKey(key: string, known: string[]): never {
  const edits = known.map((word) => editsBetween(key.toLowerCase(), word.toLowerCase()));
  const fewest = Math.min(...edits);
  const hint = fewest <= Math.max(1, key.length / 3) ? `; did you mean ${shown(known[edits.indexOf(fewest)])}?` : "";
  const isBareShape = key === "type" && known.includes("shape");
  throw new CaromError("", `unknown key ${shown(key)}${isBareShape ? "; a shape goes in { shape }" : hint}`);
}
