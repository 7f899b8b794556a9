"""The reader of headers refuses each declaration that it would otherwise lose or misread."""

import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2] / "bindings/generator"))
from declarations import read_header

IN_A_NAMESPACE = [
    "template <class T> T twice(T value);",
    "auto speed() -> float;",
    "constexpr float half(float value) { return value / 2; }",
    "typedef float Seconds;",
    "using std::size_t;",
    "static_assert(sizeof(int) == 4);",
    "union Either { int whole; float real; };",
    "struct alignas(16) Wide { float x; };",
    "struct Both : First, Second { float x; };",
    "inline namespace v2 { void go(); }",
    "[[deprecated]] void old();",
    "void print(const char* format, ...);",
    "#ifdef FAST\nvoid go();\n#endif",
    "#define LIMIT 4",
]
IN_A_STRUCT = [
    "float x, y;",
    "float x = 0, y = 0;",
    "float corners[4];",
    "unsigned flag : 1;",
    "unsigned count;",
    "static constexpr int most = 4;",
    "enum class Mode { On, Off };",
    "struct Inner { int x; };",
    "float operator[](int index) const;",
    "explicit operator bool() const;",
    "friend void swap(Thing& a, Thing& b);",
    "float take() &&;",
]


def read(text):
    return read_header(f"namespace carom {{\n{text}\n}}").scopes[0]


class Declarations(unittest.TestCase):
    def test_what_it_does_not_know_is_refused(self):
        wrapped = [f"struct Thing {{\n{each}\n}};" for each in IN_A_STRUCT]
        for text in [*IN_A_NAMESPACE, *wrapped, "class Thing {\npublic:\nfloat x;\n};"]:
            with self.subTest(text), self.assertRaises(SyntaxError):
                read(text)

    def test_the_plain_style_is_read(self):
        thing = read("struct Thing {\n/// Far.\nstd::optional<Vec2> at{};\nfloat size(int n = 2) const;\n};").scopes[0]
        self.assertEqual([(v.name, v.type, v.doc) for v in thing.variables], [("at", "std::optional<Vec2>", "Far.")])
        self.assertEqual([(r.name, r.const, r.parameters[0].default) for r in thing.routines], [("size", True, "2")])


if __name__ == "__main__":
    unittest.main()
