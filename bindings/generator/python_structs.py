"""Writes the Python package's enums, structs and variants."""

from collections.abc import Iterator

from interface import Definition, Kind, Member, Type, snake
from python_forms import TUPLES, Forms, docstring, is_cells, is_lazy


def enumeration(definition: Definition) -> Iterator[str]:
    yield f"\n\nclass {definition.name}(StrEnum):\n{docstring(definition.doc, '    ')}"
    for each in definition.members:
        yield f'    {snake(each.name).upper()} = "{snake(each.name)}"\n{docstring(each.doc, "    ")}'


class Structs:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms
        self.lazy = {each.members[0].type.name for each in forms.interface.of_kind(Kind.CALLBACK) if is_lazy(each)}

    def field(self, member: Member) -> str:
        default = self.forms.default(member.type, member.default or "{}")
        if default[-1] in ")]}" and member.type.name not in TUPLES:
            default = f"_field(default_factory=lambda: {default})"
        return f"    {member.name}: {self.forms.hint(member.type)} = {default}\n{docstring(member.doc, '    ')}"

    def python_form(self, definition: Definition) -> Iterator[str]:
        """A struct's methods can follow this."""
        name, members = definition.name, self.forms.members(definition)
        if definition.kind is Kind.VARIANT:
            yield f"\n\n{name} = {' | '.join(each.type.name for each in members)}\n"
            return
        has_cells = any(is_cells(each.type) for each in members)
        dataclass = (
            f"@dataclass(slots=True{', eq=False' * has_cells})\nclass {name}{'(_native.Lazy)' * (name in self.lazy)}:"
        )
        normalize = f"_normalize_{snake(name)}"
        yield f'\n\n{normalize} = _native.normalizer("{name}")\n' * (name not in TUPLES)
        yield "\n\n" + (f"class {name}(NamedTuple):" if name in TUPLES else dataclass) + "\n"
        yield docstring(definition.doc, "    ")
        yield from map(self.field, members)
        if name in TUPLES:
            return
        # It takes more than the attributes then hold, such as any pair for a vector.
        hints = ((each.name, self.given_hint(each.type)) for each in members)
        given = "".join(f"            {field}: {hint} = ...,\n" for field, hint in hints)
        yield f"\n    if TYPE_CHECKING:\n\n        def __init__(\n            self,\n{given}        ) -> None: ...\n"
        yield f"\n    def __post_init__(self) -> None:\n        {normalize}(self)\n"
        if has_cells:
            yield f'        self.cells, self.columns = _checks.cells(self.cells, "{name}.cells", self.columns)\n'
            same = (f"self.{each.name} == other.{each.name}" for each in members if not is_cells(each.type))
            yield f"\n    def __eq__(self, other: object) -> bool:\n        return isinstance(other, {name}) and "
            yield f"{' and '.join(same)} and _np.array_equal(self.cells, other.cells)\n"

    def given_hint(self, type: Type) -> str:
        return self.forms.hint(type) if type.kind is Kind.CALLBACK else self.forms.given_hint(type)
