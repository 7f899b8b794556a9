"""The wheel itself, and whether it has all of the C interface."""

import ctypes
import dataclasses
import importlib.metadata
import inspect
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import carom
from carom import _api, _native
from support import ROOT, output_of, python

# They work on raw addresses, or are what the runtime itself calls.
UNBOUND = re.compile(r"carom_(host_\w+|run_task|fail|last_\w+|init_\w+)")


def snake(name):
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "_", name).lower()


def declared():
    return set(re.findall(r"^CAROM_API [^(]*\b(carom_\w+)\(", (ROOT / "include/carom/carom.h").read_text(), re.M))


def public_functions():
    """By the names that they would have in C."""
    found = {}
    for name, value in vars(carom).items():
        is_constant = dataclasses.is_dataclass(type(value)) or isinstance(value, carom.Vec2)
        found[f"carom_{name}"] = getattr(_api, f"_{name}") if is_constant else value
        if inspect.isclass(value):
            for member in vars(value):
                short = {"__init__": "create", "_destroy": "destroy"}.get(member, member)
                found[f"carom_{snake(name)}_{short}"] = getattr(value, member, None)
    return found


def test_it_is_installed_outside_the_checkout_and_is_typed():
    folder = Path(carom.__file__).parent
    assert folder.is_relative_to(sys.prefix) and not folder.is_relative_to(ROOT)
    assert (folder / "py.typed").exists()
    assert re.search(r"^Tag: cp311-abi3-manylinux_", importlib.metadata.distribution("carom").read_text("WHEEL"), re.M)
    assert carom.__version__ == importlib.metadata.version("carom")


def test_the_module_has_what_the_header_declares_and_exports_nothing_else():
    assert output_of("nm", "-D", "--defined-only", "-j", _native.__file__).split() == ["PyInit__native"]
    assert all(_native.function(name) for name in declared() if not (UNBOUND.fullmatch(name) or "_destroy" in name))


def test_the_wheel_has_the_licences_of_what_it_links():
    texts = {each.stem: each.read_text() for each in importlib.metadata.files("carom") if "licenses" in each.parts}
    assert texts.keys() == {"LICENSE", "fmt", "gcc-runtime", "nlohmann-json", "pugixml", "zlib", "zstd"}
    assert all("Copyright" in text for text in texts.values())


def test_every_function_has_a_public_one_that_calls_it():
    wanted, found = {name for name in declared() if not UNBOUND.fullmatch(name)}, public_functions()
    assert len(wanted) > 300
    assert wanted - found.keys() == set()
    assert [name for name in wanted if "_destroy" not in name and f"_{name}" not in found[name].__code__.co_names] == []


def test_the_module_needs_only_the_c_library_and_its_unwinder():
    needed = re.findall(r"NEEDED.*\[(.*)\]", output_of("readelf", "-d", _native.__file__))
    assert needed and [name for name in needed if not re.match(r"lib(c|m|gcc_s)\.|ld-linux", name)] == []


def test_without_cairo_only_a_raster_picture_is_refused(tmp_path):
    # An empty library of that name, once it is loaded, hides the real one.
    output_of("cc", "-shared", "-xc", "/dev/null", "-Wl,-soname,libcairo.so.2", "-o", tmp_path / "empty.so")
    code = f"""
import carom, ctypes
world = carom.World()
print("<svg" in world._repr_svg_(), "cairo" in open("/proc/self/maps").read())
ctypes.CDLL({str(tmp_path / "empty.so")!r})
try:
    world.picture()
except carom.Error as error:
    print("libcairo2" in error.cause, world._repr_png_())
"""
    assert python(code) == "True False\nTrue None\n"


def rounded(value):
    if dataclasses.is_dataclass(value):
        return type(value), [rounded(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, tuple | list | np.ndarray):
        return [rounded(each) for each in value]
    return ctypes.c_float(value).value if isinstance(value, float) else value


@pytest.mark.parametrize("function", sorted(name for name in declared() if name.startswith("carom_init_")))
def test_a_struct_has_the_defaults_that_it_has_in_c(function):
    name = function.removeprefix("carom_init_")
    kind = public_functions()[f"carom_{name.title().replace('_', '')}"]
    in_c = _native.function(function)()
    if kind is carom.LevelOptions:
        # C has null here, which stands for this default of the field and not for that of any zone.
        in_c.water_zone = carom.Zone(drag=3, density=2)
    assert rounded(kind()) == rounded(in_c)


def test_comments_become_docstrings():
    assert carom.World.step.__doc__.startswith("Advances by `dt` seconds")
    assert list(inspect.signature(carom.World.cast_ray).parameters) == ["self", "from_", "to", "filter"]


def test_dask_is_not_imported_for_a_local_sweep():
    code = "import carom, sys; carom.sweep(dict, [{}]); print({'dask', 'distributed', 'cloudpickle'} & {*sys.modules})"
    assert python(code) == "set()\n"


def test_the_code_in_the_manual_runs(tmp_path):
    snippets = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(), re.M | re.S)
    assert len(snippets) >= 9
    # The workers of a cluster would run all of a script again.
    script = tmp_path / "manual.py"
    script.write_text("\n".join(snippets))
    about_pygames_build = "-Wignore:Your system is avx2 capable"
    output = output_of(sys.executable, "-B", about_pygames_build, "-c", f"exec(open({str(script)!r}).read())", cwd=ROOT)
    assert "thud" in output and "'speed': 150, 'spin': 10" in output


def test_the_code_for_those_who_come_from_pymunk_runs():
    snippets = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/from-pymunk.md").read_text(), re.M | re.S)
    assert len(snippets) >= 2 and "landed at" in python("\n".join(snippets))


def test_mypy_takes_any_vector_and_refuses_what_is_none(tmp_path):
    (tmp_path / "game.py").write_text("""
import carom, carom.pygame, numpy, pygame
world = carom.World()
body = world.add(carom.BodyDef(position=pygame.Vector2(1, 2)), carom.ColliderDef(carom.Polygon([pygame.Vector2()])))
body.set_velocity(numpy.zeros(2))
body.apply_force(pygame.Vector2(1, 2), body.position().rotated(body.velocity().dot(pygame.Vector2())))
pygame.draw.circle(pygame.Surface((1, 1)), "red", body.position(), body.velocity().length)
body.set_position("here")  # type: ignore[arg-type]
body.set_position(1.5)  # type: ignore[arg-type]
""")
    assert "Success" in output_of(sys.executable, "-m", "mypy", "--strict", "game.py", cwd=tmp_path)
