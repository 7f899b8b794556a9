"""How each type of the description is spelled in C#, and converted to and from its form in C."""

import re
from collections.abc import Iterable
from xml.sax.saxutils import escape

from c_forms import c_name, element, stored
from declarations import split_at_commas
from interface import Interface, Kind, Member, Type, camel, pascal

SCALARS = {"bool": "bool", "float": "float", "double": "double", "size_t": "long", "void*": "IntPtr"}
SCALARS |= {"int8_t": "sbyte", "int16_t": "short", "int32_t": "int", "int64_t": "long"}
SCALARS |= {"uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong"}
# A C# `bool` is not blittable, and would have every struct that holds one marshalled.
NATIVE_SCALARS = SCALARS | {"bool": "byte", "size_t": "UIntPtr", "CaromTag": "ulong", "CaromLayers": "ulong"}
NATIVE_SCALARS |= {"CaromSides": "Sides", "CaromBuffer": "CaromList"}

# Those that are not also keywords of C++.
KEYWORDS = """
    abstract as base byte checked decimal delegate event finally fixed foreach implicit in interface internal is lock
    null object out override params readonly ref sbyte sealed stackalloc string typeof uint ulong unchecked unsafe
    ushort
""".split()


def local(name: str) -> str:
    return "@" * (camel(name) in KEYWORDS) + camel(name)


def member_name(owner: str, name: str) -> str:
    """A member may not be named as its type."""
    return pascal(name) + "Value" * (pascal(name) == owner)


def summary(doc: str, parameters: Iterable[Member] = ()) -> list[str]:
    """A comment of the headers, with the names that C# has."""
    names = {each.name for each in parameters}

    def renamed(found: re.Match[str]) -> str:
        if not re.fullmatch(r"[\w:.()]+", found[1]):
            return f"<c>{found[1]}</c>"
        parts = re.split(r"::|\.", "CaromException" if found[1] == "Error" else found[1])
        return f"<c>{camel(found[1]) if found[1] in names else '.'.join(map(pascal, parts))}</c>"

    lines = re.sub(r"`([^`]+)`", renamed, escape(doc)).splitlines()
    return [f"/// {line}" for line in ("<summary>", *lines, "</summary>")] if lines else []


def block(opening: str, lines: Iterable[str]) -> list[str]:
    return [opening, "{", *(f"    {line}".rstrip() for line in lines), "}"]


def is_bytes(type: Type) -> bool:
    return type.kind is Kind.LIST and type.meaning in ("Bytes", "Text")


