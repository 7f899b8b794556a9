"""The TypeScript types of the JavaScript package."""

import re
from collections.abc import Iterator

from interface import Definition, Interface, Kind, Type, camel

# They go in as well as out, but a caller passes on what the engine gave, or has no use for a default.
COMPLETE = {"Vec2", "Vec3", "Cell", "GridCell", "Bounds", "Limits", "Pose", "Party", "Hit", "Event", "PreSolve"}
COMPLETE |= {"ContactImpact", "NormalFrame", "Flight", "BodyState", "StageState"}

BASICS = """
/** A text stands for its UTF-8. */
export type Bytes = ArrayBufferView | ArrayBuffer | string;
/** What a scene, a level or a tileset holds: its bytes, its text or its parsed JSON. */
export type FileContent = Bytes | object;
/** The game's own whole number, up to 2^53, which is handed back in events and hits. */
export type Tag = number;
/** A set of layers, one bit each. `World.layer` gives the bit for a name. */
export type Layers = bigint;
/** A set of sides, such as `side.left | side.right`. */
export type Sides = number;
/** Settings as the engine gives them back, with none left out. */
export type Filled<T> = T extends Handle | ((...values: never[]) => unknown)
  ? T
  : T extends readonly (infer Item)[]
    ? Filled<Item>[]
    : T extends object
      ? { [Key in keyof T]-?: Filled<T[Key]> }
      : T;
"""


def comment(doc: str, indent: str = "") -> str:
    spelled = re.sub(r"`[^`]*`", lambda code: re.sub(r"_([a-z])", lambda m: m[1].upper(), code[0]), doc)
    spelled = spelled.replace("::", ".").replace("`Error`", "`CaromError`").replace("*/", "* /")
    return f"{indent}/** {spelled.replace(chr(10), f'{chr(10)}{indent} * ')} */\n" if doc else ""


class Types:
    def __init__(self, interface: Interface) -> None:
        self.interface = interface
        self.partial = {name for name in interface.inputs() if name not in COMPLETE}

    def spell(self, type: Type, given: bool) -> str:
        """`given` is whether the caller gives it, and may then leave parts out."""
        if type.kind is Kind.VOID:
            return "void"
        if type.kind is Kind.SCALAR:
            named = {"Hash": "bigint", "": "boolean" if type.name == "bool" else "number"}
            return named.get(type.meaning, type.meaning)
        if type.kind is Kind.TEXT:
            return "string"
        if type.kind is Kind.OPTIONAL:
            return f"{self.spell(type.inner, given)} | null"
        if type.kind is Kind.LIST:
            return self.spell_list(type, given)
        if type.kind in (Kind.VALUE, Kind.RECORD, Kind.VARIANT) and type.name in self.partial and not given:
            return f"Filled<{type.name}>"
        return f"{type.name} | null" if type.nullable else type.name

    def spell_list(self, type: Type, given: bool) -> str:
        if type.meaning == "Text" and given:
            return "FileContent"
        if type.meaning in ("Bytes", "Text"):
            return "ArrayBufferView | ArrayBuffer" if type.mutable else "Bytes" if given else "Uint8Array"
        if type.meaning == "Rows":
            return "ArrayLike<number>" if given else "Float32Array"
        if type.meaning == "Map":
            value = self.interface.definitions[type.inner.name].members[1]
            return f"Map<string, {self.spell(value.type, given)}>"
        item = self.spell(type.inner, given)
        typed = " | Uint16Array" * (given and type.inner.name == "uint16_t")
        return f"{'readonly ' * given}{f'({item})' if '|' in item else item}[]{typed}"

    def declare(self, definition: Definition) -> Iterator[str]:
        name, members = definition.name, definition.members
        yield "\n" + comment(definition.doc)
        if definition.kind is Kind.ENUM:
            yield f"export type {name} =\n"
            yield "\n".join(f'{comment(each.doc, "  ")}  | "{camel(each.name)}"' for each in members) + ";\n"
        elif definition.kind is Kind.VARIANT:
            choices = (f'({{ type: "{camel(each.name)}" }} & {each.type.name})' for each in members)
            yield f"export type {name} = {' | '.join(choices)};\n"
        elif definition.kind is Kind.CALLBACK:
            taken = ", ".join(f"{camel(each.name)}: {self.spell(each.type, given=False)}" for each in members)
            yield f"export type {name} = ({taken}) => {self.spell(definition.result, given=True)};\n"
        else:
            partial = name in self.partial
            yield f"export interface {name} {{\n"
            for each in members:
                if not self.interface.is_c_only(each.type):
                    spelled = self.spell(each.type, given=partial)
                    yield f"{comment(each.doc, '  ')}  {camel(each.name)}{'?' * partial}: {spelled};\n"
            yield "}\n"
