"""Who keeps a function that the engine calls, and what it is lent. `native/callback.cpp` runs it."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ._locks import Lock
from ._objects import Held, Lent, Object

if TYPE_CHECKING:
    from ._api import World


class Callback:
    """The engine refers to it weakly. Only its object holds it, so a cycle through it can be collected."""

    # The compiled module reads these.
    __slots__ = ("__weakref__", "function", "held", "lent", "lock", "source")

    held: Held
    lock: Lock

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        # The object whose world the ids that it is given belong to.
        self.source: weakref.ref[Object] | None = None
        self.lent: list[Object] = []

    def retain(self) -> None:
        self.held.callbacks.add(self)

    def release(self) -> None:
        self.held.callbacks.discard(self)

    def lend(self, kind: type[Lent], pointer: int, read_only: bool) -> Lent:
        """It can be used until the call that ran the callback returns."""
        lent = kind._at(pointer)
        lent._lock, lent._read_only = self.lock, read_only
        source = self.source() if self.source else None
        if lent._has_world and source and (lineage := source._lineage_of_ids()):
            lent._lineage.follow(lineage)
        self.lent.append(lent)
        return lent

    def end_loans(self) -> None:
        while self.lent:
            self.lent.pop()._problem = "was lent to a callback, and the call that ran that is over"


def bind(callbacks: list[Callback], receiver: Object | None, lock: Lock, world: World | None) -> None:
    """To the call that they are given to. A new object that it makes takes them over."""
    held = receiver._held if receiver else Held()
    source = weakref.ref(world._owner or world) if world else None
    for callback in callbacks:
        callback.held, callback.lock, callback.source = held, lock, source
