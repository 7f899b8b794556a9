"""What the drawing modules share: the colours, and a world's figures as plain outlines."""

import math
from collections.abc import Callable, Iterator, Mapping
from numbers import Integral
from typing import Any, NamedTuple

from . import _checks
from ._api import DrawOptions, Figure, FigureType, Ink, World
from ._vectors import Vec2

Color = tuple[int, int, int]
# By an `Ink` or its name. A colour is a name, a number such as 0xFF0000, or red, green and blue from 0 to 255.
Colors = Mapping[Any, Any]

# They can be told apart on a light ground and on a dark one.
COLORS: dict[Ink, Color] = {
    Ink.STATIC: (127, 144, 181),
    Ink.KINEMATIC: (180, 140, 255),
    Ink.AWAKE: (245, 176, 50),
    Ink.ASLEEP: (170, 148, 100),
    Ink.ARCADE: (79, 214, 176),
    Ink.TRIGGER: (42, 128, 152),
    Ink.JOINT: (90, 169, 255),
    Ink.CONTACT: (255, 61, 90),
    Ink.BOUNDS: (247, 143, 197),
    Ink.CENTER: (255, 122, 102),
    Ink.ROPE: (190, 150, 95),
    Ink.PATH: (140, 152, 177),
    Ink.PARTICLE: (255, 150, 60),
    Ink.WATER: (88, 166, 247),
    Ink.SAND: (214, 170, 90),
    Ink.SOFT_BODY: (165, 138, 248),
}
_OTHER_COLOR = (140, 152, 177)
# In radians. A chord then strays from its arc by half a percent of the radius.
_ARC_STEP = math.pi / 16


class Outline(NamedTuple):
    """One point is a mark, two are a line, and more are a convex polygon."""

    points: list[Vec2]
    color: Color
    filled: bool = False


def darker(color: Color) -> Color:
    red, green, blue = (channel * 3 // 5 for channel in color)
    return red, green, blue


def _grown(corners: list[Vec2], radius: float) -> list[Vec2]:
    """All within `radius` of a point, a line or a convex polygon that winds by positive angles."""
    points = []
    for i, corner in enumerate(corners):
        start = (corner - corners[i - 1]).angle
        turn = ((corners[(i + 1) % len(corners)] - corner).angle - start) % math.tau
        # A convex corner turns by half a circle at most, so more than that is the rounding of none.
        turn = math.tau if len(corners) == 1 else 0 if turn > 1.5 * math.pi else turn
        steps = max(math.ceil(turn / _ARC_STEP), 1)
        for step in range(steps + 1):
            heading = start + turn * step / steps
            points.append(Vec2(corner.x + radius * math.sin(heading), corner.y - radius * math.cos(heading)))
    return points


def _outlines_of(figure: Figure, color: Color) -> Iterator[Outline]:
    corners = list(dict.fromkeys(figure.points))
    points = _grown(corners, figure.radius) if figure.radius > 0 else corners
    filled = len(points) > 2 and figure.ink not in (Ink.TRIGGER, Ink.BOUNDS)
    yield Outline(points, color, filled)
    if figure.type is FigureType.CIRCLE and filled:
        yield Outline([corners[0], corners[0] + Vec2(figure.radius, 0).rotated(figure.angle)], darker(color))


def _color(value: Any, place: str, named: Callable[[str], Color]) -> Color:
    if isinstance(value, str):
        try:
            return named(value)
        except ValueError:
            raise ValueError(f"{place}: there is no colour {value!r}") from None
    if isinstance(value, Integral):
        value = _checks.integer(value, place, 0, 0xFFFFFF).to_bytes(3)
    if not hasattr(value, "__len__") or len(value) not in (3, 4):
        raise _checks.wrong_type(place, "a colour's name, a number, or red, green and blue", value)
    red, green, blue = (_checks.integer(value[i], f"{place}[{i}]", 0, 255) for i in range(3))
    return red, green, blue


def palette(colors: Colors | None, named: Callable[[str], Color]) -> dict[Ink, Color]:
    """`named` is the drawing library's, and raises a ValueError for a name that it does not know."""
    chosen = {_checks.member(key, "colors", Ink): value for key, value in (colors or {}).items()}
    return COLORS | {ink: _color(value, f"colors[{ink.value!r}]", named) for ink, value in chosen.items()}


def outlines(world: World, options: DrawOptions | None, colors: dict[Ink, Color]) -> list[Outline]:
    return [each for it in world.figures(options) for each in _outlines_of(it, colors.get(it.ink, _OTHER_COLOR))]
