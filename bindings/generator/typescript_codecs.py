"""The code by which the JavaScript package reads and writes each type of the C interface."""

from collections.abc import Iterator

from interface import Definition, Interface, Kind, Type, camel, snake
from wasm_layout import Layouts, wasm_type

PURE = "/* @__PURE__ */ "
STRUCTS = (Kind.VALUE, Kind.RECORD)


def flag(value: bool) -> str:
    return "true" if value else "false"


class Codecs:
    """Each is a constant, which `declarations` has after those that it uses."""

    def __init__(self, interface: Interface, refilled: set[str]) -> None:
        self.interface = interface
        self.layouts = Layouts(interface)
        # The structs that can be read into an object of the caller's.
        self.refilled = refilled
        self.in_variants = {each.type.name for variant in interface.of_kind(Kind.VARIANT) for each in variant.members}
        self.names: dict[str, str] = {}
        self.declarations: list[str] = []

    def shared(self, value: str, annotation: str = "") -> str:
        if value not in self.names:
            self.names[value] = f"${len(self.names)}"
            self.declarations.append(f"const {self.names[value]}{annotation} = {value};\n")
        return self.names[value]

    def stored(self, type: Type, kept: bool = False) -> str:
        """Of the type as a struct holds it."""
        if self.interface.is_c_only(type):
            return "references.unused"
        if type.kind is Kind.SCALAR:
            is_bits = type.meaning in ("Layers", "Hash")
            return "codecs." + ("bits64" if is_bits else type.name.replace("size_t", "uint32").removesuffix("_t"))
        if type.kind is Kind.TEXT:
            return "codecs.text"
        if type.kind is Kind.OBJECT:
            role = "shared" if type.nullable else "kept" if kept else "required"
            return self.shared(f'{PURE}references.object({type.name}, "{role}", {flag(type.mutable)})')
        if type.kind is Kind.RECORD:
            return self.shared(f"{PURE}codecs.pointer({self.whole(type)})")
        if type.kind is Kind.OPTIONAL:
            return self.stored(type.inner) if type.inner.kind is Kind.RECORD else self.optional(type)
        if type.kind is Kind.LIST and type.mutable:
            return "back.mirroredBytes"
        if type.kind is Kind.LIST:
            return self.shared(f"{PURE}sequences.list({self.sequence(type, self.stored(type.inner))})")
        return f"${type.name}"

    def whole(self, type: Type) -> str:
        """Of the type itself, where a struct would hold a pointer to it."""
        return f"${type.name}" if type.kind is Kind.RECORD else self.stored(type)

    def sequence(self, type: Type, item: str) -> str:
        if type.meaning in ("Bytes", "Text"):
            return f"sequences.{'byte' if type.meaning == 'Bytes' else 'content'}Sequence"
        maker = {"Rows": "rowsOf", "Map": "mapOf"}.get(type.meaning, "itemsOf")
        return self.shared(f"{PURE}sequences.{maker}({item})")

    def optional(self, type: Type) -> str:
        size, _, (offset,) = self.layouts.whole(type)
        inner = self.stored(type.inner)
        return self.shared(
            f"{{\n  size: {size},\n  read: (at, into) => ($bytes[at] ? {inner}.read(at + {offset}, into) : null),\n"
            f"  write(at, value, keep) {{\n    if (value !== null) {inner}.write(at + {offset}, value, "
            "keep && $bytes[at] !== 0);\n    $bytes[at] = value === null ? 0 : 1;\n  },\n}",
            ": codecs.Codec",
        )

    def fields(self, definition: Definition) -> list[tuple[str, str, int]]:
        """The key, the codec and the offset of each."""
        places = zip(definition.members, self.layouts.of(definition).offsets, strict=True)
        return [(camel(each.name), self.stored(each.type), offset) for each, offset in places]

    def struct_reader(self, definition: Definition) -> Iterator[str]:
        fields = self.fields(definition)
        fresh = "{ " + ", ".join(f"{key}: {codec}.read(at + {offset})" for key, codec, offset in fields) + " }"
        if definition.name not in self.refilled:
            yield f"read: (at) => ({fresh}),"
            return
        yield "read(at, into) {"
        yield f"  if (!codecs.isObject(into)) return {fresh};"
        for each, (key, codec, offset) in zip(definition.members, fields, strict=True):
            is_plain = each.type.kind in (Kind.SCALAR, Kind.ENUM, Kind.ID, Kind.TEXT)
            yield f"  into.{key} = {codec}.read(at + {offset}{'' if is_plain else f', into.{key}'});"
        yield from ("  return into;", "},")

    def struct_writer(self, definition: Definition) -> Iterator[str]:
        name, fields, size = definition.name, self.fields(definition), self.layouts.of(definition).size
        start = f"wasm.carom_init_{snake(name)}" if self.interface.has_defaults(definition) else "codecs.zero"
        keys = self.shared("[" + ", ".join(f'"{key}"' for key, _, _ in fields) + "]", ": string[]")
        yield "write(at, value, keep) {"
        yield f"  const given = codecs.asStruct(value, {keys});"
        yield f"  if (!keep) {start}(at, {size});"
        yield from ('  let place = "";', "  try {", "    for (const key in given) {", "      switch ((place = key)) {")
        for key, codec, offset in fields:
            write = f"{codec}.write(at + {offset}, field, keep)"
            yield f'        case "{key}": {{ const field = given.{key}; if (field !== undefined) {write}; break; }}'
        if name in self.in_variants:
            yield '        case "type": break;'
        yield f'        default: place = ""; refuseKey(key, {keys});'
        yield from ("      }", "    }", "  } catch (error) { throw within(place, error); }", "},")

    def struct(self, definition: Definition, is_given: bool) -> str:
        lines = [f"size: {self.layouts.of(definition).size},", f"sized: {flag(definition.kind is Kind.RECORD)},"]
        lines += self.struct_reader(definition)
        lines += self.struct_writer(definition) if is_given else ["write: references.refuseWriting,"]
        return "{\n" + "".join(f"  {line}\n" for line in lines) + "}"

    def callback(self, definition: Definition) -> str:
        types: list[str] = []
        reads, writes = [], []
        for each in definition.members:
            type, at, value = each.type, f"c{len(types)}", f"{camel(each.name)}$"
            types.append(wasm_type(type))
            if type.kind is Kind.OBJECT:
                read = f"back.lent{type.name}({type.name}, {at})"
            elif type.kind is Kind.LIST:
                item, count = self.whole(type.inner), f"c{len(types)}"
                types.append("i32")
                read = f"{self.sequence(type, item)}.get({at}, {count})"
                writes += [f"back.writeItems({item}, {at}, {count}, {value})"] * type.mutable
            elif type.kind in STRUCTS:
                read = f"{self.whole(type)}.read({at})"
                writes += [f"{self.whole(type)}.write({at}, {value})"] * type.mutable
            else:
                read = f"{self.stored(type)}.fromWasm({at})"
            reads.append(f"const {value} = {read}")
        if definition.result.kind is not Kind.VOID:
            writes.append(f"back.writeAnswer({self.stored(definition.result)}, c{len(types)}, answer)")
            types.append("i32")
        call = f"const answer = call({', '.join(camel(each.name) + '$' for each in definition.members)})"
        body = "".join(f"  {line};\n" for line in [*reads, call, "back.checkAnswer(answer)", *writes])
        taken = ", ".join(["call", *(f"c{i}" for i in range(len(types)))])
        return f"{PURE}back.callback({types}, ({taken}) => {{\n{body}}})"

    def declare(self, definition: Definition, is_given: bool) -> None:
        name, members, annotation = definition.name, definition.members, ""
        if name == "Vec2":
            value = "codecs.Vec2"
        elif definition.kind is Kind.ID:
            asked = (f"carom_world_{snake(name)}_timeline", f"carom_{snake(name)}_exists")
            questions = ", ".join(f"(world, id, out) => wasm.{each}(world, id, out)" for each in asked)
            value = f"{PURE}references.id({name}, {questions})"
        elif definition.kind is Kind.ENUM:
            value = PURE + "codecs.enumeration({})".format(", ".join(f'"{camel(each.name)}"' for each in members))
        elif definition.kind is Kind.CALLBACK:
            value = self.callback(definition)
        elif definition.kind is Kind.VARIANT:
            size, _, (offset,) = self.layouts.of(definition)
            choices = ", ".join(f"{camel(each.name)}: {self.stored(each.type)}" for each in members)
            value = f"{PURE}codecs.variant({{ {choices} }}, {offset}, {size})"
        else:
            value, annotation = self.struct(definition, is_given), ": codecs.Codec"
            value = f"{PURE}ropeEnd({value})" if name == "RopeEnd" else value
        self.declarations.append(f"const ${name}{annotation} = {value};\n")
