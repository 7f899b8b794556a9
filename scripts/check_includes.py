#!/usr/bin/env python3
"""Checks that includes point one way: a folder of src/ sees only the layers below it, and the core and the public
headers see no library but the standard one. Usage: check_includes.py [ROOT]"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# From the bottom up. Folders of one layer do not see each other.
LAYERS = (
    "base motion geometry bodies collision dynamics arcade puppet,navigation codec state edit things cutting,matter "
    "step save api drivers network text json scenes,levels render"
).split()
LAYER_OF = {folder: layer for layer, folders in enumerate(LAYERS) for folder in folders.split(",")}
TOP_OF_CORE = LAYER_OF["network"]
OUTSIDE_CORE = {"carom/files.hpp", "carom/level.hpp", "carom/picture.hpp", "carom/scene.hpp"}
# Standard headers have no extension. These others come with the compiler, the last two for `getpid`.
COMPILER_HEADER = re.compile(r"[a-z_]+|\w*intrin\.h|arm_neon\.h|wasm_simd128\.h|cpuid\.h|unistd\.h|process\.h")
INCLUDE = re.compile(r'\s*#\s*include\s*([<"])(.+?)[>"]')


def objection(folder: str | None, header: str, bracketed: bool) -> str | None:
    """Why a file in `folder`, or a public header if that is None, may not include `header`."""
    in_core = folder is not None and LAYER_OF[folder] <= TOP_OF_CORE
    other = header.partition("/")[0]
    if other == "carom":
        return "it is not part of the core" if in_core and header in OUTSIDE_CORE else None
    if other not in LAYER_OF or ".." in header:
        if not bracketed:
            return "name it from src/, with its folder"
        may_use_libraries = folder is not None and not in_core
        return None if may_use_libraries or COMPILER_HEADER.fullmatch(header) else "only the standard library may be"
    if folder is None:
        return "it is not public"
    return None if other == folder or LAYER_OF[other] < LAYER_OF[folder] else f"{other} is not below {folder}"


def objections(root: Path) -> Iterator[str]:
    for path in sorted([*root.glob("src/**/*.[ch]pp"), *root.glob("include/**/*.hpp")]):
        name = path.relative_to(root)
        folder = name.parts[1] if name.parts[0] == "src" else None
        if name.match("src/things/*/keys.cpp"):
            folder = "scenes"
        if folder is not None and folder not in LAYER_OF:
            yield f"{name}: its folder has no place in LAYERS"
            continue
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if (found := INCLUDE.match(line)) and (why := objection(folder, found[2], found[1] == "<")):
                yield f"{name}:{number}: includes {found[2]}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(objections(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1])) or 0)
