#!/usr/bin/env python3
"""Prints the `csharp` blocks of a page as one test. A line that prints and has a comment must print that comment.
Usage: page_as_test.py PAGE"""

import json
import re
import sys
from pathlib import Path


def checked(found: re.Match[str]) -> str:
    return f'Expect.Equal({json.dumps(found[2])}, System.FormattableString.Invariant($"{{({found[1]})}}"));'


def main(page: Path) -> None:
    text = page.read_text("utf-8")
    directives, types, statements = [], [], []
    for block in re.finditer(r"^```csharp\n(.*?)^```", text, re.M | re.S):
        for number, line in enumerate(block[1].splitlines(), text.count("\n", 0, block.start(1)) + 1):
            if re.fullmatch(r"using [\w.]+;", line):
                directives.append(line)
            elif line.startswith("struct "):
                types.append(line)
            else:
                statements += [
                    f'#line {number} "{page}"',
                    re.sub(r"Console.WriteLine\((.*)\); +// (.*)", checked, line),
                ]
    if not statements:
        sys.exit(f"{page} has no snippets")
    opening = "static class ManualTests { public static void TheSnippetsPrintWhatTheySay() {"
    print(*directives, *types, opening, *statements, "}}", sep="\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
