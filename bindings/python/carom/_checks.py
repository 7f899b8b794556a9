"""Turns what the user gives into what C can take, or raises a TypeError or a ValueError that names it.

The compiled module settles the usual cases itself, and calls these by name for the rest.
"""

import dataclasses
import operator
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from enum import Enum
from numbers import Real
from typing import Any, Protocol, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
E = TypeVar("E", bound=Enum)


class Vector(Protocol):
    """Any class of vectors, such as `pygame.Vector2`, which is no `Sequence`."""

    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> float: ...
    def __iter__(self) -> Iterator[float]: ...


Numbers = Vector | NDArray[Any]
Table = Sequence["Numbers | Sequence[Numbers]"] | NDArray[Any]
Bytes = bytes | bytearray | memoryview
Writable = bytearray | memoryview | NDArray[Any]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]
Records = np.recarray[Any, np.dtype[np.record]]

NUMPY_REALS = (np.floating, np.integer)
# These can be iterated, but not as the list that was meant.
_NOT_LISTS = (str, bytes, Mapping)


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{name}: must be {wanted}, not {'None' if value is None else type(value).__name__}")


def real(value: Any, name: str) -> float:
    if type(value) is float:
        return value
    if type(value) is int or isinstance(value, Real):
        try:
            return float(value)
        except OverflowError:
            raise ValueError(f"{name}: is too large for a float") from None
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return real(value.item(), name)
    raise wrong_type(name, "a number", value)


