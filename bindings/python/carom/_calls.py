"""One call of the library with objects, pointers or callbacks among its arguments."""

from __future__ import annotations

import ctypes
import itertools
import weakref
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _checks, _interrupts
from ._library import CALLBACK_FAILED, OK, Error, Function, check, last_list
from ._lineage import Lineage
from ._locks import Lock, running
from ._objects import Handle, Held, Id, Ids, Lent, Object, id_for, run

if TYPE_CHECKING:
    from ._api import World


class List(ctypes.Structure):
    _fields_ = (("items", ctypes.c_void_p), ("count", ctypes.c_size_t))


class Hooks(ctypes.Structure):
    """Every callback's struct."""

    _fields_ = tuple((name, ctypes.c_void_p) for name in ("call", "context", "retain", "release"))


class Callback:
    """The library knows it by a number alone. Only its object holds it, so a cycle through it can be collected."""

    __slots__ = ("__weakref__", "call", "function", "held", "lent", "lock", "source")

    held: Held
    lock: Lock
    # Holds the last answer, for the library to read after the callback has returned.
    call: Call

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self.source: weakref.ref[Object] | None = None
        self.lent: list[Object] = []

    def world(self) -> World | None:
        source = self.source() if self.source else None
        return source._world_of_ids() if source else None

    def lineage(self) -> Lineage | None:
        source = self.source() if self.source else None
        return source._lineage_of_ids() if source else None

    def lend(self, kind: type[Lent], pointer: int, read_only: bool) -> Lent:
        """It can be used until the call that ran the callback returns."""
        lent = kind._at(pointer)
        lent._lock, lent._read_only = self.lock, read_only
        if lent._has_world and (lineage := self.lineage()):
            lent._lineage.follow(lineage)
        self.lent.append(lent)
        return lent

    def answering(self) -> Call:
        self.call = Call()
        return self.call


# Not a WeakValueDictionary, whose code would run inside a doorway without being one.
_callbacks: dict[int, weakref.ref[Callback]] = {}
_numbers = itertools.count(1)


def _address(function: Any) -> int | None:
    return ctypes.cast(function, ctypes.c_void_p).value


@_interrupts.doorway
def _find(number: int) -> Callback | None:
    found = _callbacks.get(number)
    return found() if found else None


@_interrupts.doorway
def _retain(number: int) -> None:
    if callback := _find(number):
        callback.held.callbacks.add(callback)


@_interrupts.doorway
def _release(number: int) -> None:
    if callback := _find(number):
        callback.held.callbacks.discard(callback)


_notices = [ctypes.CFUNCTYPE(None, ctypes.c_size_t)(each) for each in (_retain, _release)]
_RETAIN, _RELEASE = map(_address, _notices)


def entry(*parameters: Any) -> Callable[[Callable[..., None]], Any]:
    """Makes the C function for one kind of callback, from a function of a `Callback` and the C arguments."""

    def decorate(relay: Callable[..., None]) -> Any:
        @_interrupts.doorway
        def enter(number: int, *arguments: Any) -> int:
            callback, outer = _find(number), running.callbacks
            if callback is None:
                return CALLBACK_FAILED
            try:
                running.callbacks = (*outer, callback.lock)
                _interrupts.raise_postponed()
                relay(callback, *arguments)
            except BaseException as failure:
                callback.lock.failure = failure
                return CALLBACK_FAILED
            finally:
                running.callbacks = outer
            return OK

        return ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_size_t, *parameters)(enter)

    return decorate


