"""Draws a world on a pygame surface."""

import dataclasses
from typing import NamedTuple

import pygame

from . import _checks
from ._api import Bounds, DrawOptions, Up, World
from ._checks import Numbers
from ._outlines import Color, Colors, Outline, darker, outlines, palette
from ._vectors import Vec2

# In pixels.
_MARK_RADIUS = 2
# Of the size of all that is drawn, on each side.
_MARGIN = 0.05


class Camera(NamedTuple):
    """Where the world's origin is on the surface, and the pixels of a unit along each axis."""

    origin: Vec2
    scale: Vec2

    def to_screen(self, point: Numbers) -> Vec2:
        x, y = point
        return Vec2(self.origin.x + self.scale.x * x, self.origin.y + self.scale.y * y)

    def to_world(self, pixel: Numbers) -> Vec2:
        x, y = pixel
        return Vec2((x - self.origin.x) / self.scale.x, (y - self.origin.y) / self.scale.y)


def _named(name: str) -> Color:
    color = pygame.Color(name)
    return color.r, color.g, color.b


def _bounds_of(view: object) -> Bounds:
    if isinstance(view, Bounds):
        return view
    corners = (view.topleft, view.bottomright) if isinstance(view, pygame.Rect) else view
    low, high = (_checks.parts(each, "view", 2, "Vec2") for each in _checks.parts(corners, "view", 2, "Bounds"))
    return Bounds(low, high)


def _camera_for(view: Bounds, size: Vec2, y_is_up: bool) -> Camera:
    extent, middle = view.max - view.min, (view.min + view.max) / 2
    if not (0 < extent.x < float("inf") and 0 < extent.y < float("inf")):
        raise ValueError("view: must be finite, with min below max")
    zoom = min(size.x / extent.x, size.y / extent.y)
    scale = Vec2(zoom, -zoom if y_is_up else zoom)
    return Camera(size / 2 - (middle.x * scale.x, middle.y * scale.y), scale)


def _around(points: list[Vec2], margin: float = 0) -> Bounds:
    xs, ys = zip(*points or [Vec2()], strict=True)
    gap = margin * (max(max(xs) - min(xs), max(ys) - min(ys)) or 1)
    return Bounds((min(xs) - gap, min(ys) - gap), (max(xs) + gap, max(ys) + gap))


def _clipped(points: list[Vec2], size: Vec2) -> list[Vec2]:
    """By Sutherland and Hodgman's method, to a little beyond the surface. pygame would scan all rows of a polygon."""
    for axis, sign, limit in ((0, -1, 0), (0, 1, size.x), (1, -1, 0), (1, 1, size.y)):
        beyond = [sign * (point[axis] - limit) - _MARK_RADIUS for point in points]
        if max(beyond, default=0) <= 0:
            continue
        kept = []
        for i, point in enumerate(points):
            if (beyond[i] > 0) != (beyond[i - 1] > 0):
                kept.append(point + (points[i - 1] - point) * (beyond[i] / (beyond[i] - beyond[i - 1])))
            if beyond[i] <= 0:
                kept.append(point)
        points = kept
    return points


def _paint(surface: pygame.Surface, outline: Outline, camera: Camera) -> None:
    points = _clipped([camera.to_screen(point) for point in outline.points], Vec2(*surface.get_size()))
    if len(points) == 1:
        pygame.draw.circle(surface, outline.color, points[0], _MARK_RADIUS)
    elif points:
        if outline.filled and len(points) > 2:
            pygame.draw.polygon(surface, outline.color, points)
        pygame.draw.lines(surface, darker(outline.color) if outline.filled else outline.color, True, points)


def draw(
    world: World,
    surface: pygame.Surface,
    view: Bounds | pygame.Rect | tuple[Numbers, Numbers] | None = None,
    options: DrawOptions | None = None,
    colors: Colors | None = None,
) -> Camera:
    """Draws over what the surface holds, and shows at least `view`.

    Without a view, a world whose y points down is drawn at a pixel for each unit, and of any other all is shown.
    """
    size, y_is_up = Vec2(*surface.get_size()), world.definition().up is Up.POSITIVE_Y
    options, chosen = options or DrawOptions(), palette(colors, _named)
    view = options.view if view is None else view
    if view is None and y_is_up:
        shown = outlines(world, options, chosen)
        camera = _camera_for(_around([point for each in shown for point in each.points], _MARGIN), size, y_is_up)
    else:
        camera = _camera_for(_bounds_of(((0, 0), size) if view is None else view), size, y_is_up)
        visible = _around([camera.to_world((0, 0)), camera.to_world(size)])
        shown = outlines(world, dataclasses.replace(options, view=options.view or visible), chosen)
    for outline in shown:
        _paint(surface, outline, camera)
    return camera
