"""Writes the C# package's enums and structs, their twins with the layout of C, and the conversions between the two.

Before C# 10 a struct always starts as zeros. So a field with another default is a property that knows whether it was
set, and `default` and `new BodyDef { ... }` have the defaults of C++.
"""

from c_forms import c_name, stored
from csharp_forms import Forms, block, local, member_name, summary
from interface import Definition, Kind, Member, Type, camel
from write_header import field_name

# Other libraries' vectors take one number for all of their parts, so here none may be left out.
VECTORS = ("Vec2", "Vec3")


def type_of(definition: Definition) -> Type:
    return Type(definition.kind, definition.name)


def enumeration(name: str, doc: str, members: list[tuple[str, str]]) -> list[str]:
    lines = [line for member, about in members for line in (*summary(about), f"{member},")]
    return [*summary(doc), *block(f"public enum {name} : byte", lines)]


def equality(name: str, parts: list[str], readonly: str = "") -> list[str]:
    same = " && ".join(f"{each} == other.{each}" for each in parts) or "true"
    hashed = ["var hash = new HashCode();", *(f"hash.Add({each});" for each in parts), "return hash.ToHashCode();"]
    return [
        f"public {readonly}bool Equals({name} other) => {same};",
        f"public {readonly}override bool Equals(object? obj) => obj is {name} other && Equals(other);",
        *block(f"public {readonly}override int GetHashCode()", hashed),
        f"public static bool operator ==({name} left, {name} right) => left.Equals(right);",
        f"public static bool operator !=({name} left, {name} right) => !left.Equals(right);",
    ]


def native_struct(name: str, fields: list[str], layout: str = "Sequential") -> list[str]:
    return [f"[StructLayout(LayoutKind.{layout})]", *block(f"internal struct {name}", fields)]


