"""Carom, a deterministic 2D game-physics engine. The same calls give the same bits as in C++ and JavaScript."""

from . import _api, _pickling
from ._api import *  # noqa: F403
from ._errors import Error as Error
from ._objects import Ids as Ids
from ._sweep import SweepError as SweepError
from ._sweep import grid as grid
from ._sweep import sweep as sweep
from ._vectors import Vec2 as Vec2

__version__ = _api.version()

_pickling.register()
# Pickles and messages then hold the public names, which will last.
for _name, _value in list(globals().items()):
    if callable(_value) and not _name.startswith("_"):
        _value.__module__ = __name__
