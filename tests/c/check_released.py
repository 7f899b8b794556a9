#!/usr/bin/env python3
"""Fails if `carom.h` has lost or changed anything in released.txt. With --write, it then brings that file up to date.

The header is made from the C++ headers, and the other bindings from the same description, so this guards them all.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

RELEASED = Path(__file__).with_name("released.txt")
HEADER = Path(__file__).resolve().parents[2] / "include/carom/carom.h"


def declarations(header: str) -> Iterator[str]:
    """One line for each. An enumeration, and a struct with a size, are left open at the end, where they may grow."""
    code = re.sub(r"//.*", "", header)
    yield from (f"{constant};" for constant in re.findall(r"^#define (CAROM_\w+ .+)", code, re.MULTILINE))
    code = " ".join(re.sub(r"^#.*", "", code, flags=re.MULTILINE).split())
    yield from re.findall(r"typedef (\w+ \w+;)", code)
    yield from re.findall(r"enum \{ (.*?) \};", code)
    for name, fields in re.findall(r"typedef struct (\w+) \{ (.*?) \} \1;", code):
        # A union that ends with a pointer keeps its size and layout when it gains more of them.
        if more := re.search(r"union \{[^}]*?\* \w+;((?: const \w+\* \w+;)+) \};", fields):
            yield from (f"{name} may hold{member}" for member in re.findall(r".*?;", more[1]))
            fields = fields[: more.start(1)] + fields[more.end(1) :]
        yield f"{name} {{ {fields}" + ("" if fields.startswith("size_t size;") else " }")
    yield from re.findall(r"CAROM_API (.*?;)", code)


def main() -> int:
    today = sorted(declarations(HEADER.read_text("utf-8")))
    released = RELEASED.read_text("utf-8").splitlines()
    lost = [line for line in released if not any(each.startswith(line) for each in today)]
    for line in lost:
        print(f"carom.h no longer has, in this form: {line}", file=sys.stderr)
    if not lost and sys.argv[1:] == ["--write"]:
        RELEASED.write_text("".join(f"{line}\n" for line in today), "utf-8", newline="\n")
    return 1 if lost or not released else 0


if __name__ == "__main__":
    sys.exit(main())
