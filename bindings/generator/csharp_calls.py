"""Writes the C# package's methods and properties, and the static functions that run its callbacks."""

from dataclasses import dataclass, field, replace
from itertools import product

from c_forms import all_parameters, c_name, callback_parameters, parameters_of
from csharp_forms import Forms, block, is_bytes, local, member_name, summary
from interface import Definition, Function, Kind, Member, Type, camel

# Where that of C++ would mislead.
DOCS = {"carom_world_add": "Takes one collider, several or none."}
BUFFER_DOC = (
    "This form fills `buffer`, which it first replaces if that is null or too short, and returns what it filled."
)


@dataclass
class Argument:
    """One way to give a parameter."""

    declared: str
    # The C arguments that stand for it.
    passed: list[str]
    before: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)
    # An object, and whether the call changes it.
    uses: tuple[str, bool] | None = None


class Calls:
    def __init__(self, forms: Forms) -> None:
        self.forms = forms

    def imported(self, function: Function) -> str:
        declared = ", ".join(f"{self.forms.native(kind)} @{name}" for kind, name in parameters_of(function))
        return extern(f"int {function.c_name}({declared})")

    def list_arguments(self, parameter: Member, type: Type, is_last: bool) -> list[Argument]:
        """Each makes an overload."""
        forms, name, own = self.forms, local(parameter.name), f"_{camel(parameter.name)}InC"
        if type.mutable:
            raise SyntaxError(f"{parameter.name}: a list that a call changes cannot be bound in C#")

        def given(declared: str, packed: str) -> Argument:
            return Argument(declared, [f"{own}.items", f"{own}.count"], [f"var {own} = {packed};"])

        packed = forms.packed_list(type, name, side_by_side=True)
        default = " = default" * (parameter.default is not None and type is parameter.type)
        found = [given(f"{forms.span(type)} {name}{default}", packed)]
        if type.meaning == "Text":
            found.append(given(f"string {name}", f'_call.Utf8({name}, "{camel(parameter.name)}")'))
        if type.inner.kind is Kind.RECORD and is_last:
            # One alone needs no array.
            one = f"new CaromList {{ items = {forms.stored(type.inner, name)}, count = (UIntPtr)1 }}"
            found += [given(f"params {forms.public(type)} {name}", packed), given(f"in {type.inner.name} {name}", one)]
        if type.inner.kind is Kind.ID and not type.inner.handle:
            handles = replace(type, item=replace(type.inner, handle=True))
            found.append(given(f"{forms.span(handles)} {name}", forms.packed_list(handles, name)))
        return found + [Argument("", ["IntPtr.Zero", "UIntPtr.Zero"])] * (type is not parameter.type)

    def declared(self, parameter: Member, function: Function) -> tuple[str, str]:
        """The declaration of a parameter, and its value. A default that is no constant of C# is taken for null."""
        type, name, kind = parameter.type, local(parameter.name), self.forms.public(parameter.type)
        default = None if parameter.default is None else self.forms.default(type, parameter.default)
        if default and (default.startswith("new ") or self.is_computed(default)):
            return f"{kind.rstrip('?')}? {name} = null", f"({name} ?? {default})"
        if type.kind is Kind.CALLBACK and (default or function.name.startswith("set_")):
            kind += "?"
        elif type.kind is Kind.CALLBACK or (type.kind is Kind.OBJECT and not type.nullable):
            return f"{kind} {name}", f'NotNull({name}, "{camel(parameter.name)}")'
        elif type.kind is Kind.VALUE and type.mutable:
            kind = f"ref {kind}"
        elif type.kind in (Kind.RECORD, Kind.VARIANT):
            kind = f"in {kind}"
        return f"{kind} {name}" + f" = {default}" * bool(default), name

    def is_computed(self, default: str) -> bool:
        constants = (each for each in self.forms.interface.functions if each.constant)
        return any(default.startswith(self.forms.named_constant(each.name)) for each in constants)

    def argument(self, parameter: Member, declared: str, value: str) -> Argument:
        forms, type, own = self.forms, parameter.type, f"_{camel(parameter.name)}InC"
        if type.kind is Kind.ID and type.handle:
            return Argument(declared, [f"{value}.Id"], uses=(f"{value}.CurrentWorld", type.mutable))
        if type.kind is Kind.OBJECT and not type.nullable:
            return Argument(declared, [], [f"_call.Keep({value});"] * parameter.kept, uses=(value, type.mutable))
        if type.kind is Kind.OPTIONAL:
            packed = forms.packed(type.inner, f"{value}.GetValueOrDefault()")
            return Argument(
                declared, [f"{value}.HasValue ? (IntPtr)(&{own}) : IntPtr.Zero"], [f"var {own} = {packed};"]
            )
        by_pointer = type.kind in (Kind.RECORD, Kind.VARIANT) or (type.kind is Kind.VALUE and type.mutable)
        after = [f"{value} = {forms.read(type, own)};"] * (by_pointer and type.mutable)
        before = [f"var {own} = {forms.packed(type, value)};"]
        return Argument(declared, [f"(IntPtr)(&{own})" if by_pointer else own], before, after)

    def overloads(self, function: Function) -> list[list[Argument]]:
        ways = []
        if function.receiver:
            ways.append([self.argument(Member("this", function.receiver), "", "this")])
        for each in function.parameters:
            items = each.type.inner if each.type.kind is Kind.OPTIONAL else each.type
            if items.kind is Kind.LIST:
                ways.append(self.list_arguments(each, items, each is function.parameters[-1]))
            else:
                ways.append([self.argument(each, *self.declared(each, function))])
        return [list(each) for each in product(*ways)]

    def world_of(self, function: Function) -> str:
        """That to which the handles in its result belong."""
        names = ["this"] * bool(function.receiver) + [local(each.name) for each in function.parameters]
        for name, each in zip(names, all_parameters(function), strict=True):
            if each.type.name == "World":
                return name
            if each.type.handle or any(it.name == "world" for it in self.forms.interface.functions_of(each.type.name)):
                return f"{name}.World"
        raise SyntaxError(f"{function.c_name}: its result has handles, but none of its arguments has a world")

    def result(self, function: Function) -> tuple[list[str], list[str], list[str]]:
        """The lines that prepare for the result, the C arguments that take it, and the lines that return it."""
        forms, type = self.forms, function.result
        if type.kind is Kind.VOID:
            return [], [], []
        world = [f"var _world = {self.world_of(function)};"] if forms.holds_handles(type) else []
        if type.kind is Kind.LIST:
            sized = f", sized: {str(type.inner.kind is Kind.RECORD).lower()}" * (not forms.is_blittable(type.inner))
            fetch = f"return LastList{forms.list_reading(type, f'ref buffer, _count{sized}', side_by_side=True)};"
            return ["UIntPtr _count;"], ["IntPtr.Zero", "UIntPtr.Zero", "(IntPtr)(&_count)"], [*world, fetch]
        one = type.item or type
        kind = "IntPtr" if one.kind is Kind.OBJECT else forms.native(c_name(one))
        before = [f"{kind} _out = default;"] + [f"_out.size = (UIntPtr)sizeof({kind});"] * (one.kind is Kind.RECORD)
        if type.kind is Kind.OPTIONAL:
            value = f"_found != 0 ? {forms.read(one, '_out')} : default({forms.public(type)})"
            return [*before, "byte _found;"], ["(IntPtr)(&_out)", "(IntPtr)(&_found)"], [*world, f"return {value};"]
        if function.constructor:
            line = "_call.Adopt(this, _out);"
        elif type.kind is not Kind.OBJECT:
            line = f"return {forms.read(type, '_out')};"
        elif type.borrowed:
            lent = f"LendPart(_out, readOnly: {str(not type.mutable).lower()}, static () => new {type.name}(Blank.It))"
            line = f"return {'_out == IntPtr.Zero ? null : ' * type.nullable}{lent};"
        else:
            line = f"return _call.Adopt(new {type.name}(Blank.It), _out);"
        return before, ["(IntPtr)(&_out)"], [*world, line]

    def body(self, function: Function, arguments: list[Argument]) -> list[str]:
        before, outputs, returning = self.result(function)
        lines = [line for each in arguments for line in each.before] + before
        # Only a call that changes an object, or that is given a callback, can run one.
        types = [each.type.item or each.type for each in all_parameters(function)]
        may_call_back = any(each.kind is Kind.OBJECT and each.mutable for each in types)
        has_call = may_call_back or any("_call" in line for line in lines + returning)
        passed, alive = [], []
        for number, each in enumerate(arguments):
            if each.uses and has_call:
                passed.append(f"_call.Use({each.uses[0]}, changes: {str(each.uses[1]).lower()})")
            elif each.uses:
                lines.append(f"var _used{number} = {each.uses[0]};")
                passed.append(f"_used{number}.NativeAddress(changes: {str(each.uses[1]).lower()})")
                alive.append(f"GC.KeepAlive(_used{number});")
            passed += each.passed
        if has_call:
            lines.insert(0, f"using var _call = Call.Begin(mayCallBack: {str(may_call_back).lower()});")
        if function.name == "exists" and function.receiver and function.receiver.handle:
            lines.insert(0, "if (!IsCurrent) return false;")
        lines.append(f"{'_call.' * has_call}CheckStatus({function.c_name}({', '.join(passed + outputs)}));")
        return lines + alive + [line for each in arguments for line in each.after] + returning

    def is_property(self, function: Function) -> bool:
        receiver, result = function.receiver, function.result
        if receiver is None or receiver.kind not in (Kind.ID, Kind.OBJECT) or function.parameters:
            return function.constant
        if result.kind is Kind.OBJECT:
            return result.borrowed
        return not receiver.mutable and result.kind not in (Kind.VOID, Kind.LIST) and result.meaning != "Hash"

    def sets(self, setter: Function, getter: Function) -> bool:
        given = [self.forms.public(each.type) for each in setter.parameters]
        is_pair = setter.name == f"set_{getter.name}" and given == [self.forms.public(getter.result)]
        return is_pair and setter.result.kind is Kind.VOID and self.is_property(getter)

    def property(self, owner: str, getter: Function, setter: Function | None) -> list[str]:
        # To lend a part changes nothing, so threads that only read may ask for it at once.
        getter = replace(getter, receiver=getter.receiver and replace(getter.receiver, mutable=False))
        lines = block("get", self.body(getter, self.overloads(getter)[0]))
        doc = getter.doc
        if setter:
            renamed = replace(setter, parameters=[replace(setter.parameters[0], name="value", default=None)])
            lines += block("set", self.body(renamed, self.overloads(renamed)[0]))
            doc += f"\nSetting it: {setter.doc}" * bool(setter.doc)
        opening = f"public {'static ' * getter.constant}{self.forms.public(getter.result)}"
        return summary(doc.strip()) + block(f"{opening} {member_name(owner, getter.name)}", lines)

    def method(self, owner: str, function: Function, arguments: list[Argument]) -> list[str]:
        doc, result = DOCS.get(function.c_name, function.doc), function.result
        declared = [each.declared for each in arguments if each.declared]
        name, body = member_name(owner, function.name), self.body(function, arguments)
        opening = "public static" if function.receiver is None else "public"
        opening += " readonly" * bool(function.receiver and function.receiver.kind in (Kind.VALUE, Kind.RECORD))
        if function.constructor:
            return summary(doc, function.parameters) + block(f"public {owner}({', '.join(declared)})", body)
        if result.kind is not Kind.LIST:
            signature = f"{opening} {self.forms.public(result)} {name}({', '.join(declared)})"
            return summary(doc, function.parameters) + block(signature, body)
        item = self.forms.public(result.inner)
        names = [each.partition(" = ")[0].rpartition(" ")[2] for each in declared]
        fresh = [f"var buffer = Array.Empty<{item}>();", f"{name}({', '.join(['ref buffer', *names])});"]
        filling = ", ".join([f"[AllowNull] ref {item}[] buffer", *declared])
        return [
            *summary(doc, function.parameters),
            *block(f"{opening} {item}[] {name}({', '.join(declared)})", [*fresh, "return buffer;"]),
            *summary(f"{doc}\n{BUFFER_DOC}".strip(), [*function.parameters, Member("buffer", result)]),
            *block(f"{opening} Span<{item}> {name}({filling})", body),
        ]

    def members(self, owner: str, functions: list[Function]) -> list[str]:
        lines = []
        for function in functions:
            if self.is_property(function):
                setter = next((each for each in functions if self.sets(each, function)), None)
                lines += self.property(owner, function, setter)
            elif not any(self.sets(function, each) for each in functions):
                lines += [line for each in self.overloads(function) for line in self.method(owner, function, each)]
        return lines

    def delegate(self, definition: Definition) -> list[str]:
        def spelled(type: Type) -> str:
            if type.kind is Kind.LIST:
                return self.forms.span(type)
            return "ref " * (type.mutable and type.kind is not Kind.OBJECT) + self.forms.public(type)

        result = definition.result
        # A span needs no new array for each frame, and an array lets `File.ReadAllBytes` be a reader.
        answer = self.forms.span(result) if result.meaning == "Bytes" else self.forms.public(result)
        declared = ", ".join(f"{spelled(each.type)} {local(each.name)}" for each in definition.members)
        return [
            *summary(definition.doc, definition.members),
            f"public delegate {answer} {definition.name}({declared});",
        ]

    def relayed(self, member: Member) -> Argument:
        """What a callback is given for one of its C parameters."""
        forms, type, name, own = self.forms, member.type, f"@{member.name}", f"_{camel(member.name)}Given"
        if forms.holds_handles(type):
            raise SyntaxError(f"{member.name}: a callback that is given a handle cannot be bound in C#")
        if type.kind is Kind.LIST:
            kind, count = forms.native(c_name(type.inner)), f"{name}_{'size' if is_bytes(type) else 'count'}"
            if forms.is_blittable(type.inner):
                return Argument("", [f"new {forms.span(type)}((void*){name}, (int){count})"])
            items = f"new CaromList {{ items = {name}, count = {count} }}"
            one = forms.packed(type.inner, f"{own}[i]")
            back = f"for (int i = 0; i < {own}.Length; i++) (({kind}*){name})[i] = {one};"
            return Argument("", [own], [f"var {own} = {forms.read(type, items)};"], [back] * type.mutable)
        if type.kind is Kind.OBJECT:
            lent = f"_callback.Lend(new {type.name}(Blank.It), {name}, readOnly: {str(not type.mutable).lower()})"
            return Argument("", [lent])
        if type.kind not in (Kind.VALUE, Kind.RECORD):
            return Argument("", [forms.read(type, name)])
        place = f"*({forms.native(c_name(type))}*){name}"
        after = [f"{place} = {forms.packed(type, own)};"] if type.mutable else []
        return Argument("", ["ref " * type.mutable + own], [f"var {own} = {forms.read(type, place)};"], after)

    def entry(self, definition: Definition) -> list[str]:
        """IL2CPP can only be called back through a static method that is marked for it."""
        forms, result, parameters = self.forms, definition.result, callback_parameters(definition)
        declared = ", ".join(f"{forms.native(kind)} @{name}" for kind, name in parameters)
        given = [self.relayed(each) for each in definition.members]
        call = f"(({definition.name})_callback.Function)({', '.join(each.passed[0] for each in given)})"
        after = [line for each in given for line in each.after]
        if result.kind is not Kind.VOID:
            answer = 'NotNull(_answer, "answer")' if result.meaning == "Text" else "_answer"
            after.append(f"*({forms.native(parameters[-1][0][:-1])}*)@answer = {forms.stored(result, answer)};")
            call = f"var _answer = {call}"
        if any("_call." in line or ", _call" in line for line in after):
            after.insert(0, "var _call = _callback.Answer();")
        tried = [*(line for each in given for line in each.before), f"{call};", *after, "return Ok;"]
        body = ["var _callback = Callback.At(@context);", *block("try", tried)]
        body += block("catch (Exception _failure)", ["return _callback.Fail(_failure);"])
        lines = [
            "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]",
            f"private delegate int Signature({declared});",
            "private static readonly Signature Held = Enter;",
            "internal static readonly IntPtr Address = Marshal.GetFunctionPointerForDelegate(Held);",
            "[MonoPInvokeCallback(typeof(Signature))]",
            *block(f"private static int Enter({declared})", body),
        ]
        return block(f"internal static class {definition.name}Entry", lines)


def extern(signature: str) -> str:
    attribute = "[DllImport(LibraryName, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]"
    return f"{attribute} internal static extern {signature};"
