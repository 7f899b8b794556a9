"""Where C puts the fields of each struct in 32-bit WebAssembly."""

from typing import NamedTuple

from interface import Definition, Interface, Kind, Type

SCALAR_SIZES = {"bool": 1, "int8_t": 1, "uint8_t": 1, "int16_t": 2, "uint16_t": 2, "double": 8, "uint64_t": 8}


class Layout(NamedTuple):
    size: int
    align: int
    # Of each field, or of the structs of a variant.
    offsets: tuple[int, ...] = ()


WORD = Layout(4, 4)


def aligned(offset: int, align: int) -> int:
    return -(-offset // align) * align


def wasm_type(type: Type) -> str:
    return {"float": "f32", "double": "f64", "uint64_t": "i64"}.get(type.name, "i32")


class Layouts:
    def __init__(self, interface: Interface) -> None:
        self.interface = interface

    def stored(self, type: Type) -> Layout:
        """As a field, where a record is a pointer."""
        if type.kind is Kind.RECORD or (type.kind is Kind.OPTIONAL and type.inner.kind is Kind.RECORD):
            return WORD
        return self.whole(type)

    def whole(self, type: Type) -> Layout:
        if type.kind in (Kind.SCALAR, Kind.ENUM):
            size = 1 if type.kind is Kind.ENUM else SCALAR_SIZES.get(type.name, 4)
            return Layout(size, size)
        if type.kind is Kind.OPTIONAL:
            size, align, _ = self.stored(type.inner)
            return Layout(align + size, align, (align,))
        if type.kind in (Kind.VALUE, Kind.RECORD, Kind.VARIANT):
            return self.of(self.interface.definitions[type.name])
        return {Kind.ID: Layout(8, 4), Kind.LIST: Layout(8, 4), Kind.CALLBACK: Layout(16, 4)}.get(type.kind, WORD)

    def of(self, definition: Definition) -> Layout:
        fields = [self.stored(each.type) for each in definition.members]
        end = WORD.size if definition.kind is Kind.RECORD else 0
        align = max(end, 1, *(each.align for each in fields))
        if definition.kind is Kind.VARIANT:
            return Layout(aligned(align + max(each.size for each in fields), align), align, (align,))
        offsets = []
        for each in fields:
            offsets.append(aligned(end, each.align))
            end = offsets[-1] + each.size
        return Layout(aligned(end, align), align, tuple(offsets))
