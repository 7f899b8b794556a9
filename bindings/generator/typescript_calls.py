"""The body of each function of the JavaScript package: straight code, which a compiler can inline."""

import re

from choices import LINEAGE
from interface import Function, Interface, Kind, Member, Type, camel, snake
from typescript_codecs import STRUCTS, Codecs, flag

HAS_BODY = (Kind.ID, Kind.OBJECT)
# A longer list takes a second call.
LIST_BYTES = 8192


def is_one_or_more(type: Type) -> bool:
    return type.kind is Kind.LIST and type.inner.kind is Kind.RECORD


def plain(type: Type) -> Type:
    return type.inner if type.kind is Kind.OPTIONAL else type


def getter_of(interface: Interface, function: Function, parameter: Member) -> Function | None:
    """If `parameter` is a setter's struct of settings: the function that gives them as they are now.

    That is `motor()` for `set_motor(motor)`, `point(index)` for `set_point(index, point)`, and `frame_a()` for the `a`
    of `set_frames(a, b)`.
    """
    struct = plain(parameter.type)
    if not function.name.startswith("set_") or struct.kind not in STRUCTS or struct.name in ("Vec2", "Vec3"):
        return None
    subject, others = function.name.removeprefix("set_"), [each for each in function.parameters if each != parameter]
    wanted = {subject: [each.type for each in others], f"{subject.removesuffix('s')}_{parameter.name}": []}
    for each in interface.functions_of(function.owner):
        takes = [taken.type for taken in each.parameters]
        if each.receiver and wanted.get(each.name) == takes and plain(each.result).name == struct.name:
            return each
    return None


def fills_result(function: Function, settings: set[str]) -> bool:
    """Whether it takes an `into`. A free function does not: it may be given to `map`, which passes more arguments."""
    type = plain(function.result)
    if type.meaning == "Rows":
        return True
    if function.receiver is None or function.receiver.kind not in HAS_BODY:
        return False
    return (type.kind is Kind.LIST and not type.meaning) or (type.kind in STRUCTS and type.name not in settings)