class Structs:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.inputs = forms.interface.inputs()

    def field(self, owner: str, member: Member) -> list[str]:
        forms, type = self.forms, member.type
        name, kind, own = member_name(owner, member.name), forms.public(type), f"_{camel(member.name)}"
        lines = summary(member.doc)
        if not forms.starts_as_zero(member):
            getter = f"readonly get => {own}IsSet ? {own} : ({kind})({forms.default(type, member.default or '')});"
            lines += block(f"public {kind} {name}", [getter, f"set {{ {own} = value; {own}IsSet = true; }}"])
            return [*lines, f"private {kind} {own};", f"private bool {own}IsSet;"]
        if type.kind is Kind.TEXT:
            empty = '""'
        elif type.meaning == "Map":
            empty = f"new {kind.removeprefix('IReadOnly')}()"
        elif kind.endswith("[]"):
            empty = f"Array.Empty<{kind[:-2]}>()"
        else:
            return [*lines, f"public {kind}{'?' * (type.kind is Kind.CALLBACK)} {name};"]
        lines.append(f"public {kind} {name} {{ readonly get => {own} ?? {empty}; set => {own} = value; }}")
        return [*lines, f"private {kind}? {own};"]

    def constructor(self, definition: Definition) -> list[str]:
        """A field whose default is no constant of C# takes null for it."""
        declared, lines = [], []
        for each in definition.members:
            kind, name = self.forms.public(each.type), local(each.name)
            assignment = f"{member_name(definition.name, each.name)} = {name}"
            default = self.forms.default(each.type, each.default or "{}")
            if definition.name in VECTORS:
                declared.append(f"{kind} {name}")
            elif each.type.kind is Kind.LIST:
                declared.append(f"{kind}? {name} = null")
                assignment = f"if ({name} != null) {assignment}"
            elif each.type.kind is Kind.VALUE and default != "default":
                declared.append(f"{kind}? {name} = null")
                assignment = f"if ({name} != null) {assignment}.Value"
            else:
                declared.append(f"{kind} {name} = {default}")
            lines.append(f"{assignment};")
        return block(f"public {definition.name}({', '.join(declared)}) : this()", lines)

    def struct(self, definition: Definition, functions: list[str]) -> list[str]:
        name = definition.name
        names = [member_name(name, each.name) for each in definition.members]
        lines = [line for each in definition.members for line in self.field(name, each)]
        lines += self.constructor(definition) if definition.kind is Kind.VALUE else []
        opening = f"{'public' if definition.cpp else 'internal'} unsafe partial struct {name}"
        if not any(each.kind in (Kind.LIST, Kind.VARIANT) for each in self.forms.within(type_of(definition))):
            opening += f" : IEquatable<{name}>"
            shown = ", ".join(f"{each} = {{{each}}}" for each in names)
            lines += equality(name, names, "readonly ")
            lines.append(f'public readonly override string ToString() => Invariant($"{name} {{{{ {shown} }}}}");')
        layout = ["[StructLayout(LayoutKind.Sequential)]"] * self.forms.is_blittable(type_of(definition))
        layout = layout or ["[StructLayout(LayoutKind.Auto)]"]
        return [*summary(definition.doc), *layout, *block(opening, lines + functions)]

    def variant(self, definition: Definition) -> list[str]:
        name, kinds = definition.name, [each.type.name for each in definition.members]
        lines = [f"public {name}Type Type {{ get; }}"]
        for kind in kinds:
            lines += [
                f"private readonly {kind} _{camel(kind)};",
                f"public {name}({kind} value) : this() {{ Type = {name}Type.{kind}; _{camel(kind)} = value; }}",
                f"public static implicit operator {name}({kind} value) => new {name}(value);",
                *summary("Null for another `type`."),
                f"public {kind}? {kind} => Type == {name}Type.{kind} ? _{camel(kind)} : default({kind}?);",
            ]
        choices = enumeration(f"{name}Type", "", [(kind, "") for kind in kinds])
        return [*choices, *summary(definition.doc), *block(f"public readonly struct {name}", lines)]

    def optionals(self) -> list[str]:
        held = [each.type for definition in self.forms.types.values() for each in definition.members]
        held += [definition.result for definition in self.forms.types.values()]
        types = {
            c_name(each): each.inner for each in held if each.kind is Kind.OPTIONAL and stored(each) == c_name(each)
        }
        return [
            line
            for name, inner in types.items()
            for line in native_struct(name, ["public byte present;", f"public {self.native_field(inner)} value;"])
        ]

    def native_field(self, type: Type) -> str:
        return self.forms.native(stored(type))

    def twin(self, definition: Definition) -> list[str]:
        """The struct of `carom.h`, with its conversions."""
        forms, type = self.forms, type_of(definition)
        if forms.is_blittable(type):
            return []
        name, twin = definition.name, c_name(type)
        is_variant = definition.kind is Kind.VARIANT
        lines, packing, reading = self.variant_twin(definition) if is_variant else self.struct_twin(definition)
        if name in self.inputs:
            call = ", Call _call" * (not forms.is_plain(type))
            packing = [f"{twin} c = default;", *packing, "return c;"]
            lines += block(f"internal static {twin} ToC(in {name} value{call})", packing)
        world = ", World? _world" * forms.holds_handles(type)
        return lines + block(f"internal static {name} FromC(in {twin} c{world})", reading)

    def struct_twin(self, definition: Definition) -> tuple[list[str], list[str], list[str]]:
        twin, is_record = c_name(type_of(definition)), definition.kind is Kind.RECORD
        fields = ["public UIntPtr size;"] * is_record
        packing = [f"c.size = (UIntPtr)sizeof({twin});"] * is_record
        reading = [f"{definition.name} value = default;"]
        for each in definition.members:
            ours, theirs = f"value.{member_name(definition.name, each.name)}", f"@{field_name(each.name)}"
            fields.append(f"public {self.native_field(each.type)} {theirs};")
            packing.append(f"c.{theirs} = {self.forms.stored(each.type, ours)};")
            reading.append(f"{ours} = {self.forms.read_stored(each.type, f'c.{theirs}')};")
        return native_struct(twin, fields), packing, [*reading, "return value;"]

    def variant_twin(self, definition: Definition) -> tuple[list[str], list[str], list[str]]:
        name, twin = definition.name, c_name(type_of(definition))
        choices, packing, reading = [], ["c.type = value.Type;"], []
        for each in definition.members:
            chosen, theirs = f"if (c.type == {name}Type.{each.type.name})", f"c.choice.@{each.name}"
            ours = f"value.{each.type.name}.GetValueOrDefault()"
            choices.append(f"[FieldOffset(0)] public {self.native_field(each.type)} @{each.name};")
            packing.append(f"{chosen} {theirs} = {self.forms.stored(each.type, ours)};")
            reading.append(f"{chosen} return new {name}({self.forms.read_stored(each.type, theirs)});")
        reading.append(
            f'throw new CaromException("the native library is newer than this assembly: it has another {name}");'
        )
        lines = native_struct(f"{twin}Choice", choices, "Explicit")
        lines += native_struct(twin, [f"public {name}Type type;", f"public {twin}Choice choice;"])
        return lines, packing, reading
