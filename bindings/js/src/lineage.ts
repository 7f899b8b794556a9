// What is known of where a world's things come from, by which a handle is found to be stale or foreign.

/** @internal */
export interface Lineage {
  /** Shared by a world and its forks. */
  readonly family: object;
  /** It may have been restored, so an id may have named several things. Until then no handle needs a check. */
  rewinds: boolean;
  /** It has restored a snapshot or a save, and those do not say which world they are of. */
  acceptsAny: boolean;
}

/** @internal */
export const newLineage = (): Lineage => ({ family: {}, rewinds: false, acceptsAny: false });
