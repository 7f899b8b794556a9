#!/usr/bin/env python3
"""Builds and runs the C and Lua snippets of docs/c.md. Usage: check_manual.py c|lua LIBRARY_FOLDER"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def main(language: str, library: str) -> None:
    page = (ROOT / "docs/c.md").read_text("utf-8")
    (snippet,) = re.findall(rf"^```{language}\n(.*?)^```", page, re.M | re.S)
    if language == "c":
        source = (
            f'#include <carom/carom.h>\n#include <stdio.h>\nint main(void) {{\n{snippet}printf("%.2f", position.y);}}'
        )
        build = ["cc", "-std=c11", "-Wall", "-Werror", f"-I{ROOT}/include", "a.c", f"-L{library}", "-lcarom_c"]
        name, run, expected = "a.c", ["./a.out"], "5.00"
    else:
        build = ["cp", f"{ROOT}/include/carom/carom.h", "."]
        source, name, run, expected = snippet, "a.lua", ["luajit", "a.lua"], "0.1"
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / name).write_text(source, "utf-8")
        subprocess.run(build, cwd=folder, check=True)
        printed = subprocess.check_output(run, cwd=folder, env=os.environ | {"LD_LIBRARY_PATH": library}, text=True)
    if printed.strip() != expected:
        sys.exit(f"the snippet printed {printed!r}, not {expected!r}")


if __name__ == "__main__":
    main(*sys.argv[1:])
