"""The vector of the plane."""

from __future__ import annotations

import math
from collections.abc import Sequence
from numbers import Real
from typing import NamedTuple

from ._checks import Numbers

# Skips the `__new__` of a named tuple, which is written in Python.
_new = tuple.__new__
# `Real` is slow to ask, so it comes last.
_NUMBERS = (float, int, Real)
_PAIRS = (tuple, list)


class Vec2(NamedTuple):
    """Wherever one is taken, any pair of numbers will do. Its arithmetic is Python's, in double precision."""

    x: float = 0.0
    y: float = 0.0

    @property
    def __array_priority__(self) -> float:
        """Between those of NumPy's scalars and of its arrays, so that a scalar times a vector is a vector."""
        return -1.0

    # Others' numbers go through `float`, since one `numpy.float32` would make the whole result single.
    def __add__(self, other: Sequence[float]) -> Vec2:  # type: ignore[override]
        if type(other) is Vec2:
            return _new(Vec2, (self.x + other.x, self.y + other.y))
        if isinstance(other, _PAIRS) and len(other) == 2:
            return _new(Vec2, (self.x + float(other[0]), self.y + float(other[1])))
        return NotImplemented

    def __radd__(self, other: Sequence[float]) -> Vec2:
        if isinstance(other, tuple) and len(other) != 2:
            raise TypeError("only a pair can be added to a Vec2")  # or Python would join the two tuples
        return self.__add__(other)

    def __sub__(self, other: Sequence[float]) -> Vec2:
        if isinstance(other, _PAIRS) and len(other) == 2:
            return _new(Vec2, (self.x - float(other[0]), self.y - float(other[1])))
        return NotImplemented

    def __rsub__(self, other: Sequence[float]) -> Vec2:
        if isinstance(other, _PAIRS) and len(other) == 2:
            return _new(Vec2, (float(other[0]) - self.x, float(other[1]) - self.y))
        return NotImplemented

    def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
        if not isinstance(factor, _NUMBERS):
            return NotImplemented
        factor = float(factor)
        return _new(Vec2, (self.x * factor, self.y * factor))

    def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
        return self.__mul__(factor)

    def __truediv__(self, divisor: float) -> Vec2:
        if not isinstance(divisor, _NUMBERS):
            return NotImplemented
        divisor = float(divisor)
        return _new(Vec2, (self.x / divisor, self.y / divisor))

    def __neg__(self) -> Vec2:
        return _new(Vec2, (-self.x, -self.y))

    def __abs__(self) -> float:
        """Its length."""
        return math.hypot(self.x, self.y)

    @property
    def length(self) -> float:
        return math.hypot(self.x, self.y)

    @property
    def angle(self) -> float:
        """In radians from +x toward +y, from -pi to pi."""
        return math.atan2(self.y, self.x)

    def dot(self, other: Numbers) -> float:
        x, y = other
        return self.x * float(x) + self.y * float(y)

    def cross(self, other: Numbers) -> float:
        """Positive if `other` is at a positive angle from this."""
        x, y = other
        return self.x * float(y) - self.y * float(x)

    def distance_to(self, other: Numbers) -> float:
        x, y = other
        return math.hypot(self.x - float(x), self.y - float(y))

    def normalized(self) -> Vec2:
        """Of length 1, or zero if it is zero."""
        length = math.hypot(self.x, self.y)
        return _new(Vec2, (self.x / length, self.y / length)) if length else self

    def perpendicular(self) -> Vec2:
        """Turned by a quarter, +x toward +y."""
        return _new(Vec2, (-self.y, self.x))

    def rotated(self, angle: float) -> Vec2:
        """By radians, +x toward +y. Its last bits depend on the platform, unlike those of `verbs.rotated`."""
        cos, sin = math.cos(angle), math.sin(angle)
        return _new(Vec2, (self.x * cos - self.y * sin, self.x * sin + self.y * cos))
