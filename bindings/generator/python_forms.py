"""How each type of the description is annotated, checked, packed for C and read from C in Python.

Each method gives a Python expression. `value` is one too, and `place` is one for the name that an error gives.
"""

import keyword
import re

from c_forms import c_name
from declarations import split_at_commas
from interface import Definition, Interface, Kind, Member, Type, snake

TUPLES = ("Vec2", "Vec3", "Cell", "GridCell")
FLOATS = ("float", "double")
POINTER = "_ct.c_void_p"
WORDS = {"::": ".", "throws": "raises", "Throws": "Raises", "Null ": "None ", "Fills `out` with": "Gives"}
WORDS |= dict.fromkeys(("The default id", "a handle that does not exist", "a handle whose `exists()` is false"), "None")
WORDS |= {", and this handle then does not exist": ""}


def python_name(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def is_bytes(type: Type) -> bool:
    return type.kind is Kind.LIST and type.meaning in ("Bytes", "Text")


def is_cells(type: Type) -> bool:
    return type.kind is Kind.LIST and type.inner.name == "uint16_t"


def integer_range(name: str) -> str:
    if name == "size_t":
        return "0, _sys.maxsize"
    bits = int(re.sub(r"\D", "", name))
    return f"0, 2**{bits} - 1" if name.startswith("u") else f"-(2**{bits - 1}), 2**{bits - 1} - 1"


def c_type(type: Type) -> str:
    """The ctypes type of a value itself."""
    if type.kind is Kind.SCALAR:
        return f"_ct.c_{type.name if type.name == 'size_t' else type.name.removesuffix('_t')}"
    shared = {Kind.ENUM: "_ct.c_uint8", Kind.ID: "_Id", Kind.OBJECT: POINTER, Kind.TEXT: "_ct.c_char_p"}
    shared |= {Kind.LIST: "_calls.List", Kind.CALLBACK: "_calls.Hooks"}
    return shared.get(type.kind) or f"_C{c_name(type).removeprefix('Carom')}"


def stored_type(type: Type) -> str:
    """As a field, or as an item of a list in a struct."""
    held = type.inner if type.kind is Kind.OPTIONAL else type
    return POINTER if held.kind is Kind.RECORD else c_type(type)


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

    def needs_call(self, type: Type) -> bool:
        """Whether its C form points to something, which a `Call` must keep, or has an id, which that must check."""
        return self.holds(type, Kind.RECORD, Kind.VARIANT, Kind.LIST, Kind.TEXT, Kind.OBJECT, Kind.CALLBACK, Kind.ID)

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
            if is_cells(type) or type.meaning or type.inner.name == "Vec2":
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
            return f"{type.name}._of(None, _Id())"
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

    def checked(self, type: Type, value: str, place: str) -> str:
        """The value in its usual form, which is that of `hint`."""
        if type.kind is Kind.SCALAR:
            if type.name in (*FLOATS, "bool"):
                return f"_checks.{'boolean' if type.name == 'bool' else 'real'}({value}, {place})"
            if type.meaning == "Layers":
                return f"_checks.layers({value}, {place})"
            return f"_checks.integer({value}, {place}, {integer_range(type.name)})"
        if type.kind is Kind.ENUM:
            return f"_checks.member({value}, {place}, {type.name})"
        if type.kind is Kind.OPTIONAL:
            return f"(None if {value} is None else {self.checked(type.inner, value, place)})"
        if type.kind is Kind.CALLBACK:
            return f"_checks.function({value}, {place})"
        if type.kind is Kind.LIST:
            if type.meaning or is_cells(type):
                return value
            if type.inner.name == "Vec2":
                return f"_checks.points({value}, {place})"
            return f"_checks.each({value}, {place}, lambda _x, _at: {self.checked(type.inner, '_x', '_at')})"
        if type.name == "Vec2":
            return f"_checks.vec2({value}, {place})"
        if type.kind is Kind.VARIANT or type.name in TUPLES or self.is_pair(type):
            return f"_as_{snake(type.name)}({value}, {place})"
        instance = f"_checks.instance({value}, {place}, {'str' if type.kind is Kind.TEXT else type.name})"
        return f"(None if {value} is None else {instance})" if type.nullable else instance

    def packed(self, type: Type, value: str, place: str, kept: bool = False) -> str:
        """The value in the form of `c_type`."""
        if type.kind is Kind.SCALAR:
            return self.checked(type, value, place)
        if type.kind is Kind.ENUM:
            return f"_{snake(type.name).upper()}.index({self.checked(type, value, place)})"
        if type.kind is Kind.ID:
            return f"_call.id({value}, {place}, {type.name}, {type.nullable})"
        if type.kind is Kind.TEXT:
            return f"_call.text(_checks.{'path' if type.meaning else 'text'}({value}, {place}))"
        if type.kind is Kind.OBJECT:
            given = f"_call.object({value}, {place}, {type.name}, {type.mutable}, {kept})"
            return f"(None if {value} is None else {given})" if type.nullable else given
        if type.kind is Kind.CALLBACK:
            return f"_call.callback({value}, {place}, _enter_{snake(type.name)})"
        if type.kind is Kind.LIST:
            return f"_calls.List(*{self.array(type, value, place, in_struct=True)})"
        if type.kind is Kind.OPTIONAL:
            inner = self.packed(type.inner, value, place)
            return f"({c_type(type)}() if {value} is None else {c_type(type)}(True, {inner}))"
        return f"_pack_{snake(type.name)}({value}, {place}{', _call' * self.needs_call(type)})"

    def stored(self, type: Type, value: str, place: str, kept: bool = False) -> str:
        """The value in the form of `stored_type`."""
        if type.kind is Kind.OPTIONAL and type.inner.kind is Kind.RECORD:
            return f"(None if {value} is None else {self.stored(type.inner, value, place)})"
        packed = self.packed(type, value, place, kept)
        return f"_call.address({packed})" if type.kind is Kind.RECORD else packed

    def array(self, type: Type, value: str, place: str, in_struct: bool = False) -> str:
        """A list's address and its count."""
        item = type.inner
        if is_bytes(type):
            check = "contents" if type.meaning == "Text" else "data"
            return (
                f"_call.buffer({value}, {place})" if type.mutable else f"_call.data(_checks.{check}({value}, {place}))"
            )
        if is_cells(type):
            return f"_call.numbers({value}.ravel())"
        if type.meaning == "Rows" or item.name == "Vec2":
            return f"_call.numbers(_checks.rows({value}, {place}, {self.floats_in(item)}))"
        if item.kind is Kind.ID:
            return f"_call.ids({value}, {place}, {item.name})"
        if item.kind is Kind.OBJECT:
            return f"_call.objects({value}, {place}, {item.name})"
        kind, pack = (stored_type, self.stored) if in_struct else (c_type, self.packed)
        return f"_call.array({kind(item)}, _checks.each({value}, {place}, lambda _x, _at: {pack(item, '_x', '_at')}))"

    def read(self, type: Type, value: str) -> str:
        """The Python value of one in the form of `c_type`. Ids belong to `_world`."""
        if type.kind is Kind.SCALAR:
            return value
        if type.kind is Kind.ENUM:
            return f"_{snake(type.name).upper()}[{value}]"
        if type.kind is Kind.ID:
            return f"{type.name}.{'_or_none' if type.nullable else '_of'}(_world, {value})"
        if type.kind is Kind.TEXT:
            return f"_library.text_from({value})"
        if type.kind is Kind.OPTIONAL:
            return f"({self.read(type.inner, value + '.value')} if {value}.present else None)"
        if type.kind in (Kind.OBJECT, Kind.CALLBACK) or (is_bytes(type) and type.mutable):
            return "None"  # only ever a default
        if is_bytes(type):
            return f"_Bytes(_calls.items_at(_ct.c_char, {value}.items, {value}.count))"
        if type.kind is Kind.LIST:
            items = f"_calls.items_at({stored_type(type.inner)}, {value}.items, {value}.count)"
            if is_cells(type):
                return f"_np.array({items}, _np.uint16)"
            each = f"{self.read_stored(type.inner, '_x')} for _x in {items}"
            return f"dict({each})" if type.meaning == "Map" else f"[{each}]"
        if type.name == "Vec2":
            return f"_tuple(Vec2, ({value}.x, {value}.y))"
        return f"_read_{snake(type.name)}({value}{', _world' * self.holds(type, Kind.ID)})"

    def read_stored(self, type: Type, value: str) -> str:
        record = type.inner if type.kind is Kind.OPTIONAL else type
        if record.kind is not Kind.RECORD:
            return self.read(type, value)
        otherwise = f"{record.name}()" if type is record else "None"
        return f"({self.read(record, f'{c_type(record)}.from_address({value})')} if {value} else {otherwise})"


def docstring(doc: str, indent: str) -> str:
    """Python has copies where C++ has views, and its own words."""
    doc = re.sub(r"\s*Valid\s+until\s+[^.]*\.", "", doc).strip()
    for cpp, python in WORDS.items():
        doc = doc.replace(cpp, python)
    if not doc:
        return ""
    lines = doc.replace("\\", "\\\\").replace('"', '\\"').splitlines()
    return f'{indent}"""' + f"\n{indent}".join(lines) + '"""\n'
