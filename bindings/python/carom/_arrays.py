"""Record arrays, and the arrays of a `WorldBatch`, whose first axis is that of its worlds."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from . import _checks
from ._errors import Error

if TYPE_CHECKING:
    from ._api import Snapshot, World

Item = TypeVar("Item", bound=np.generic)


def by_world(rows: NDArray[Item], worlds: int, count: int) -> NDArray[Item]:
    return rows.reshape(worlds, count, *rows.shape[1:])


def rows_for_each(value: Any, name: str, width: int, worlds: int, count: int | None = None) -> _checks.Floats:
    """Gives `count` rows for each world, or any number, from those or from rows that all of them get.

    With a `width` of 0 each row is one number.
    """
    given, row = _checks.array_of(value, name), (width,) if width else ()
    array = given
    if given.shape in ((0,), row):
        array = given.reshape(-1, *row)
    if array.ndim == 1 + len(row):
        array = array[np.newaxis].repeat(worlds, axis=0)
    if array.ndim < 2 or array.shape != (worlds, array.shape[1] if count is None else count, *row):
        each = f"{'n' if count is None else count},{f' {width}' if width else ''}"
        raise ValueError(f"{name}: must have the shape ({worlds}, {each.rstrip(',')}) or ({each}), not {given.shape}")
    return np.ascontiguousarray(array, np.float32)


def structs_of(value: Any, struct: type) -> Any:
    """A record array as a list, so that what one call gave can be passed to another."""
    if not isinstance(value, np.ndarray) or not value.dtype.names:
        return value
    columns = {name: value[name].tolist() for name in value.dtype.names}
    return [struct(**dict(zip(columns, row, strict=True))) for row in zip(*columns.values(), strict=True)]


def restore_each(
    worlds: Any, snapshots: Any, where: Any, world_type: type[World], snapshot_type: type[Snapshot]
) -> None:
    """All is checked before any world is restored."""
    targets = _checks.listed(worlds)
    sources = _checks.listed(snapshots) if _checks.is_list(snapshots) else (snapshots,) * len(targets)
    if len(sources) != len(targets):
        raise ValueError(f"snapshots: must be one, or one for each of the {len(targets)} worlds, not {len(sources)}")
    flags = np.ones(len(targets), bool) if where is None else _checks.array_of(where, "where", "b", "True or False")
    if flags.shape != (len(targets),):
        raise ValueError(f"where: must have the shape ({len(targets)},), not {flags.shape}")
    chosen = np.flatnonzero(flags).tolist()
    for i in chosen:
        _checks.instance(targets[i], f"worlds[{i}]", world_type)._check(changes=True)
        if _checks.instance(sources[i], f"snapshots[{i}]", snapshot_type).empty():
            raise Error(f"snapshots[{i}]", "is empty")
    for i in chosen:
        targets[i].restore(sources[i])
