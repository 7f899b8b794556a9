"""What a notebook shows."""

from collections.abc import Callable

from ._errors import Error


def png_if_possible(draw: Callable[[], bytes]) -> bytes | None:
    """None without Cairo, so that the notebook shows the SVG alone."""
    try:
        return draw()
    except Error as error:
        if error.argument != "format":
            raise
        return None
