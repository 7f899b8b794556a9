"""The library's objects and the handles to what a world holds: who owns them, and when they may be used."""

from __future__ import annotations

import copy
import ctypes
import sys
import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from . import _checks, _interrupts
from ._library import OK, Error, Function, bind, exception_for, is_brief
from ._lineage import Lineage
from ._locks import Lock, holding, running

if TYPE_CHECKING:
    from ._api import World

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
        self._problem = "has not been initialised"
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
    def _at(cls, pointer: int | None) -> Self:
        assert pointer is not None
        self = Object.__new__(cls)
        self._pointer, self._problem = pointer, ""
        return self

    def _lend(self, kind: type[Lent], pointer: int | None, read_only: bool) -> Lent:
        """A part of this object, which keeps it alive."""
        assert pointer is not None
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

    def _ask(self, function: Function, *arguments: Any) -> bool:
        """Reads what cannot fail, if it can be reached: not once closed, nor from another world's step in a batch."""
        lock, inside = self._lock, running.callbacks
        if inside and lock.in_batch and lock not in inside:
            return False
        with holding([lock]) if inside else lock.mutex:
            if self._problem or (self._owner is not None and self._owner._problem):
                return False
            try:
                lock.calls += 1
                return function(self._pointer, *arguments) == OK
            finally:
                lock.calls -= 1

    def _check(self, changes: bool = False) -> None:
        if self._problem:
            raise Error("", f"this {type(self).__name__} {self._problem}")
        if changes and self._read_only:
            raise Error("", f"this {type(self).__name__} is lent for reading only")
        for needed in self._needs:
            needed._check()

    def _run(self, changes: bool, function: Function, *arguments: Any) -> None:
        """`run` for a call that uses no other object. It is the path of most calls, so it is written out."""
        lock = self._lock
        if running.callbacks or (changes and self._held.callbacks and not is_brief(function)):
            return run([(self, changes)], [lock], function, arguments)
        with lock.mutex:
            if self._problem or self._needs or self._read_only:
                self._check(changes)
            try:
                lock.calls += 1
                status = function(*arguments)
            finally:
                lock.calls -= 1
            if status != OK or lock.failure is not None or lock.unused:
                _conclude(status, [lock])

    def close(self) -> None:
        """Frees it, after the call that is using it, if there is one. Any later use raises `Error`."""
        with holding([self._lock]):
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
        raise TypeError(f"a {type(self).__name__} cannot be pickled or copied; a World, a Scene and a PuppetStage can")

    def __copy__(self) -> Self:
        return copy.deepcopy(self)

    def __setstate__(self, callbacks: list[tuple[Callable[..., None], Object, Any]]) -> None:
        for install, target, callback in callbacks:
            install(target, callback)


Lent = TypeVar("Lent", bound=Object)


def _destroy(destroy: Callable[[int], None], pointer: int, *_kept_until_then: object) -> None:
    destroy(pointer)


def run(
    objects: list[tuple[Object, bool]],
    locks: list[Lock],
    function: Function,
    arguments: tuple[Any, ...],
    batch: bool = False,
    has_callbacks: bool = False,
) -> None:
    """Calls the library with `objects` locked and known to be alive. Each comes with whether the call changes it."""
    with holding(locks):
        for each, changes in objects:
            each._check(changes)
            has_callbacks = has_callbacks or bool(each._held.callbacks)
        before = [(lock, lock.calls, lock.in_batch) for lock in locks]
        try:
            for lock in locks:
                lock.calls += 1
                lock.in_batch |= batch
            status = _interrupts.watching(function, arguments) if has_callbacks else function(*arguments)
        except BaseException:
            for lock in locks:
                lock.failure = None
            raise
        finally:
            for lock, calls, in_batch in before:
                lock.calls, lock.in_batch = calls, in_batch
        try:
            _conclude(status, locks)
        finally:
            _interrupts.raise_postponed()


def _conclude(status: int, locks: list[Lock]) -> None:
    failures = [lock.failure for lock in locks if lock.failure is not None][:1]
    if status != OK and not failures:
        failures.append(exception_for(status))
    for lock in locks:
        lock.failure = None
        lock.tidy()
    if failures:
        # No variable holds it, or its traceback would make a cycle that keeps the world alive.
        raise failures.pop()


class Id(ctypes.Structure):
    _fields_ = (("index", ctypes.c_uint32), ("generation", ctypes.c_uint32))


_NO_ID = Id()
_NO_TIMELINE = 2**32 - 1