class Body:
    def __init__(self, codecs: Codecs, function: Function, fills: bool) -> None:
        self.codecs, self.function, self.fills = codecs, function, fills
        self.lines: list[str] = []
        # The arguments of the C function, by the parameter that they stand for.
        self.passed: dict[str, list[str]] = {}
        self.afterward: list[str] = []

    def local(self, value: str) -> str:
        name = f"c{len(self.lines)}"
        self.lines.append(f"const {name} = {value};")
        return name

    def scratch(self, type: Type, more: int = 0) -> str:
        return self.local(f"scratch({self.codecs.layouts.whole(type).size + more})")

    def room(self, type: Type, more: int = 0) -> str:
        at = self.scratch(type, more)
        if type.kind is Kind.RECORD:
            self.lines.append(f"codecs.setWord({at}, {self.codecs.layouts.whole(type).size});")
        return at

    def pass_receiver(self, type: Type) -> list[str]:
        changes = flag(type.mutable)
        if type.kind is Kind.ID:
            world = self.local(f"references.ownWorld(this.home, {changes})")
            return [world, self.local(f"references.ownId(${type.name}, this, this.index, this.generation)")]
        if type.name == "World":
            return [self.local(f"references.ownWorld(this, {changes})")]
        if type.kind is not Kind.OBJECT:
            return self.pass_value(Member("self", type))
        # A scene's or a replay's ids are always those of its own world.
        has_own_world = re.match("carom_(scene|replay)_(?!world$)", self.function.c_name)
        self.lines.append(f"$call.world = {'this.world()' if has_own_world else 'references.keptWorld(this)'};")
        return [self.local(f"{self.codecs.stored(type)}.toWasm(this)")]

    def pass_changes(self, parameter: Member, getter: Function) -> list[str]:
        """Writes the keys that are given over the present settings."""
        struct, name = plain(parameter.type), camel(parameter.name)
        size, may_lack = self.codecs.layouts.whole(struct).size, getter.result.kind is Kind.OPTIONAL
        at = self.room(struct, 1)
        asked = [*self.passed[""], *(value for each in getter.parameters for value in self.passed[each.name]), at]
        asked += [f"{at} + {size}"] * may_lack
        self.lines.append(f'$place = ""; calls.check(wasm.{getter.c_name}({", ".join(asked)})); $place = "{name}";')
        found = self.local(f"$bytes[{at} + {size}] !== 0") if may_lack else "true"
        definition = self.codecs.interface.definitions[struct.name]
        for each, (_, codec, offset) in zip(definition.members, self.codecs.fields(definition), strict=True):
            # What it points to is the engine's only until the next call, which an accessor of the game's could make.
            if self.holds_pointers(each.type):
                self.lines.append(f"if ({found}) {codec}.write({at} + {offset}, {codec}.read({at} + {offset}));")
        write = f"${struct.name}.write({at}, {name}, {found});"
        if parameter.type.kind is not Kind.OPTIONAL:
            self.lines.append(write)
            return [at]
        # Only null removes them, since undefined is what a misspelt name gives.
        self.lines.append(f"if ({name} !== null) {write}")
        return [f"{name} === null ? 0 : {at}"]

    def holds_pointers(self, type: Type) -> bool:
        type = plain(type)
        if type.kind is Kind.VALUE:
            return any(self.holds_pointers(each.type) for each in self.codecs.interface.definitions[type.name].members)
        return type.kind in (Kind.RECORD, Kind.LIST, Kind.TEXT, Kind.VARIANT)

    def pass_value(self, parameter: Member) -> list[str]:
        """WebAssembly passes every struct as a pointer, also where C passes it by value."""
        type, name, inner = parameter.type, camel(parameter.name), plain(parameter.type)
        if type.kind in (Kind.SCALAR, Kind.ENUM, Kind.TEXT, Kind.OBJECT):
            return [self.local(f"{self.codecs.stored(type, parameter.kept)}.toWasm({name})")]
        if inner.kind is Kind.LIST:
            put = f"{self.codecs.sequence(inner, self.codecs.whole(inner.inner))}.put({name})"
            unless = f"codecs.isNothing({name}) ? 0 : " * (parameter.default is not None or is_one_or_more(inner))
            return [self.local(unless + put), self.local(f"{unless}sequences.putCount")]
        world = [self.local(f"references.worldOf({name}, {flag(type.mutable)})")] if type.handle else []
        codec = self.codecs.whole(inner)
        if type.kind is Kind.OPTIONAL or (type.kind is Kind.RECORD and parameter.default):
            at = self.local(f"codecs.isNothing({name}) ? 0 : scratch({self.codecs.layouts.whole(inner).size})")
            self.lines.append(f"if ({at} !== 0) {codec}.write({at}, {name});")
            return [at]
        at = self.scratch(type)
        self.lines.append(f"{codec}.write({at}, {name});")
        if type.mutable and type.kind in STRUCTS:
            self.afterward.append(f"Object.assign({name}, {codec}.read({at}));")
        return [*world, at]

    def take_result(self) -> tuple[list[str], str]:
        """The C arguments that take the result, and the expression that then reads it."""
        function, into = self.function, ", into" * self.fills
        type = function.result
        if type.kind is Kind.VOID:
            return [], ""
        if type.kind is Kind.OBJECT:
            at = self.scratch(type)
            start = f"{type.name}, codecs.wordAt({at})"
            if type.borrowed:
                owner = "this" if function.receiver else camel(function.parameters[0].name)
                return [at], f"calls.borrowed({start}, {owner}, {flag(not type.mutable)})"
            return [at], f"calls.made({start}, wasm.carom_{snake(type.name)}_destroy{', this' * function.constructor})"
        if type.kind is Kind.LIST:
            item, size = self.codecs.whole(type.inner), self.codecs.layouts.whole(type.inner).size
            capacity = -(-LIST_BYTES // size)
            at = self.local(f"calls.roomFor({item}, {capacity})")
            read = f"calls.listAt({self.codecs.sequence(type, item)}, {at}, {capacity}{into})"
            return [at, str(capacity), f"{at} + {capacity * size}"], read
        at = self.room(plain(type), type.kind is Kind.OPTIONAL)
        read = f"{self.codecs.whole(plain(type))}.read({at}{into})"
        if type.kind is not Kind.OPTIONAL:
            return [at], read
        found = f"{at} + {self.codecs.layouts.whole(type.inner).size}"
        return [at, found], f"$bytes[{found}] ? {read} : null"

    def pass_all(self) -> None:
        function, interface = self.function, self.codecs.interface
        receiver = function.receiver
        self.passed[""] = self.pass_receiver(receiver) if receiver else []
        for each in function.parameters:
            if interface.is_c_only(each.type):
                self.passed[each.name] = ["0"]
            elif getter := getter_of(interface, function, each):
                self.passed[each.name] = self.pass_changes(each, getter)
            else:
                self.lines.append(f'$place = "{camel(each.name)}";')
                self.passed[each.name] = self.pass_value(each)
        if self.fills and function.result.meaning != "Rows":
            kind = "Array" if function.result.kind is Kind.LIST else "Object"
            self.lines.append(f'if (into !== undefined) {{ $place = "into"; calls.check{kind}ToFill(into); }}')
        if any("$place" in line for line in self.lines):
            self.lines.append('$place = "";')
        if receiver and receiver.kind is Kind.OBJECT and receiver.name != "World":
            self.lines.append("references.followWorld(this);")

    def write(self, spelled_result: str) -> list[str]:
        function, name = self.function, self.function.c_name
        self.pass_all()
        outs, read = self.take_result()
        arguments = ", ".join([*(value for values in self.passed.values() for value in values), *outs])
        reads_files = ", true" * name.startswith(("carom_scene_", "carom_level_"))
        self.lines += [f"calls.check(wasm.{name}({arguments}){reads_files});", *self.afterward]
        if read:
            self.lines.append(f"const $result = {read};")
        if name in LINEAGE:
            self.lines.append(f'calls.note("{LINEAGE[name]}"{", $result" * bool(read)});')
        self.lines.append("end($call);")
        if read and not function.constructor:
            self.lines.append(f"return $result as {spelled_result};")
        has_places = any("$place" in line for line in self.lines)
        place = "$place" if has_places else '""'
        opening = ["const $call = begin();", *['let $place = "";'] * has_places, "try {"]
        closing = f"}} catch (error) {{ throw abandon($call, {place}, error); }}"
        return [*opening, *(f"  {line}" for line in self.lines), closing]
