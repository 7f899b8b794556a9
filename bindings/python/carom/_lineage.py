"""What is known of where a world's things come from, by which a handle is found to be stale or foreign."""

import os
from dataclasses import dataclass, field
from functools import partial


@dataclass(slots=True)
class Lineage:
    # Shared by a world and its forks, copies and pickles. It is random, since a pickle may go to another process.
    family: bytes = field(default_factory=partial(os.urandom, 16))
    # It may have been restored, so an id may have named several things. Until then no handle needs a check.
    rewinds: bool = False
    # It has restored a snapshot or a save, and those do not say which world they are of.
    accepts_any: bool = False

    def note_restore(self) -> None:
        self.rewinds = self.accepts_any = True

    def follow(self, original: "Lineage") -> None:
        self.family, self.accepts_any = original.family, original.accepts_any
        self.rewinds |= original.rewinds