class Handle:
    """An id, with the world that it came from. Two are equal if their ids are, as in a world and its fork."""

    __slots__ = ("_id", "_key", "_timeline", "_world")

    _ask_timeline: ClassVar[Function]
    _ask_exists: ClassVar[Function]

    _id: Id
    _key: int
    # Tells its thing from any other that has had the same id, before or after a restore.
    _timeline: int
    _world: World | None

    def __init__(self) -> None:
        raise TypeError(f"a {type(self).__name__} comes from a World")

    @classmethod
    def _of(cls, world: World | None, id: Id) -> Self:
        self = object.__new__(cls)
        index, generation = id.index, id.generation
        self._world, self._id, self._key = world, Id(index, generation), generation << 32 | index
        self._timeline = 0
        if world is not None and world._lineage.rewinds:
            self._timeline = self._present_timeline(world)
        return self

    def _present_timeline(self, world: World) -> int:
        timeline = ctypes.c_uint32(self._timeline)
        world._ask(type(self)._ask_timeline, self._id, ctypes.byref(timeline))
        return timeline.value

    def _is_superseded(self) -> bool:
        """Whether a restore has cancelled its thing, and its id now names another."""
        world = self._world
        if world is None or not world._lineage.rewinds or self._present_timeline(world) == self._timeline:
            return False
        exists = ctypes.c_bool()
        return world._ask(type(self)._ask_exists, self._id, ctypes.byref(exists)) and exists.value

    def _current_id(self, name: str = "") -> Id:
        if self._is_superseded():
            raise Error(name, f"stale handle: a restore cancelled this {type(self).__name__}, and another has its id")
        return self._id

    def _check_related(self, name: str, lineage: Lineage | None) -> None:
        if lineage is not None and self._world is not None and not lineage.accepts(self._world._lineage):
            raise Error(name, f"this {type(self).__name__} belongs to an unrelated world")

    @classmethod
    def _or_none(cls, world: World | None, id: Id) -> Self | None:
        return cls._of(world, id) if id.generation else None

    @property
    def world(self) -> World:
        """The world on which its methods act."""
        if self._world is None:
            raise Error("", f"this id came without a world: use world.{type(self).__name__.lower()}(id)")
        return self._world

    @property
    def id(self) -> Self:
        """The id alone, without a world. It never goes stale, and names whatever has it in the world that is called."""
        return self._of(None, self._id)

    def __eq__(self, other: object) -> bool:
        return self._key == other._key if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<carom.{type(self).__name__} {self._id.index}, generation {self._id.generation}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore_handle, (type(self), self._world, self._id.index, self._id.generation, self._is_superseded())


H = TypeVar("H", bound=Handle)
H_co = TypeVar("H_co", bound=Handle, covariant=True)


def _restore_handle(kind: type[H], world: World | None, index: int, generation: int, stale: bool = False) -> H:
    handle = kind._of(world, Id(index, generation))
    if stale:
        handle._timeline = _NO_TIMELINE
    return handle


def id_for(receiver: Object | None, value: Any, name: str, kind: type[Handle], nullable: bool) -> Id:
    """An argument of a call that has no other object than `receiver`."""
    if value is None and nullable:
        return _NO_ID
    handle = _checks.instance(value, name, kind)
    if receiver is not None and receiver is not handle._world:
        handle._check_related(name, receiver._lineage_of_ids())
    return handle._current_id(name)


def world_in(value: object) -> World | None:
    """That of the first handle in a struct."""
    if isinstance(value, Handle):
        return value._world
    inner = (world_in(getattr(value, each.name)) for each in fields(value)) if is_dataclass(value) else ()
    return next((world for world in inner if world is not None), None)


_body_timelines = bind(
    "carom_world_body_timelines", ctypes.c_void_p, *[ctypes.c_void_p, ctypes.c_size_t] * 2, ctypes.c_void_p, brief=True
)


class Ids(Sequence[H_co], Generic[H_co]):
    """A fixed list of handles, packed once, so that a call such as `World.poses` does no work in Python for each."""

    __slots__ = ("_firsts", "_handles", "_packed", "_timelines")

    def __init__(self, handles: Iterable[H_co]) -> None:
        self._handles = tuple(handles)
        first = self._handles[0] if self._handles else None
        kind = type(first) if isinstance(first, Handle) else Handle
        _checks.each(self._handles, "handles", lambda item, place: _checks.instance(item, place, kind))
        self._packed = (Id * len(self))(*(each._id for each in self._handles))
        self._timelines = bytes((ctypes.c_uint32 * len(self))(*(each._timeline for each in self._handles)))
        # The index of the first handle from each world.
        self._firsts = sorted({each._world: i for i, each in reversed(list(enumerate(self._handles)))}.values())

    def _may_be_stale(self) -> bool:
        """One call answers for the bodies of one world."""
        worlds = [self._handles[i]._world for i in self._firsts]
        rewound = [world for world in worlds if world is not None and world._lineage.rewinds]
        if not rewound:
            return False
        if len(worlds) > 1 or type(self._handles[0]).__name__ != "Body":
            return True
        present, count = (ctypes.c_uint32 * len(self))(), ctypes.c_size_t()
        rewound[0]._ask(_body_timelines, self._packed, len(self), present, len(self), ctypes.byref(count))
        return bytes(present) != self._timelines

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
