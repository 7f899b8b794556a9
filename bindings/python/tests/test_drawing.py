import numpy as np
import pygame
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from pytest import approx

import carom
import carom.matplotlib
import carom.pygame
from carom import BodyDef, Box, Capsule, Circle, ColliderDef, Ink, World
from support import ROOT, python, run

RED, BLUE = (255, 0, 0), (0, 0, 255)
COLORS = {Ink.AWAKE: RED, Ink.STATIC: BLUE}
VIEW = carom.Bounds((-10, -10), (10, 10))


def with_pygame(world):
    """The colour at a point of the world, and the pixel of one."""
    surface = pygame.Surface((400, 300))
    surface.fill("white")
    camera = carom.pygame.draw(world, surface, VIEW, colors=COLORS)
    return lambda point: surface.get_at([int(each) for each in camera.to_screen(point)])[:3], camera.to_screen


def with_matplotlib(world):
    canvas = FigureCanvasAgg(Figure())
    axes = canvas.figure.subplots()
    carom.matplotlib.draw(world, axes, carom.DrawOptions(view=VIEW), COLORS)
    canvas.draw()
    image = np.asarray(canvas.buffer_rgba())

    def pixel(point):
        x, y = axes.transData.transform(point)
        return int(x), int(len(image) - y)

    return lambda point: tuple(image[pixel(point)[::-1]][:3]), pixel


@pytest.mark.parametrize("up", carom.Up)
@pytest.mark.parametrize("draw", [with_pygame, with_matplotlib])
def test_what_is_painted_is_what_a_query_finds_and_up_is_up(draw, up):
    world = World(carom.WorldDef(up=up))
    world.add(BodyDef(type="static", position=(0, -1008)), ColliderDef(Box(4000, 2000)))
    world.add(BodyDef(position=(-5, 5), angle=0.4), ColliderDef(Box(7, 6, 2.5)))
    world.add(BodyDef(position=(5, 5)), ColliderDef(Capsule((-2, -2), (2, 1), 2)))
    world.add(BodyDef(position=(-9, -3)), ColliderDef(Circle(3)))
    world.add(BodyDef(position=(2, -6)), ColliderDef(carom.Polygon([(0, 0), (6, 0), (6, 5), (3, 2), (0, 5)])))
    color_at, pixel = draw(world)
    seen = []
    for point in np.random.default_rng(0).uniform(-9.5, 9.5, (500, 2)):
        inside = world.overlap_point(point)
        if not inside and world.nearest(point, 0.3) is None:
            assert color_at(point) == (255, 255, 255)
        elif inside:
            seen.append(color_at(point) == (BLUE if inside[0].body.type() == "static" else RED))
    # The rest are on an edge.
    assert len(seen) > 150 and np.mean(seen) > 0.85
    assert (pixel((0, 1))[1] < pixel((0, 0))[1]) == (up == "positive_y")


def test_without_a_view_pygame_draws_a_pixel_for_a_pixel_or_else_everything():
    surface, world = pygame.Surface((200, 100)), World(carom.pixels)
    world.add(BodyDef(position=pygame.Vector2(150, 30)), ColliderDef(Box(10, 10)))
    assert carom.pygame.draw(world, surface, colors=COLORS).to_world((7, 9)) == (7, 9)
    assert surface.get_at((150, 30))[:3] == RED and surface.get_at((150, 40))[:3] == (0, 0, 0)
    world = World()
    assert carom.pygame.draw(world, surface).to_world((100, 50)) == (0, 0)
    world.add(BodyDef(position=(70, 80)), ColliderDef(Box(2, 2)))
    assert carom.pygame.draw(world, surface).to_world((100, 0)) == approx((70, 81.1))


def test_every_ink_of_a_busy_scene_is_drawn():
    world = run(carom.Scene.from_file(ROOT / "scenes/fairground.json"), 60).world()
    options, surface = carom.DrawOptions(contacts=True, bounds=True, centers=True), pygame.Surface((900, 600))
    inks = {each.ink for each in world.figures(options)}
    for ink in inks:
        surface.fill("black")
        carom.pygame.draw(world, surface, options=options, colors={ink: RED})
        assert (pygame.surfarray.array3d(surface) == RED).all(axis=2).any(), ink
    polygons, dots = carom.matplotlib.draw(world, Figure().subplots(), options)
    assert len(inks) > 6 and len(polygons.get_paths()) + len(dots.get_offsets()) >= len(world.figures(options))


@pytest.mark.parametrize("red", ["red", "#ff0000", 0xFF0000, pygame.Color("red"), [255, 0, 0], np.array(RED)])
def test_a_colour_has_any_usual_form_and_a_view_may_be_a_rect(red):
    surface, world = pygame.Surface((200, 100)), World(carom.pixels)
    world.add(BodyDef(position=(150, 30)), ColliderDef(Box(10, 10)))
    carom.pygame.draw(world, surface, pygame.Rect(100, 0, 100, 50), colors={"awake": red})
    assert surface.get_at((100, 66))[:3] == RED
    polygons, _ = carom.matplotlib.draw(world, Figure().subplots(), colors={Ink.AWAKE: red})
    assert polygons.get_facecolor().tolist() == [[1, 0, 0, 1]]


@pytest.mark.parametrize(
    ("message", "mistake"),
    [
        ("colors: must be one of .*not 'awak'", {"colors": {"awak": RED}}),
        (r"colors\['awake'\]: there is no colour 'rde'", {"colors": {"awake": "rde"}}),
        (r"colors\['awake'\]\[0\]: must be an integer", {"colors": {"awake": (1.0, 0.0, 0.0)}}),
        (r"colors\['awake'\]: must be a colour's name", {"colors": {"awake": None}}),
        ("view: must have 2 parts, not 4", {"view": (0, 0, 8, 6)}),
    ],
)
def test_a_wrong_colour_or_view_is_named(message, mistake):
    with pytest.raises((TypeError, ValueError), match=message):
        carom.pygame.draw(World(), pygame.Surface((8, 8)), **mistake)


def test_neither_is_imported_with_the_package():
    assert python("import carom, sys; print({'pygame', 'matplotlib'} & {*sys.modules})") == "set()\n"
