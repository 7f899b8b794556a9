"""Writes the Python package's functions, and the C functions that run its callbacks."""

from collections.abc import Iterator

from c_forms import all_parameters
from choices import LINEAGE
from interface import Definition, Function, Kind, Member, Type, snake
from python_forms import POINTER, Forms, c_type, docstring, is_bytes, or_none, python_name

SIZE = "_ct.c_size_t"
# Lists of these come as NumPy record arrays, since there may be very many.
RECORD_ARRAYS = ("Particle", "RopeNode")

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
    "carom_world_batch_step": (
        "Steps each world once, without the GIL. Each must have one thread, as a fork has, and its callbacks may run\n"
        "on any. If some raise, the others are still stepped, and the exception of the first is then raised."
    ),
}


class Calls:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms

    def argument(self, parameter: Member, value: str) -> tuple[list[str], str]:
        """The ctypes types of the C parameters that stand for one, and an expression for them."""
        type, forms, place = parameter.type, self.forms, f'"{python_name(parameter.name)}"'
        if forms.is_hidden(type):
            return [POINTER], "None"
        if type.kind is Kind.ID and type.handle:
            return [POINTER, "_Id"], f"*_call.handle({value}, {place}, {type.name}, {type.mutable})"
        if type.kind is Kind.LIST:
            return [POINTER, SIZE], f"*{forms.array(type, value, place)}"
        if type.kind is Kind.OPTIONAL and type.inner.kind is Kind.LIST:
            return [POINTER, SIZE], f"*((None, 0) if {value} is None else {forms.array(type.inner, value, place)})"
        if type.kind is Kind.VALUE and type.mutable:
            return [POINTER], f"_byref(_changed_{value})"
        given = type.inner if type.kind is Kind.OPTIONAL else type
        packed = forms.packed(given, value, place, parameter.kept)
        if type is given and type.kind not in (Kind.RECORD, Kind.VARIANT):
            return [c_type(type)], packed
        pointer = (
            f"_byref({c_type(given)}({packed}))" if given.kind in (Kind.SCALAR, Kind.ENUM) else f"_byref({packed})"
        )
        may_be_none = type is not given or parameter.default == "{}"
        return [POINTER], f"None if {value} is None else {pointer}" if may_be_none else pointer

    def declared(self, parameter: Member, function: Function) -> str:
        type, hint = parameter.type, self.forms.given_hint(parameter.type)
        default = None if parameter.default is None else self.forms.default(type, parameter.default)
        if type.kind is Kind.RECORD and parameter.default == "{}":
            default = "None"
        if function.c_name == "carom_world_add" and type.kind is Kind.LIST:
            default = "()"
        if type.kind is Kind.VALUE and type.mutable:
            hint = type.name
        can_be_cleared = type.kind is Kind.CALLBACK and function.name.startswith("set_")
        hint = or_none(hint, default == "None" or can_be_cleared)
        return f"{python_name(parameter.name)}: {hint}" + f" = {default}" * (default is not None)

    def result_hint(self, function: Function) -> str:
        type = function.result
        if type.meaning == "Rows":
            return "_checks.Floats"
        if type.kind is Kind.LIST and type.inner.name in RECORD_ARRAYS:
            return "_checks.Records"
        return "None" if function.constructor else self.forms.hint(type)

    def outputs(self, type: Type) -> tuple[list[str], list[str], list[str]]:
        """The lines that prepare for a result, and the types and values of the C parameters that take it."""
        if type.kind is Kind.VOID:
            return [], [], []
        if type.kind is Kind.LIST:
            return [f"_count = {SIZE}()"], [POINTER, SIZE, POINTER], ["None", "0", "_byref(_count)"]
        one = type.item or type
        lines = [f"_out = {c_type(one)}({f'_ct.sizeof({c_type(one)})' * (one.kind is Kind.RECORD)})"]
        if type.kind is Kind.OPTIONAL:
            return [*lines, "_found = _ct.c_bool()"], [POINTER] * 2, ["_byref(_out)", "_byref(_found)"]
        return lines, [POINTER], ["_byref(_out)"]

    def listed(self, type: Type) -> str:
        item, forms = type.inner, self.forms
        if is_bytes(type):
            return "_Bytes(_calls.fetched(_ct.c_char, _count.value))"
        if type.meaning == "Rows":
            return f"_calls.fetched_array((_np.float32, {forms.floats_in(item)}), _count.value)"
        if item.name in RECORD_ARRAYS:
            widths = ((each.name, forms.floats_in(each.type)) for each in forms.members(item))
            fields = ", ".join(f'("{name}", _np.float32{f", {width}" * (width > 1)})' for name, width in widths)
            return f"_calls.fetched_array([{fields}], _count.value).view(_np.recarray)"
        items = f"_calls.fetched({c_type(item)}, _count.value, {item.kind is Kind.RECORD})"
        return f"[{forms.read(item, '_x')} for _x in {items}]"

    def delivery(self, function: Function) -> tuple[list[str], str]:
        """The lines that make the result, and an expression for it."""
        type = function.result
        if type.kind is Kind.OBJECT and type.borrowed:
            lent = f"self._lend({type.name}, _out.value, {not type.mutable})"
            return [], f"{lent} if _out.value else None" if type.nullable else lent
        if type.kind is Kind.OBJECT:
            made = "self" if function.constructor else f"{type.name}.__new__({type.name})"
            return [f"_made = _call.adopt({made}, _out.value)"], "" if function.constructor else "_made"
        if type.kind in (Kind.VOID, Kind.LIST):
            return [], self.listed(type) if type.item else ""
        one = type.item or type
        value = self.forms.read(one, "_out.value" if one.kind in (Kind.SCALAR, Kind.ENUM, Kind.TEXT) else "_out")
        return [], f"{value} if _found.value else None" if type.item else value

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

    def body(self, function: Function) -> tuple[list[str], list[str]]:
        """The lines of a function, and the ctypes types of its C parameters."""
        receiver, forms = function.receiver, self.forms
        parameters = all_parameters(function)
        values = ["self"] * bool(receiver) + [python_name(each.name) for each in function.parameters]
        arguments = [self.argument(each, value) for each, value in zip(parameters, values, strict=True)]
        lines, out_types, out_values = self.outputs(function.result)
        types, given = [kind for kinds, _ in arguments for kind in kinds] + out_types, [each for _, each in arguments]
        changed = [each for each in parameters if each.type.kind is Kind.VALUE and each.type.mutable]
        for each in changed:
            instance = f'_checks.instance({each.name}, "{each.name}", {each.type.name})'
            lines.append(f"_changed_{each.name} = {forms.packed(each.type, instance, repr(each.name))}")

        holder = {Kind.OBJECT: "self", Kind.ID: "self.world"}.get(receiver.kind, "") if receiver else ""
        makes_object = function.result.kind is Kind.OBJECT and not function.result.borrowed
        world = "_objects.world_in(self)" if receiver and not holder else "None"
        # Ids alone need no `Call`.
        plain = [each.replace("_call.id(", f"_objects.id_for({holder or None}, ") for each in given]
        if makes_object or any("_call." in each or ", _call" in each for each in plain[bool(holder) :]):
            lines.insert(0, f"_call = _calls.Call({holder})")
            run, world = f"_call.run(_{function.c_name}, {', '.join(given + out_values)})", f"_call.world() or {world}"
        elif receiver and holder:
            own_id = "self._current_id() if self.world._lineage.rewinds else self._id"
            if function.name == "exists":
                lines, own_id = ["if self._is_superseded():", "    return False", *lines], "self._id"
            plain[:1] = [f"{holder}._pointer"] + [own_id] * (receiver.kind is Kind.ID)
            run = f"{holder}._run({', '.join([str(receiver.mutable), f'_{function.c_name}', *plain, *out_values])})"
            world = holder if receiver.kind is Kind.ID else "self._world_of_ids()"
        else:
            run = f"_library.check(_{function.c_name}({', '.join(plain + out_values)}))"
        lines += [*self.world_note(function), run]

        for each in changed:
            for field in forms.members(each.type):
                lines.append(
                    f"{each.name}.{field.name} = {forms.read(field.type, f'_changed_{each.name}.{field.name}')}"
                )
        making, result = self.delivery(function)
        lines += making + [NOTES[name] for name in NOTES if name == function.c_name]
        if effect := LINEAGE.get(function.c_name):
            lines.append(LINEAGE_NOTES[effect])
        if forms.holds(function.result, Kind.ID):
            lines.append(f"_world = {world.removesuffix(' or None')}")
        return lines + [f"return {result}"] * bool(result), types

    def binding(self, function: Function) -> str:
        involved = [function.result, *(each.type for each in all_parameters(function))]
        is_brief = not any(each.kind is Kind.OBJECT or is_bytes(each) for each in involved)
        types = "".join(f", {each}" for each in self.body(function)[1])
        return f'_{function.c_name} = _library.bind("{function.c_name}"{types}{", brief=True" * is_brief})\n'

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
        yield from (f"{indent}    {line}\n" for line in self.body(function)[0])

    def callback(self, definition: Definition) -> Iterator[str]:
        forms, result = self.forms, definition.result
        c: list[tuple[str, str]] = []
        before, after = [], []
        for each in definition.members:
            type, name = each.type, f"c_{each.name}"
            if is_bytes(type):
                c += [(name, POINTER), (f"{name}_count", SIZE)]
                before.append(f"{each.name} = _Bytes(_calls.items_at(_ct.c_char, {name}, {name}_count))")
            elif type.kind is Kind.LIST:
                c += [(name, POINTER), (f"{name}_count", SIZE)]
                before.append(f"{name} = _calls.items_at({c_type(type.inner)}, {name}, {name}_count)")
                before.append(f"{each.name} = [{forms.read(type.inner, '_x')} for _x in {name}]")
                if type.mutable:
                    pack = forms.packed(type.inner, "_x", "_at")
                    after.append(f'_calls.write_back({name}, {each.name}, "{each.name}", lambda _x, _at: {pack})')
            elif type.kind in (Kind.VALUE, Kind.RECORD):
                c.append((name, f"_ct.POINTER({c_type(type)})"))
                before.append(f"{each.name} = {forms.read(type, f'{name}[0]')}")
                if type.mutable:
                    after.append(f"{name}[0] = {forms.packed(type, each.name, repr(each.name))}")
            else:
                c.append((name, c_type(type)))
                lent = f"_callback.lend({type.name}, {name}, {not type.mutable})"
                before.append(f"{each.name} = {lent if type.kind is Kind.OBJECT else forms.read(type, name)}")
        call, place = f"_callback.function({', '.join(each.name for each in definition.members)})", '"the answer"'
        if result.kind is not Kind.VOID:
            c.append(("c_answer", f"_ct.POINTER({c_type(result)})"))
            answer = (
                f"_checks.answer(answer, {place})" if result.name == "bool" else forms.packed(result, "answer", place)
            )
            call = f"answer = {call}"
            after.append(f"c_answer[0] = {answer}")
        if any(forms.holds(each.type, Kind.ID) for each in definition.members):
            before.insert(0, "_world = _callback.world()")
        if any("_call." in line or ", _call" in line for line in after):
            after.insert(0, "_call = _callback.answering()")
            after += ["_call.check_handles(_callback.lineage())"] * forms.holds(result, Kind.ID)
        yield f"\n\n@_calls.entry({', '.join(kind for _, kind in c)})\n"
        declared = "".join(f", {name}: Any" for name, _ in c)
        yield f"def _enter_{snake(definition.name)}(_callback: _calls.Callback{declared}) -> None:\n"
        yield from (f"    {line}\n" for line in [*before, call, *after])
