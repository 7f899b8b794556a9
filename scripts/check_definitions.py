#!/usr/bin/env python3
"""Checks that no type, function or variable with linkage is defined in two files. The compiler sees only one unity
file at a time, and the linker silently keeps one of two inline definitions. Usage: check_definitions.py [ROOT]"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

# Each of these defines the same names for another processor, and a file includes one of them.
ALTERNATIVES = re.compile(r"src/base/lanes/lanes_\w+\.hpp")
CTAGS = [
    "ctags",
    "--language-force=C++",
    "--kinds-C++=cfgstuv",
    "--fields=+nS",
    "--fields-C++=+{properties}{specialization}",
    "--output-format=json",
    "-L",
    "-",
]


def definitions(root: Path) -> Iterator[tuple[str, str]]:
    """The qualified name and the file of each."""
    files = [
        path.relative_to(root) for folder in ("include", "src", "apps") for path in root.glob(f"{folder}/**/*.[ch]pp")
    ]
    listed = "\n".join(str(path) for path in files if not ALTERNATIVES.fullmatch(path.as_posix()))
    found = subprocess.run(CTAGS, input=listed, cwd=root, capture_output=True, text=True, check=True).stdout
    for tag in map(json.loads, found.splitlines()):
        scope = tag.get("scope", "")
        if (
            "__anon" in scope + tag["name"]
            or "static" in tag.get("properties", "")
            or tag.get("scopeKind") == "function"
        ):
            continue
        # The names of parameters do not tell two functions apart.
        parameters = re.sub(r"(?<=[\w>&*]) ?(?<=[ &*])\w+(?=[,)])", "", tag.get("signature", ""))
        yield f"{scope}::{tag['name']}{tag.get('specialization', '')}{parameters}", tag["path"]


def objections(root: Path) -> Iterator[str]:
    places: dict[str, set[str]] = defaultdict(set)
    for name, path in definitions(root):
        places[name].add(path)
    for name, paths in sorted(places.items()):
        if len(paths) > 1:
            yield f"{name} is defined in {' and '.join(sorted(paths))}"


if __name__ == "__main__":
    sys.exit("\n".join(objections(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).resolve().parents[1])) or 0)