class Forms:
    def __init__(self, interface: Interface) -> None:
        self.interface = interface
        self.types = {c_name(Type(each.kind, name)): each for name, each in interface.definitions.items()}

    def members(self, type: Type) -> list[Member]:
        return self.interface.definitions[type.name].members

    def within(self, type: Type) -> list[Type]:
        """The type, and all that it holds."""
        inner = [type.item] if type.item else []
        if type.kind in (Kind.VALUE, Kind.RECORD, Kind.VARIANT):
            inner = [each.type for each in self.members(type)]
        return [type, *(found for each in inner for found in self.within(each))]

    def holds_handles(self, type: Type) -> bool:
        return any(each.handle for each in self.within(type))

    def is_plain(self, type: Type) -> bool:
        """Whether it is passed without memory of its own."""
        apart = (Kind.LIST, Kind.TEXT, Kind.VARIANT, Kind.OBJECT, Kind.CALLBACK, Kind.RECORD)
        return type.kind not in apart[:-1] and not any(each.kind in apart for each in self.within(type)[1:])

    def is_blittable(self, type: Type) -> bool:
        """Whether the public type has the bytes of the one in C, and so stands for it."""
        if type.kind is Kind.VALUE:
            return all(self.is_blittable(each.type) and self.starts_as_zero(each) for each in self.members(type))
        if type.kind is Kind.SCALAR:
            return type.name not in ("bool", "size_t")
        return type.kind is Kind.ENUM or (type.kind is Kind.ID and not type.handle)

    def starts_as_zero(self, member: Member) -> bool:
        """Whether C#'s `default` is the default of C++."""
        if member.type.kind is Kind.ENUM and member.default:
            return member.default.rpartition("::")[2] in ("{}", self.members(member.type)[0].name)
        return member.default in (None, "{}", "0", "false", "nullptr", "std::nullopt")

    def public(self, type: Type) -> str:
        if type.kind is Kind.VOID:
            return "void"
        if type.kind is Kind.SCALAR:
            return "Sides" if type.meaning == "Sides" else SCALARS[type.name]
        if type.kind is Kind.TEXT:
            return "string"
        if type.kind is Kind.OPTIONAL:
            return f"{self.public(type.inner)}?"
        if type.meaning == "Map":
            return f"IReadOnlyDictionary<{', '.join(self.public(each.type) for each in self.members(type.inner))}>"
        if type.kind is Kind.LIST:
            return "Memory<byte>" if type.mutable and is_bytes(type) else f"{self.public(type.inner)}[]"
        if type.kind is Kind.ID:
            return type.name + "Id" * (not type.handle)
        return type.name + "?" * (type.kind is Kind.OBJECT and type.nullable)

    def span(self, type: Type) -> str:
        return f"{'Span' if type.mutable else 'ReadOnlySpan'}<{self.public(type.inner)}>"

    def native(self, c_type: str) -> str:
        """The C# type that has the layout of one in `carom.h`."""
        if c_type.endswith("*"):
            return "IntPtr"
        if c_type in NATIVE_SCALARS:
            return NATIVE_SCALARS[c_type]
        if c_type not in self.types:
            return "CaromList" if c_type.endswith("List") else c_type
        type = Type(self.types[c_type].kind, self.types[c_type].name)
        if type.kind is Kind.CALLBACK:
            return "CaromCallback"
        return self.public(type) if self.is_blittable(type) else c_type

    def packed(self, type: Type, value: str) -> str:
        """The C form of a value, with a record as itself. What it points to belongs to `_call`."""
        if self.is_blittable(type):
            return value
        if type.kind is Kind.SCALAR:
            return f"ToFlag({value})" if type.name == "bool" else f"ToSize({value})"
        if type.kind is Kind.ID:
            return f"({type.name}Id){value}"
        if type.kind is Kind.TEXT:
            return f'_call.Text({value}, "{value.rpartition(".")[2].lstrip("@")}")'
        if type.kind is Kind.OBJECT:
            return f"_call.Keep({value})"
        if type.kind is Kind.CALLBACK:
            return f"_call.Hand({value}, {type.name}Entry.Address)"
        if type.kind is Kind.LIST:
            return f"_call.Pin({value})" if type.mutable and is_bytes(type) else self.packed_list(type, value)
        if type.kind is Kind.OPTIONAL:
            present = self.stored(type.inner, f"{value}.Value")
            if type.inner.kind is not Kind.RECORD:
                present = f"new {c_name(type)} {{ present = 1, value = {present} }}"
            return f"({value}.HasValue ? {present} : default)"
        return f"ToC({value}{', _call' * (not self.is_plain(type))})"

    def stored(self, type: Type, value: str) -> str:
        """As a field, where a record is held by a pointer."""
        return f"_call.Place({self.packed(type, value)})" if type.kind is Kind.RECORD else self.packed(type, value)

    def packed_list(self, type: Type, value: str, side_by_side: bool = False) -> str:
        item = type.inner
        if type.meaning == "Map":
            value = f"{value}.Select(each => new {item.name}(each.Key, each.Value)).ToArray()"
        if self.is_blittable(item):
            return f"_call.List<{self.public(item)}>({value})"
        one = self.packed(item, "item") if side_by_side else self.stored(item, "item")
        if item.kind is Kind.OBJECT:
            one = f'_call.Use(NotNull(item, "{value}"), changes: {str(item.mutable).lower()})'
        kinds = f"{self.public(item)}, {self.native(element(item) if side_by_side else stored(item))}"
        return f"_call.List<{kinds}>({value}, static (item, _call) => {one})"

    def read(self, type: Type, value: str) -> str:
        """The C# form of a value in C, with a record as itself. Handles belong to `_world`."""
        if self.is_blittable(type):
            return value
        if type.kind is Kind.SCALAR:
            return f"({value} != 0)" if type.name == "bool" else f"(long){value}"
        if type.kind is Kind.ID:
            return f"new {type.name}(_world!, {value})"
        if type.kind is Kind.TEXT:
            return f"TextAt({value})"
        if type.kind in (Kind.OBJECT, Kind.CALLBACK) or (type.kind is Kind.LIST and type.mutable and is_bytes(type)):
            return "default"  # only ever a default
        if type.kind is Kind.LIST:
            items = f"ListAt{self.list_reading(type, value)}"
            return items + ".ToDictionary(each => each.Key, each => each.Value)" * (type.meaning == "Map")
        if type.kind is Kind.OPTIONAL:
            is_record = type.inner.kind is Kind.RECORD
            present = f"{value} != IntPtr.Zero" if is_record else f"{value}.present != 0"
            inner = self.read_stored(type.inner, value if is_record else f"{value}.value")
            return f"({present} ? {inner} : default({self.public(type)}))"
        return f"FromC({value}{', _world' * self.holds_handles(type)})"

    def read_stored(self, type: Type, value: str) -> str:
        if type.kind is not Kind.RECORD:
            return self.read(type, value)
        return f"({value} == IntPtr.Zero ? default : {self.read(type, f'*({c_name(type)}*){value}')})"

    def list_reading(self, type: Type, arguments: str, side_by_side: bool = False) -> str:
        """The type arguments and the arguments of a function of the runtime that reads a list."""
        item = type.inner
        if self.is_blittable(item):
            return f"<{self.public(item)}>({arguments})"
        one = self.read(item, "item") if side_by_side else self.read_stored(item, "item")
        kinds = f"{self.native(element(item) if side_by_side else stored(item))}, {self.public(item)}"
        world = "_world" if self.holds_handles(item) else "null"
        return f"<{kinds}>({arguments}, {world}, static (item, _world) => {one})"

    def default(self, type: Type, cpp: str) -> str:
        """A default of C++, as an expression."""
        if cpp in ("{}", "nullptr", "std::nullopt"):
            return '""' if type.kind is Kind.TEXT else "default"
        if type.kind is Kind.OPTIONAL:
            return self.default(type.inner, cpp)
        if type.kind is Kind.ENUM:
            return f"Carom.{type.name}.{cpp.rpartition('::')[2]}"
        if type.kind is Kind.TEXT or cpp in ("true", "false"):
            return cpp
        if type.kind in (Kind.VALUE, Kind.RECORD) and cpp.endswith("}"):
            return self.struct_default(type, cpp[cpp.index("{") + 1 : -1])
        if type.kind is Kind.VARIANT and cpp.endswith("}"):
            choices = {each.type.name: each.type for each in self.members(type)}
            return self.default(choices[cpp.partition("{")[0]], cpp)
        if type.kind is Kind.LIST and cpp.startswith("{"):
            items = ", ".join(self.default(type.inner, each) for each in split_at_commas(cpp[1:-1]))
            return f"new {self.public(type)} {{ {items} }}"
        if type.kind is Kind.SCALAR and cpp.endswith("::infinity()"):
            return f"{type.name}.{'Negative' if cpp.startswith('-') else 'Positive'}Infinity"
        if type.kind is Kind.SCALAR and re.fullmatch(r"-?[\d.][\w.'+-]*", cpp):
            number = cpp.replace("'", "")
            if type.name in ("float", "double"):
                return repr(float(number.removesuffix("f"))) + "f" * (type.name == "float")
            return "default" if number == "0" else number
        return self.named_constant(cpp)

    def struct_default(self, type: Type, parts: str) -> str:
        types, given = {each.name: each.type for each in self.members(type)}, []
        for name, part in zip(types, split_at_commas(parts), strict=False):
            if named := re.fullmatch(r"\.(\w+) = (.*)", part):
                name, part = named.groups()
            given.append(f"{member_name(type.name, name)} = {self.default(types[name], part)}")
        return f"new {type.name} {{ {', '.join(given)} }}"

    def named_constant(self, cpp: str) -> str:
        name, *fields = cpp.rpartition("::")[2].split(".")
        owners = {each.name: each.result.name for each in self.interface.functions if each.constant}
        owners |= {each.name: constant_owner(each.group, each.type) for each in self.interface.constants}
        if name not in owners:
            raise SyntaxError(f"the default {cpp} cannot be written in C#")
        return ".".join(["Carom", owners[name], *map(pascal, [name, *fields])])


def constant_owner(group: str, type: Type) -> str:
    return "Sides" if type.meaning == "Sides" else pascal(group) or "Library"