def integer(value: Any, name: str, low: int, high: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong_type(name, "an integer", value) from None
    if not low <= number <= high:
        raise ValueError(f"{name}: must be from {low} to {high}, not {number}")
    return number


def layers(value: Any, name: str) -> int:
    """`~layer` is negative in Python."""
    return integer(value, name, -(2**64), 2**64 - 1) % 2**64


def boolean(value: Any, name: str) -> bool:
    if value is True or value is False or (isinstance(value, np.bool_ | np.integer | int) and value in (0, 1)):
        return bool(value)
    raise wrong_type(name, "True or False", value)


def answer(value: Any, name: str) -> bool:
    """A predicate may answer with any value, but None means that a `return` was forgotten."""
    if value is None:
        raise wrong_type(name, "True or False", value)
    return bool(value)


def instance(value: Any, name: str, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise wrong_type(name, f"a {kind.__name__}", value)
    return value


def function(value: Any, name: str) -> Any:
    if value is not None and not callable(value):
        raise wrong_type(name, "a function", value)
    return value


def member(value: Any, name: str, kind: type[E]) -> E:
    if isinstance(value, kind):
        return value
    if not isinstance(value, str) or isinstance(value, Enum):
        raise wrong_type(name, f"a {kind.__name__} or its name", value)
    try:
        return kind(value)
    except ValueError:
        names = ", ".join(repr(each.value) for each in kind)
        raise ValueError(f"{name}: must be one of {names}, not {value!r}") from None


def parts(value: Any, name: str, count: int, kind: str) -> tuple[Any, ...]:
    """The parts of a sequence that stands for a small struct."""
    is_sized = hasattr(value, "__len__") and getattr(value, "ndim", 1) > 0
    if not is_sized or isinstance(value, (*_NOT_LISTS, Set)):
        raise wrong_type(name, "a pair of numbers" if kind == "Vec2" else f"a {kind} or a tuple", value)
    if len(value) != count:
        raise ValueError(f"{name}: must have {count} parts, not {len(value)}")
    return tuple(value)


def text(value: Any, name: str) -> bytes:
    return _without_null(instance(value, name, str).encode(), name)


def path(value: Any, name: str) -> bytes:
    if not isinstance(value, str | bytes | os.PathLike):
        raise wrong_type(name, "a path", value)
    return _without_null(os.fsencode(value), name)


def _without_null(raw: bytes, name: str) -> bytes:
    if b"\0" in raw:
        raise ValueError(f"{name}: must not hold a null character")
    return raw


def _view(value: Any, name: str, wanted: str) -> memoryview:
    try:
        return memoryview(value)
    except TypeError:
        raise wrong_type(name, wanted, value) from None


def data(value: Any, name: str) -> bytes:
    return value if type(value) is bytes else _view(value, name, "bytes").tobytes()


def contents(value: Any, name: str) -> bytes:
    """Of a file, as text or as bytes."""
    return value.encode() if isinstance(value, str) else _view(value, name, "a str or bytes").tobytes()


def buffer(value: Any, name: str) -> memoryview:
    """The user's own memory, which cannot be resized while the result lives."""
    wanted = "plain memory that can be written, such as a bytearray"
    view = _view(value, name, wanted)
    flaws = {
        "is read-only": view.readonly,
        "is not C-contiguous": not view.c_contiguous,
        "holds objects": isinstance(value, np.ndarray) and value.dtype.hasobject,
    }
    if flaw := next(filter(flaws.get, flaws), None):
        raise TypeError(f"{name}: must be {wanted}, but this {type(value).__name__} {flaw}")
    return view


def is_list(value: Any) -> bool:
    """Otherwise it is one item, which stands for a list of it."""
    return isinstance(value, Iterable) and not isinstance(value, _NOT_LISTS)


def listed(value: Any) -> tuple[Any, ...]:
    return tuple(value) if type(value) is list or is_list(value) else (value,)


def each(value: Any, name: str, convert: Callable[[Any, str], T]) -> list[T]:
    if not is_list(value):
        return [convert(value, name)]
    return [convert(item, f"{name}[{index}]") for index, item in enumerate(value)]


def array_of(value: Any, name: str, kinds: str = "biuf", wanted: str = "numbers") -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name}: its rows differ in length") from None
    if array.ndim == 0 or (array.size > 0 and array.dtype.kind not in kinds):
        raise TypeError(f"{name}: must be a list or an array of {wanted}")
    return array


def rows(value: Any, name: str, width: int) -> Floats:
    """With a `width` of 0 each row is one number."""
    array, row = array_of(value, name), (width,) if width else ()
    if array.shape not in ((0,), row) and array.shape[1:] != row:
        raise ValueError(f"{name}: must have the shape (n,{f' {width}' if width else ''}), not {array.shape}")
    return np.ascontiguousarray(array, np.float32)


def point_list(value: Any, name: str) -> Any:
    return rows(value, name, 2).reshape(-1, 2).tolist() if isinstance(value, np.ndarray) else value


def cells_in(raw: bytearray) -> NDArray[np.uint16]:
    return np.frombuffer(raw, np.uint16)


def rebuilt(value: Any) -> Any:
    """A copy of a dataclass, whose fields have been checked together again."""
    return dataclasses.replace(value)


def cells(value: Any, name: str, columns: int) -> tuple[NDArray[np.uint16], int]:
    """A tilemap's cells and its columns. Where either says how long the rows are, the cells come as rows."""
    array = array_of(value, name, "biu", "integers")
    if array.ndim > 2:
        raise ValueError(f"{name}: must have one or two dimensions, not {array.ndim}")
    if array.size > 0:
        for extreme in (array.min(), array.max()):
            integer(int(extreme), name, 0, 2**16 - 1)
    if array.ndim == 2 and columns not in (0, array.shape[1]):
        raise ValueError(f"{name}: has {array.shape[1]} columns, but `columns` is {columns}")
    if array.ndim == 1 and columns > 0 and array.size % columns == 0:
        array = array.reshape(-1, columns)
    return np.ascontiguousarray(array, np.uint16), array.shape[1] if array.ndim == 2 else columns


def frozen(value: T) -> T:
    """A dataclass that everyone shares, such as a preset. Its copies are ordinary ones."""
    kind: Any = type(value)
    values = {name: getattr(value, name) for name in kind.__slots__}

    def refuse(_: object, name: str, *__: object) -> None:
        raise AttributeError(f"a preset cannot be changed: use dataclasses.replace(preset, {name}=...)")

    members = {
        "__slots__": (),
        "__setattr__": refuse,
        "__delattr__": refuse,
        "__class__": property(lambda _: kind),
        "__reduce_ex__": lambda *_: (kind, tuple(values.values())),
    }
    value.__class__ = type(kind.__name__, (kind,), members)
    return value
