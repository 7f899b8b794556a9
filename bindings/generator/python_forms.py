"""How each type of the description is annotated in Python, and how its defaults are written."""

import keyword
import re

from choices import FLAT
from declarations import split_at_commas
from interface import Definition, Function, Interface, Kind, Member, Type, snake

TUPLES = ("Vec2", "Vec3", "Cell", "GridCell")
FLOATS = ("float", "double")
# Lists of these come as NumPy record arrays, since there may be very many.
RECORD_ARRAYS = ("Particle", "RopeNode", "FluidParticle", "SoftNode")
WORDS = {"::": ".", "throws": "raises", "Throws": "Raises", "Null ": "None ", "Fills `out` with": "Gives"}
WORDS |= dict.fromkeys(("The default id", "a handle that does not exist", "a handle whose `exists()` is false"), "None")
WORDS |= {", and this handle then does not exist": ""}


def python_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def is_bytes(type: Type) -> bool:
    return type.kind is Kind.LIST and type.meaning in ("Bytes", "Text")


def is_cells(type: Type) -> bool:
    return type.kind is Kind.LIST and type.inner.name == "uint16_t"


def is_array(type: Type) -> bool:
    """Whether a parameter is taken as a NumPy array of floats."""
    return type.kind is Kind.LIST and (type.meaning == "Rows" or type.inner.name == "float")


def has_records(type: Type) -> bool:
    return type.kind is Kind.LIST and type.inner.name in RECORD_ARRAYS


def gives_rows(function: Function) -> bool:
    return function.result.meaning == "Rows" or (function.c_name in FLAT and not has_records(function.result))


def gives_flags(function: Function) -> bool:
    return function.result.kind is Kind.LIST and function.name.endswith("_flags")


def is_lazy(callback: Definition) -> bool:
    """Whether it only edits one struct, whose fields are then converted as it reads them."""
    edits = [each.type.kind is Kind.RECORD and each.type.mutable for each in callback.members]
    return edits == [True] and callback.result.kind is Kind.VOID


def or_none(hint: str, allowed: bool = True) -> str:
    return f"{hint} | None" if allowed and not hint.endswith("| None") else hint