class Call:
    """Gathers what the arguments refer to while they are converted, and keeps it until the call is over."""

    __slots__ = ("_batch", "_buffers", "_callbacks", "_handles", "_kept", "_memory", "_objects", "_receiver")

    def __init__(self, receiver: Object | None = None) -> None:
        self._receiver = receiver
        self._objects: list[tuple[Object, bool]] = []
        self._kept: list[Object] = []
        self._memory: list[object] = []
        self._buffers: list[object] = []
        self._callbacks: list[Callback] = []
        self._handles: list[tuple[Handle, str]] = []
        self._batch = False

    def object(self, value: Any, name: str, kind: type[Object], changes: bool, kept: bool = False) -> int:
        given = _checks.instance(value, name, kind)
        self._objects.append((given, changes))
        if kept:
            self._kept.append(given)
        return given._pointer

    def objects(self, value: Any, name: str, kind: type[Object]) -> tuple[int, int]:
        """Those of a batch, which are changed on several threads."""
        self._batch = True
        return self.array(ctypes.c_void_p, _checks.each(value, name, lambda x, at: self.object(x, at, kind, True)))

    def handle(self, value: Any, name: str, kind: type[Handle], changes: bool) -> tuple[int, Id]:
        given = _checks.instance(value, name, kind)
        self._objects.append((given.world, changes))
        return given.world._pointer, self.id(given, name, kind, False)

    def id(self, value: Any, name: str, kind: type[Handle], nullable: bool) -> Id:
        id = id_for(None, value, name, kind, nullable)
        if value is not None:
            self._handles.append((value, name))
        return id

    def ids(self, value: Any, name: str, kind: type[Handle]) -> tuple[int, int]:
        if isinstance(value, Ids) and (not value or isinstance(value[0], kind)) and not value._may_be_stale():
            self._handles += [(value[i], f"{name}[{i}]") for i in value._firsts]
            return self.packed(value._packed)
        return self.array(Id, _checks.each(value, name, lambda item, place: self.id(item, place, kind, False)))

    def check_handles(self, lineage: Lineage | None) -> None:
        """That the world which is called can know them. It is not known until all arguments have been converted."""
        for handle, name in self._handles:
            handle._check_related(name, lineage)

    def address(self, value: Any) -> int:
        self._memory.append(value)
        return ctypes.addressof(value)

    def array(self, kind: Any, items: list[Any]) -> tuple[int, int]:
        return self.packed((kind * len(items))(*items))

    def packed(self, array: Any) -> tuple[int, int]:
        return self.address(array), len(array)

    def numbers(self, array: np.ndarray[Any, Any]) -> tuple[int, int]:
        self._memory.append(array)
        return array.ctypes.data, len(array)

    def text(self, raw: bytes) -> bytes:
        self._memory.append(raw)
        return raw

    def data(self, raw: bytes) -> tuple[int | None, int]:
        return _address(self.text(raw)), len(raw)

    def buffer(self, value: Any, name: str) -> tuple[int, int]:
        self._buffers.append(_checks.buffer(value, name))
        return self.packed(self._buffers[-1])

    def callback(self, value: Any, name: str, entry: Any) -> Hooks:
        if _checks.function(value, name) is None:
            return Hooks()
        number = next(_numbers)
        self._callbacks.append(Callback(value))
        _callbacks[number] = weakref.ref(self._callbacks[-1], partial(_callbacks.pop, number))
        return Hooks(_address(entry), number, _RETAIN, _RELEASE)

    def world(self) -> World | None:
        """The one that it is given, or else the one that its receiver stands for."""
        for each, _ in self._objects:
            if each is not self._receiver and (world := each._world_of_ids()) is not None:
                return world
        return self._receiver._world_of_ids() if self._receiver else None

    def _lineage(self) -> Lineage | None:
        """That of `world`."""
        for each, _ in self._objects:
            if each is not self._receiver and (lineage := each._lineage_of_ids()):
                return lineage
        return self._receiver._lineage_of_ids() if self._receiver else None

    def run(self, function: Function, *arguments: Any) -> None:
        if self._handles:
            self.check_handles(self._lineage())
        if len(self._objects) == 1 and not self._callbacks and not self._batch:
            only, changes = self._objects[0]
            return only._run(changes, function, *arguments)
        locks = list(dict.fromkeys(each._lock for each, _ in self._objects)) or [Lock()]
        if self._batch and len(locks) < len({id(each) for each, _ in self._objects}):
            raise Error("worlds", "two of them share a StageTimer")
        if self._callbacks:
            world = self.world()
            held = self._receiver._held if self._receiver else Held()
            self._hand_callbacks(held, locks[0], world._owner or world if world else None)
            function = partial(self._lending, function)
        run(self._objects, locks, function, arguments, self._batch, bool(self._callbacks))

    def _lending(self, function: Function, *arguments: Any) -> int:
        try:
            return function(*arguments)
        finally:
            for callback in self._callbacks:
                while callback.lent:
                    callback.lent.pop()._problem = "was lent to a callback, and the call that ran that is over"

    def _hand_callbacks(self, held: Held, lock: Lock, source: Object | None) -> None:
        for callback in self._callbacks:
            callback.held, callback.lock, callback.source = held, lock, weakref.ref(source) if source else None

    def adopt(self, made: Lent, pointer: int | None) -> Lent:
        """Makes `made` the owner of a new object, and of all that the library has kept for that."""
        assert pointer is not None
        if made._pointer:
            type(made)._destroy(pointer)
            raise TypeError(f"this {type(made).__name__} has been initialised already")
        made._pointer, made._owns, made._problem, made._needs = pointer, True, "", tuple(self._kept)
        # What it keeps or changed, it may reach into later.
        for each, changes in self._objects:
            if changes and each is not self._receiver:
                made._lock = each._lock
        if self._callbacks and self._receiver is None:
            made._held = self._callbacks[0].held
            self._hand_callbacks(made._held, made._lock, made)
        made._held.buffers = self._buffers
        return made


def fetched(kind: Any, count: int, sized: bool = False) -> Any:
    """The list that the last call gave."""
    items = (kind * count)()
    if count > 0:
        if sized:
            items[0].size = ctypes.sizeof(kind)
        check(last_list(items, count))
    return items


def fetched_array(item: Any, count: int) -> np.ndarray[Any, Any]:
    array = np.empty(count, item)
    check(last_list(array.ctypes.data, count))
    return array


def items_at(kind: Any, address: int | None, count: int) -> Any:
    return (kind * count).from_address(address) if address else ()


def write_back(items: Any, changed: list[Any], name: str, convert: Callable[[Any, str], Any]) -> None:
    """What a callback did to its list."""
    if len(changed) != len(items):
        raise ValueError(f"{name}: a callback must not add or remove any")
    for index, item in enumerate(_checks.each(changed, name, convert)):
        items[index] = item
