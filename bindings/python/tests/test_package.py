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
from carom import _api, _library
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
    assert re.search(r"^Tag: py3-none-(?!any)", importlib.metadata.distribution("carom").read_text("WHEEL"), re.M)
    assert carom.__version__ == importlib.metadata.version("carom")


def test_the_library_exports_what_the_header_declares():
    assert set(output_of("nm", "-D", "--defined-only", "-j", _library.PATH).split()) == declared()


def test_every_function_has_a_public_one_that_calls_it():
    wanted, found = {name for name in declared() if not UNBOUND.fullmatch(name)}, public_functions()
    assert len(wanted) > 300
    assert wanted - found.keys() == set()
    assert [name for name in wanted if "_destroy" not in name and f"_{name}" not in found[name].__code__.co_names] == []


def test_the_library_needs_only_cairo_and_the_c_library():
    needed = re.findall(r"NEEDED.*\[(.*)\]", output_of("readelf", "-d", _library.PATH))
    assert {name for name in needed if not re.match(r"lib[cm]\.|ld-linux", name)} == {"libcairo.so.2"}


def rounded(value):
    if dataclasses.is_dataclass(value):
        return type(value), [rounded(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, tuple | list | np.ndarray):
        return [rounded(each) for each in value]
    return ctypes.c_float(value).value if isinstance(value, float) else value


@pytest.mark.parametrize("function", sorted(name for name in declared() if name.startswith("carom_init_")))
def test_a_struct_has_the_defaults_and_the_size_that_it_has_in_c(function):
    name = function.removeprefix("carom_init_")
    kind = public_functions()[f"carom_{name.title().replace('_', '')}"]
    struct, read = getattr(_api, f"_C{kind.__name__}")(), getattr(_api, f"_read_{name}")
    initialise = _library.bind(function, ctypes.c_void_p, ctypes.c_size_t)
    assert initialise(ctypes.byref(struct), ctypes.sizeof(struct)) == 0
    assert rounded(kind()) == rounded(read(struct, *[None] * (read.__code__.co_argcount - 1)))
    assert initialise(ctypes.create_string_buffer(4096), ctypes.sizeof(struct) + 8) != 0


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
    output = output_of(sys.executable, "-B", "-c", f"exec(open({str(script)!r}).read())", cwd=ROOT)
    assert "thud" in output and "'speed': 150, 'spin': 10" in output
