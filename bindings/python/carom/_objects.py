"""The library's objects and the handles to what a world holds: who owns them, and when they may be used."""

from __future__ import annotations

import copy
import sys
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from . import _checks, _native
from ._errors import Error
from ._lineage import Lineage
from ._locks import Lock

if TYPE_CHECKING:
    from ._api import World
    from ._callbacks import Callback

_is_finalizing = sys.is_finalizing


@dataclass(slots=True)
class Held:
    """Python's part of an object, which it shares with those that it lends. The collector can see all of it."""

    # Those that the library has retained.
    callbacks: set[object] = field(default_factory=set)
    buffers: list[object] = field(default_factory=list)
    # What a pickle needs besides the save.
    pre_solve: Any = None
    constraints: list[Any] = field(default_factory=list)
    origin: Any = None


class Object:
    """Freed when nothing refers to it, or at once by `close` or at the end of a `with`."""

    # The compiled module reads these.
    __slots__ = (
        "__weakref__", "_held", "_lent", "_lineage", "_lock", "_needs", "_owner", "_owns", "_pointer", "_problem",
        "_read_only", "_seen_world",
    )  # fmt: skip

    _destroy: ClassVar[Callable[[int], None]]
    # Only a world has one, and a scene or a replay, which shares it with its world.
    _lineage: Lineage
    _has_world: ClassVar[bool] = False

    def __new__(cls, *_: Any, **__: Any) -> Self:
        self = super().__new__(cls)
        self._set_up()
        return self

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} is made by one of its `from_` functions")

    def _set_up(self) -> None:
        self._pointer = 0
        self._owns = self._read_only = False
        # Why it cannot be used, if it cannot.
        self._problem: str | None = "has not been initialised"
        self._lock = Lock()
        self._held = Held()
        self._owner: Object | None = None
        # It cannot be used without these.
        self._needs: tuple[Object, ...] = ()
        self._lent: weakref.WeakValueDictionary[int, Any] | None = None
        self._seen_world: World | None = None
        if self._has_world:
            self._lineage = Lineage()

    @classmethod
    def _at(cls, pointer: int) -> Self:
        self = Object.__new__(cls)
        self._pointer, self._problem = pointer, None
        return self

    def _adopt(
        self, pointer: int, kept: list[Object], changed: list[Object], callbacks: list[Callback], buffers: list[object]
    ) -> None:
        """Makes this the owner of a new object, and of all that the engine has kept for that."""
        if self._pointer:
            type(self)._destroy(pointer)
            raise TypeError(f"this {type(self).__name__} has been initialised already")
        self._pointer, self._owns, self._problem, self._needs = pointer, True, None, tuple(kept)
        # What it keeps or changed, it may reach into later.
        if changed:
            self._lock = changed[-1]._lock
        for callback in callbacks:
            self._held, callback.lock, callback.source = callback.held, self._lock, weakref.ref(self)
        self._held.buffers = buffers

    def _lend(self, kind: type[Lent], pointer: int, read_only: bool) -> Lent:
        """A part of this object, which keeps it alive."""
        if self._lent is None:
            self._lent = weakref.WeakValueDictionary()
        part: Lent | None = self._lent.get(pointer)
        if part is None or part._problem:
            part = self._lent[pointer] = kind._at(pointer)
            part._lock, part._held, part._read_only = self._lock, self._held, read_only
            part._owner, part._needs = self, (self,)
            if part._has_world:
                part._lineage = self._lineage
        return part

    def _world_of_ids(self) -> World | None:
        """The world to which the ids in its results and callbacks belong."""
        return self._seen_world

    def _lineage_of_ids(self) -> Lineage | None:
        """That of `_world_of_ids`, without a call of the library."""
        source = self if self._has_world else self._seen_world
        return source._lineage if source else None

    def _check(self, changes: bool = False) -> None:
        if self._problem:
            raise Error("", f"this {type(self).__name__} {self._problem}")
        if changes and self._read_only:
            raise Error("", f"this {type(self).__name__} is lent for reading only")
        for needed in self._needs:
            needed._check()

    def close(self) -> None:
        """Frees it, after the call that is using it, if there is one. Any later use raises `Error`."""
        with self._lock:
            self._problem = "has been closed"
            self._free()

    def _free(self) -> None:
        if self._owns:
            self._owns = False
            self._lock.discard(partial(_destroy, type(self)._destroy, self._pointer, self._held, self._needs))
            self._held, self._needs, self._seen_world = Held(), (), None

    def __del__(self, is_finalizing: Callable[[], bool] = _is_finalizing) -> None:
        # By then the functions that release its callbacks may be gone.
        if not is_finalizing():
            self._problem = "has been freed"
            self._free()

    def __enter__(self) -> Self:
        self._check()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<carom.{type(self).__name__} {f'that {self._problem}' if self._problem else f'at {self._pointer:#x}'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        can = "a World, a Scene and a PuppetStage can, but no subclass of them, so keep one in an attribute instead"
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied; {can}")

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __setstate__(self, callbacks: list[tuple[Callable[..., None], Object, Any]]) -> None:
        for install, target, callback in callbacks:
            install(target, callback)


Lent = TypeVar("Lent", bound=Object)


def _destroy(destroy: Callable[[int], None], pointer: int, *_kept_until_then: object) -> None:
    destroy(pointer)


_NO_TIMELINE = 2**32 - 1


class Handle(_native.Handle):
    """An id, with the world that it came from. Two are equal if their ids are, as in a world and its fork."""

    __slots__ = ()

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a World")

    @classmethod
    def _lacks_world(cls) -> Error:
        return Error("", f"this id came without a world: use world.{cls.__name__.lower()}(id)")

    @property
    def id(self) -> Self:
        """The id alone, without a world. It never goes stale, and names whatever has it in the world that is called."""
        return self._of(None, self._index, self._generation)

    def __repr__(self) -> str:
        return f"<carom.{type(self).__name__} {self._index}, generation {self._generation}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_handle, (type(self), self._world, self._index, self._generation, self._is_superseded())


H = TypeVar("H", bound=Handle)
H_co = TypeVar("H_co", bound=Handle, covariant=True)


def _restore_handle(kind: type[H], world: World | None, index: int, generation: int, stale: bool = False) -> H:
    handle = kind._of(world, index, generation)
    if stale:
        handle._timeline = _NO_TIMELINE
    return handle


def world_in(value: object) -> World | None:
    """That of the first handle in a struct."""
    if isinstance(value, Handle):
        return value._world
    inner = (world_in(getattr(value, each.name)) for each in fields(value)) if is_dataclass(value) else ()
    return next((world for world in inner if world is not None), None)


class Ids(Sequence[H_co], Generic[H_co]):
    """A fixed list of handles of one kind, for a call such as `World.poses`."""

    __slots__ = ("_handles",)

    def __init__(self, handles: Iterable[H_co]) -> None:
        self._handles = tuple(handles)
        first = self._handles[0] if self._handles else None
        kind = type(first) if isinstance(first, Handle) else Handle
        _checks.each(self._handles, "handles", lambda item, place: _checks.instance(item, place, kind))

    def __iter__(self) -> Iterator[H_co]:
        return iter(self._handles)

    def __len__(self) -> int:
        return len(self._handles)

    @overload
    def __getitem__(self, index: int) -> H_co: ...
    @overload
    def __getitem__(self, index: slice) -> Ids[H_co]: ...
    def __getitem__(self, index: int | slice) -> H_co | Ids[H_co]:
        return Ids(self._handles[index]) if isinstance(index, slice) else self._handles[index]

    def __repr__(self) -> str:
        return f"carom.Ids({list(self._handles)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Ids, (self._handles,)
