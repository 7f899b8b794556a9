"""The compiled module, whose source is in `bindings/python/native`."""

from collections.abc import Callable
from typing import Any, Self

from ._api import World

class Lock:
    def __enter__(self) -> None: ...
    def __exit__(self, *exception: object) -> None: ...
    def discard(self, destroy: Callable[[], object], /) -> None:
        """Destroys an object once no call is running."""

class Lazy:
    """A dataclass whose fields are converted as a callback reads them."""

class Handle:
    _timeline: int
    @property
    def _world(self) -> World | None: ...
    @property
    def _index(self) -> int: ...
    @property
    def _generation(self) -> int: ...
    @property
    def world(self) -> World:
        """The world on which its methods act."""

    @classmethod
    def _of(cls, world: World | None, index: int, generation: int, /) -> Self: ...
    def _is_superseded(self) -> bool:
        """Whether a restore has cancelled its thing, and its id now names another."""

def start(api: dict[str, Any], /) -> None:
    """Takes the globals of the typed layer, where each class is looked up when it is first needed."""

def function(name: str, /) -> Callable[..., Any]:
    """One of `carom.h`. It takes the receiver first, and a constructor takes its `self` last."""

def destructor(kind: str, /) -> Callable[[int], None]: ...
def normalizer(kind: str, /) -> Callable[[Any], None]:
    """Checks each field of a dataclass, and gives it its usual form."""

def after_fork() -> None: ...