class Forms:
    def __init__(self, interface: Interface) -> None:
        self.interface = interface

    def members(self, type: Type | Definition) -> list[Member]:
        """Those that Python has."""
        return [each for each in self.interface.definitions[type.name].members if not self.is_hidden(each.type)]

    def is_hidden(self, type: Type) -> bool:
        return self.interface.is_c_only(type)

    def holds(self, type: Type, *kinds: Kind) -> bool:
        if type.kind in kinds:
            return True
        if type.item:
            return self.holds(type.item, *kinds)
        is_struct = type.kind in (Kind.VALUE, Kind.RECORD, Kind.VARIANT)
        return is_struct and any(self.holds(each.type, *kinds) for each in self.members(type))

    def gives_array(self, function: Function) -> bool:
        return gives_rows(function) or has_records(function.result) or gives_flags(function)

    def record_field(self, member: Member) -> str:
        """Its part of a NumPy dtype."""
        if width := self.floats_in(member.type):
            return f'("{member.name}", _np.float32{f", {width}" * (width > 1)})'
        return f'("{member.name}", _np.{member.type.name.removesuffix("_t")})'

    def floats_in(self, type: Type) -> int:
        """0 unless it is made of floats alone."""
        if type.kind is Kind.VALUE:
            counts = [self.floats_in(each.type) for each in self.members(type)]
            return sum(counts) if all(counts) else 0
        return int(type.name == "float")

    def is_pair(self, type: Type) -> bool:
        """A struct such as `Limits` or `Pose`, for which a tuple will do."""
        if type.kind is not Kind.VALUE or type.name in TUPLES:
            return False
        return [each.type.name in (*FLOATS, "Vec2") for each in self.members(type)] == [True, True]

    def scalar_hint(self, type: Type) -> str:
        return "float" if type.name in FLOATS else "bool" if type.name == "bool" else "int"

    def hint(self, type: Type) -> str:
        """Of a result or an attribute."""
        if type.kind is Kind.SCALAR:
            return self.scalar_hint(type)
        if type.kind is Kind.OPTIONAL:
            return or_none(self.hint(type.inner))
        if type.kind is Kind.CALLBACK:
            return or_none(self.given_hint(type))
        if is_bytes(type):
            return "_checks.Writable | None" if type.mutable else "_Bytes"
        if type.kind is Kind.LIST:
            if type.meaning == "Map":
                return f"dict[str, {self.hint(self.members(type.inner)[1].type)}]"
            return "NDArray[_np.uint16]" if is_cells(type) else f"list[{self.hint(type.inner)}]"
        return {Kind.VOID: "None", Kind.TEXT: "str"}.get(type.kind) or or_none(type.name, type.nullable)

    def given_hint(self, type: Type) -> str:
        """Of a parameter."""
        if type.kind is Kind.ENUM:
            return f"{type.name} | Literal[{', '.join(repr(snake(each.name)) for each in self.members(type))}]"
        if type.kind is Kind.OPTIONAL:
            return or_none(self.given_hint(type.inner))
        if type.kind is Kind.CALLBACK:
            definition = self.interface.definitions[type.name]
            result = definition.result
            answer = "object" if result.kind is Kind.VOID or result.name == "bool" else self.given_hint(result)
            return f"Callable[[{', '.join(self.hint(each.type) for each in definition.members)}], {answer}]"
        if is_bytes(type) and not type.mutable:
            return "_checks.Bytes" + " | str" * (type.meaning == "Text")
        if type.kind is Kind.LIST and type.meaning in ("", "Rows"):
            if is_cells(type) or is_array(type) or type.inner.name == "Vec2":
                return "_checks.Numbers | _checks.Table"
            return f"{self.given_hint(type.inner)} | Iterable[{self.given_hint(type.inner)}]"
        if self.is_pair(type):
            return f"{type.name} | tuple[{', '.join(self.given_hint(each.type) for each in self.members(type))}]"
        if type.name in TUPLES:
            return "_checks.Numbers"
        return "str | PathLike[str]" if type.meaning == "Path" else self.hint(type)

    def default(self, type: Type, cpp: str) -> str:
        if type.kind is Kind.ENUM:
            return f"{type.name}.{snake(cpp.rpartition('::')[2]).upper()}"
        if type.kind is Kind.SCALAR:
            cpp = cpp.replace("'", "_")
            if "infinity" in cpp:
                return "-" * cpp.startswith("-") + "_np.inf"
            if type.name in FLOATS:
                return cpp if cpp[0].isalpha() else repr(float(cpp.removesuffix("f")))
            return cpp.capitalize() if type.name == "bool" else cpp.replace("::", ".")
        if type.kind in (Kind.VALUE, Kind.RECORD):
            return self.struct_default(type, cpp) if cpp.startswith("{") else cpp
        if type.kind is Kind.TEXT and cpp != "{}":
            return cpp
        if cpp not in ("{}", "nullptr"):
            raise SyntaxError(f"the default {cpp} cannot be written in Python")
        if type.kind is Kind.ID and not type.nullable:
            return f"{type.name}._of(None, 0, 0)"
        if type.kind is Kind.VARIANT:
            return self.default(self.members(type)[0].type, cpp)
        if type.kind is Kind.LIST and not type.mutable:
            empty = "_np.zeros(0, _np.uint16)" if is_cells(type) else "{}" if type.meaning == "Map" else "[]"
            return 'b""' if is_bytes(type) else empty
        return '""' if type.kind is Kind.TEXT else "None"

    def struct_default(self, type: Type, cpp: str) -> str:
        types, given = {each.name: each.type for each in self.members(type)}, []
        for name, part in zip(types, split_at_commas(cpp[1:-1]), strict=False):
            if named := re.fullmatch(r"\.(\w+) = (.*)", part):
                name, part = named.groups()
            given.append(f"{name}={self.default(types[name], part)}")
        return f"{type.name}({', '.join(given)})"


def docstring(doc: str, indent: str) -> str:
    """Python has copies where C++ has views, and its own words."""
    doc = re.sub(r"\s*Valid\s+until\s+[^.]*\.", "", doc).strip()
    for cpp, python in WORDS.items():
        doc = doc.replace(cpp, python)
    if not doc:
        return ""
    lines = doc.replace("\\", "\\\\").replace('"', '\\"').splitlines()
    return f'{indent}"""' + f"\n{indent}".join(lines) + '"""\n'
