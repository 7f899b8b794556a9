"""Draws a world on Matplotlib's axes."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgb

from ._api import DrawOptions, Up, World
from ._outlines import Color, Colors, darker, outlines, palette

_CLEAR = (0.0, 0.0, 0.0, 0.0)


def _opaque(color: Color) -> tuple[float, float, float, float]:
    return color[0] / 255, color[1] / 255, color[2] / 255, 1.0


def _named(name: str) -> Color:
    red, green, blue = (round(255 * channel) for channel in to_rgb(name))
    return red, green, blue


def draw(world: World, axes: Axes, options: DrawOptions | None = None, colors: Colors | None = None) -> list[Artist]:
    """Draws in the world's coordinates and the right way up, and returns the artists, as an animation needs them.

    The axes are fitted to `options.view`, or else to what they hold, unless their limits have been set.
    """
    shown = outlines(world, options, palette(colors, _named))
    shapes, marks = [each for each in shown if len(each.points) > 1], [each for each in shown if len(each.points) == 1]
    polygons = PolyCollection(
        [each.points for each in shapes],
        facecolors=[_opaque(each.color) if each.filled else _CLEAR for each in shapes],
        edgecolors=[_opaque(darker(each.color) if each.filled else each.color) for each in shapes],
    )
    axes.add_collection(polygons)
    xs, ys = ([each.points[0][axis] for each in marks] for axis in range(2))
    dots = axes.scatter(xs, ys, s=9, color=[_opaque(each.color) for each in marks])
    axes.set_aspect("equal")
    if options and options.view:
        axes.set_xlim(options.view.min.x, options.view.max.x)
        axes.set_ylim(options.view.min.y, options.view.max.y)
    axes.autoscale_view()
    axes.yaxis.set_inverted(world.definition().up is Up.NEGATIVE_Y)
    return [polygons, dots]
