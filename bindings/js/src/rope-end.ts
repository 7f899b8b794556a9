// A setter keeps the keys that it is not given. But those of a rope's end make sense only together.
import { asFields, type Codec, isObject } from "./codecs.js";
import type { Id } from "./objects.js";

const isSame = (given: unknown, now: Id | null): boolean =>
  isObject(given) ? given.index === now?.index && given.generation === now?.generation : given === now;

/** An end that is given a body or a point is tied there. */
export function ropeEnd(fields: Codec): Codec {
  return {
    ...fields,
    write(at, value, keep) {
      const { body, point, loose } = asFields(value);
      if (keep && (body !== undefined || point !== undefined)) {
        const now = fields.read(at) as { body: Id | null; loose: boolean };
        // A point means nothing on another body, and an end that was let go has left its body.
        const isAnew = body === undefined ? now.loose && loose !== true : !isSame(body, now.body);
        fields.write(at, { loose: false, ...(isAnew && { body: null, point: { x: 0, y: 0 } }) }, true);
      }
      fields.write(at, value, keep);
    },
  };
}
