"""Writes the Python package's functions. Each has the signature and the comment, and leaves the work to the module."""

from collections.abc import Iterator

from choices import LINEAGE
from interface import Function, Kind, Member, Type
from python_forms import Forms, docstring, gives_flags, gives_rows, has_records, is_array, or_none, python_name

# Run after a call has succeeded: what a pickle needs to know beyond the save.
NOTES = {
    "carom_world_set_pre_solve": "self._held.pre_solve = callback",
    "carom_puppet_stage_constrain": "self._held.constraints.append(constraint)",
    "carom_world_fork": "_made._held.origin = self._held.origin",
    "carom_scene_from_file": "_made._held.origin = _origin.of_file(path)",
    "carom_scene_from_text": '_made._held.origin = _origin.Origin(_checks.contents(text, "text"), source, reader)',
}
LINEAGE_NOTES = {
    "rewinds": "world._lineage.rewinds = True",
    "restores": "self._lineage.note_restore()",
    "forks": "_made._lineage.follow(self._lineage)",
}
# Where that of C++ would mislead.
DOCS = {
    "World": "Owns every body and steps them. A refused call raises `Error` and leaves the world as it was.",
    "carom_world_add": "Takes one collider, several or none.",
    "carom_world_batch_poses": "`World.poses` of the same ids in each world. The first axis is that of the worlds.",
    "carom_world_batch_step": (
        "Steps each world once, without the GIL. Each must have one thread, as a fork has, and its callbacks may run\n"
        "on any. If some raise, the others are still stepped, and the exception of the first is then raised."
    ),
}


class Calls:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms

    def declared(self, parameter: Member, function: Function) -> str:
        type, hint = parameter.type, self.forms.given_hint(parameter.type)
        default = None if parameter.default is None else self.forms.default(type, parameter.default)
        if type.kind is Kind.RECORD and parameter.default == "{}":
            default = "None"
        if function.c_name == "carom_world_add" and type.kind is Kind.LIST:
            default = "()"
        if type.kind is Kind.VALUE and type.mutable:
            hint = type.name
        if has_records(type):
            hint += " | _checks.Records"
        can_be_cleared = type.kind is Kind.CALLBACK and function.name.startswith("set_")
        hint = or_none(hint, default == "None" or can_be_cleared)
        return f"{python_name(parameter.name)}: {hint}" + f" = {default}" * (default is not None)

    def result_hint(self, function: Function) -> str:
        if self.forms.gives_array(function):
            kind = "Floats" if gives_rows(function) else "Flags" if gives_flags(function) else "Records"
            return f"_checks.{kind}"
        return "None" if function.constructor else self.forms.hint(function.result)

    def argument(self, parameter: Member, is_batch: bool) -> str:
        name, type = python_name(parameter.name), parameter.type
        if has_records(type):
            return f"_arrays.structs_of({name}, {type.inner.name})"
        return f'_checks.rows({name}, "{name}", {self.width(type)})' if is_array(type) and not is_batch else name

    def width(self, rows: Type) -> int:
        return 0 if rows.inner.kind is Kind.SCALAR else self.forms.floats_in(rows.inner)

    def batch_axes(self, shown: list[Member]) -> tuple[list[str], str]:
        """The lines that give a batch's arrays an axis for its worlds, and the lengths of their first two axes."""
        lists = [each.name for each in shown if each.type.item and each.type.inner.kind in (Kind.OBJECT, Kind.ID)]
        lines, axes = [f"{each} = _checks.listed({each})" for each in lists], [f"len({each})" for each in lists]
        for each in (each for each in shown if is_array(each.type)):
            given = f'{each.name}, "{each.name}", {self.width(each.type)}, {", ".join(axes)}'
            lines.append(f"{each.name} = _arrays.rows_for_each({given})")
            axes = [axes[0], f"{each.name}.shape[1]"]
        return lines, ", ".join(axes)

    def array_from(self, raw: str, function: Function, axes: str) -> str:
        item, forms = function.result.inner, self.forms
        if gives_rows(function):
            array = f"_np.frombuffer({raw}, _np.float32).reshape(-1, {forms.floats_in(item)})"
        elif gives_flags(function):
            array = f"_np.frombuffer({raw}, _np.bool_)"
        else:
            fields = ", ".join(forms.record_field(each) for each in forms.members(item))
            array = f"_np.frombuffer({raw}, _np.dtype([{fields}], align=True)).view(_np.recarray)"
        return f"_arrays.by_world({array}, {axes})" if axes else array

    def remembers_world(self, owner: str) -> bool:
        """Whether an object gives out ids without being told their world, as a clock does with its events."""
        functions = self.forms.interface.functions_of(owner)
        if owner == "World" or any(each.name == "world" for each in functions):
            return False
        return any(
            each.receiver and each.receiver.kind is Kind.OBJECT and not each.parameters
            for each in functions
            if self.forms.holds(each.result, Kind.ID)
        )

    def world_note(self, function: Function) -> list[str]:
        """It comes before the call, whose callbacks are given ids too."""
        if not self.remembers_world(function.owner):
            return []
        if any(each.type.name == "World" for each in function.parameters):
            return ['self._seen_world = _checks.instance(world, "world", World)']
        given = (each.name for each in function.parameters if each.type.kind is Kind.RECORD and function.receiver)
        return [f"self._seen_world = _objects.world_in({name}) or self._seen_world" for name in given]

    def body(self, function: Function) -> list[str]:
        forms, lines = self.forms, self.world_note(function)
        shown = [each for each in function.parameters if not forms.is_hidden(each.type)]
        is_batch, axes = any(each.type.item and each.type.inner.kind is Kind.OBJECT for each in shown), ""
        if is_batch and (forms.gives_array(function) or any(is_array(each.type) for each in shown)):
            shaping, axes = self.batch_axes(shown)
            lines += shaping
        given = ["self"] * bool(function.receiver) + [self.argument(each, is_batch) for each in shown]
        call = f"_{function.c_name}({', '.join(given + ['self'] * function.constructor)})"
        if forms.gives_array(function):
            call = self.array_from(call, function, axes)
        notes = [NOTES[name] for name in NOTES if name == function.c_name]
        notes += [LINEAGE_NOTES[effect] for name, effect in LINEAGE.items() if name == function.c_name]
        if function.constructor or function.result.kind is Kind.VOID:
            return [*lines, call, *notes]
        return [*lines, f"_made = {call}", *notes, "return _made"] if notes else [*lines, f"return {call}"]

    def binding(self, function: Function) -> str:
        hint = "bytearray" if self.forms.gives_array(function) else self.forms.hint(function.result)
        return f'_{function.c_name}: Callable[..., {hint}] = _native.function("{function.c_name}")\n'

    def function(self, function: Function) -> Iterator[str]:
        indent = "    " * bool(function.owner)
        name = "__init__" if function.constructor else "_" * function.constant + python_name(function.name)
        has_self = function.constructor or function.receiver is not None
        shown = (each for each in function.parameters if not self.forms.is_hidden(each.type))
        declared = ", ".join(["self"] * has_self + [self.declared(each, function) for each in shown])
        yield "\n" if indent else "\n\n"
        yield "    @staticmethod\n" * (bool(indent) and not has_self)
        yield f"{indent}def {name}({declared}) -> {self.result_hint(function)}:\n"
        yield docstring(DOCS.get(function.c_name, function.doc), f"{indent}    ")
        yield from (f"{indent}    {line}\n" for line in self.body(function))
