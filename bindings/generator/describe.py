"""Makes the description of the C interface from the public headers, `arrays.hpp`, `extras.hpp` and `choices.py`."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import choices
from declarations import Routine, Scope, Variable, read_header, read_variable, split_at_commas
from interface import Constant, Definition, Function, Interface, Kind, Member, Type, pascal, snake

SCALARS = {name: name for name in ("bool", "float", "double", "void*")} | {"int": "int32_t", "std::size_t": "size_t"}
SCALARS |= {f"std::{sign}int{bits}_t": f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)}
TEXTS = {"std::string": "", "std::string_view": "", "char*": "", "std::filesystem::path": "Path"}
BYTE = Type(Kind.SCALAR, "uint8_t")


def namespaces(scope: Scope, path: str = "") -> Iterator[tuple[str, Scope]]:
    for inner in scope.scopes:
        if inner.kind == "namespace":
            name = f"{path}::{inner.name}".lstrip(":")
            yield name, inner
            yield from namespaces(inner, name)


def read_file(path: Path) -> Scope:
    try:
        return read_header(path.read_text("utf-8"))
    except SyntaxError as error:
        raise SyntaxError(f"{path.name}: {error}") from None


def signature(routine: Routine) -> str:
    """Its parameters' types, each as one word."""
    words = (re.findall(r"initializer_list|\w+\*?", each.type.replace(" const>", ">")) for each in routine.parameters)
    lists = ("initializer_list", "vector")
    return ", ".join(next((word for word in each if word in lists), each[-1]) for each in words)


class Describer:
    def __init__(self, headers: list[Path]) -> None:
        self.namespaces = [found for path in headers for found in namespaces(read_file(path))]
        self.scopes = {
            inner.name: (f"{path}::{inner.name}", inner)
            for path, namespace in self.namespaces
            for inner in namespace.scopes
            if inner.kind != "namespace"
        }
        holders = [*self.namespaces, *self.scopes.values()]
        self.aliases = {
            alias.name: (f"{path}::{alias.name}", alias) for path, each in holders for alias in each.aliases
        }
        self.interface = Interface({}, [], [])
        self.begun: set[str] = set()

    def describe(self) -> Interface:
        for name, (path, scope) in self.scopes.items():
            if name not in choices.LEFT_OUT:
                self.named_type(name)
                implied = scope.kind == "class" and not scope.declares_constructor
                for routine in [Routine(name, "", [], "", False, False, False)] * implied + scope.routines:
                    self.add_function(path, scope, routine)
        for path, namespace in self.namespaces:
            for routine in namespace.routines:
                self.add_function(path, None, routine)
            for variable in namespace.variables:
                self.add_constant(path, variable)
        names = [function.c_name for function in self.interface.functions]
        if repeated := {name for name in names if names.count(name) > 1}:
            raise SyntaxError(f"overloads need names in choices.py: {', '.join(sorted(repeated))}")
        return self.interface

    def type_of(self, text: str, place: str) -> Type:
        bare = text.removeprefix("const ").removesuffix("&").removesuffix(" const")
        mutable = text.endswith("&") and not text.startswith("const ")
        if bare == "void":
            return Type(Kind.VOID)
        if bare in SCALARS:
            return Type(Kind.SCALAR, SCALARS[bare], meaning="Hash" if place.endswith("::hash") else "")
        if bare in TEXTS:
            raw = place in choices.RAW_TEXT
            return Type(Kind.LIST, item=BYTE, meaning="Text") if raw else Type(Kind.TEXT, meaning=TEXTS[bare])
        if template := re.fullmatch(r"std::(\w+)<(.*)>", bare):
            found = self.template_type(template[1], template[2], place)
            return replace(found, mutable=mutable or found.mutable)
        found = self.named_type(bare.removesuffix("*").rpartition("::")[2])
        if found.kind is Kind.ID:
            empty = place in choices.MAY_BE_EMPTY or not (found.handle or place in choices.NEVER_EMPTY)
            return replace(found, nullable=empty, mutable=bare == "BodyRef")
        if found.kind is Kind.OBJECT:
            pointer = bare.endswith("*")
            return replace(found, mutable=not text.startswith("const "), nullable=pointer, borrowed=text[-1] in "&*")
        return Type(Kind.OPTIONAL, item=found) if bare.endswith("*") else replace(found, mutable=mutable)

    def template_type(self, template: str, inside: str, place: str) -> Type:
        if template == "optional":
            return Type(Kind.OPTIONAL, item=self.type_of(inside, place))
        if template in ("vector", "span"):
            mutable = template == "span" and "const" not in inside
            if inside.endswith("std::byte"):
                return Type(Kind.LIST, item=BYTE, meaning="Bytes", mutable=mutable)
            return Type(Kind.LIST, item=replace(self.type_of(inside, ""), nullable=False), mutable=mutable)
        if template == "map":
            key, value = (self.type_of(part, "") for part in split_at_commas(inside)[:2])
            members = [Member("key", key), Member("value", value)]
            entry = Definition(Kind.VALUE, f"Named{value.name}", "", members=members)
            return Type(Kind.LIST, item=self.define(entry), meaning="Map")
        if template == "function":
            name = pascal(re.sub(r"\W+", "_", place))
            return self.define_callback(name, f"std::function<{inside}>", inside, "")
        raise SyntaxError(f"{place}: std::{template} cannot be bound")

    def define(self, definition: Definition) -> Type:
        self.interface.definitions.setdefault(definition.name, definition)
        return Type(definition.kind, definition.name)

    def define_callback(self, name: str, cpp: str, call: str, doc: str) -> Type:
        result, _, rest = call.partition("(")
        members = [self.member(read_variable(part), name) for part in split_at_commas(rest[:-1])]
        definition = Definition(Kind.CALLBACK, name, cpp, doc, members, self.type_of(result, name))
        definition.c_only = any(map(self.interface.is_c_only, [definition.result, *(each.type for each in members)]))
        return self.define(definition)

    def member(self, variable: Variable, owner: str) -> Member:
        place = f"{owner}.{variable.name}"
        type = self.type_of(variable.type, place)
        kept = place in choices.KEPT or (type.kind is Kind.OBJECT and type.nullable)
        return Member(variable.name or snake(type.name), type, variable.doc, variable.default, kept)

    def alias_type(self, name: str) -> Type:
        path, alias = self.aliases[name]
        if target := re.fullmatch(r"Id<(\w+)>", alias.type):
            return replace(self.named_type(target[1]), handle=False)
        if target := re.fullmatch(r"std::function<(.*)>", alias.type):
            return self.define_callback(name, path, target[1], alias.doc)
        if target := re.fullmatch(r"std::variant<(.*)>", alias.type):
            members = [Member(snake(each), self.named_type(each)) for each in split_at_commas(target[1])]
            return self.define(Definition(Kind.VARIANT, name, path, alias.doc, members))
        found = self.type_of(alias.type, name)
        if name in ("Tag", "Layers", "Sides") or name.endswith("Rows"):
            return replace(found, meaning="Rows" if name.endswith("Rows") else name)
        return found

    def named_type(self, name: str) -> Type:
        name = choices.STAND_INS.get(name, name)
        if name in self.aliases:
            return self.alias_type(name)
        if name not in self.scopes or name in choices.LEFT_OUT:
            raise SyntaxError(f"the type {name} is not bound")
        path, scope = self.scopes[name]
        kind = Kind.VALUE if name in choices.VALUES else Kind.RECORD
        if scope.kind != "struct":
            kind = Kind.ENUM if scope.kind == "enum" else Kind.ID if f"{name}Id" in self.aliases else Kind.OBJECT
        if name not in self.begun:
            self.begun.add(name)
            inherited = self.scopes[scope.base][1].variables if scope.kind == "struct" and scope.base else []
            members = [self.member(variable, name) for variable in inherited + scope.variables]
            c_only = any("void*" in self.spelled(each) for routine in scope.routines for each in routine.parameters)
            self.define(Definition(kind, name, path, scope.doc, members, c_only=c_only))
        return Type(kind, name, handle=kind is Kind.ID)

    def spelled(self, variable: Variable) -> str:
        return self.aliases[variable.type][1].type if variable.type in self.aliases else variable.type

    def add_function(self, path: str, scope: Scope | None, routine: Routine) -> None:
        place = f"{scope.name}::{routine.name}" if scope else routine.name
        overload = f"{place}({signature(routine)})"
        constructor = scope is not None and routine.name == scope.name
        owner = self.named_type(scope.name) if scope else None
        is_plumbing = routine.name.startswith("~") or any(each.type.endswith("&&") for each in routine.parameters)
        is_plumbing |= owner is not None and owner.kind is Kind.ID and (constructor or routine.name == "id")
        if scope and routine.const:
            twins = (
                each for each in scope.routines if (each.name, each.parameters) == (routine.name, routine.parameters)
            )
            is_plumbing |= not all(each.const for each in twins)
        if is_plumbing or place in choices.LEFT_OUT or overload in choices.LEFT_OUT:
            return
        name = choices.NAMES.get(overload, choices.NAMES.get(place, "create" if constructor else routine.name))
        parameters = [self.member(each, place) for each in routine.parameters]
        function = Function(name, "", None, parameters, Type(Kind.VOID), routine.doc, "")
        function.native_only = place in choices.NATIVE_ONLY
        function.cpp = f"{path}({{arguments}})" if constructor else f"{path}::{routine.name}({{arguments}})"
        if owner and constructor:
            function.owner, function.result, function.constructor = owner.name, owner, name == "create"
        else:
            function.result = self.type_of(routine.result, place)
            self.choose_owner(function, path, owner, routine)
        if parameters and parameters[0].name == "out":
            function.result = replace(parameters.pop(0).type, mutable=False)
            function.cpp = function.cpp.replace("{arguments}", "{out}, {arguments}")
        types = [function.result, function.receiver or function.result]
        types += [each.type for each in parameters if each.default is None]
        function.c_only = any(map(self.interface.is_c_only, types))
        self.interface.functions.append(function)

    @staticmethod
    def choose_owner(function: Function, path: str, owner: Type | None, routine: Routine) -> None:
        first = function.parameters[0].type if function.parameters else Type(Kind.VOID)
        if owner:
            function.owner = owner.name
            if not routine.static:
                changes = not routine.pure if owner.kind is Kind.ID else not routine.const
                function.receiver = replace(owner, mutable=changes)
                function.cpp = f"{{self}}.{routine.name}({{arguments}})"
        elif routine.name in choices.METHODS or (path.endswith("extras") and first.kind is Kind.OBJECT):
            function.owner, function.receiver = first.name, function.parameters.pop(0).type
            function.cpp = function.cpp.replace(
                "{arguments}", "{self}, {arguments}" if function.parameters else "{self}"
            )
        elif path.endswith("verbs"):
            function.owner = "verbs"

    def add_constant(self, path: str, variable: Variable) -> None:
        type = self.type_of(variable.type, variable.name)
        if type.kind is Kind.SCALAR:
            value = 2**64 - 1 if variable.default == "~Layers{0}" else int(variable.default or "")
            self.interface.constants.append(Constant(variable.name, path.partition("::")[2], type, value))
        else:
            cpp = f"{path}::{variable.name}"
            self.interface.functions.append(
                Function(variable.name, "", None, [], type, variable.doc, cpp, constant=True)
            )


def headers_of(root: Path) -> list[Path]:
    first = ("types", "world", "body", "collider", "joint")
    public = sorted(root.glob("include/carom/*.hpp"), key=lambda path: ((*first, path.stem).index(path.stem), path))
    return [*public, root / "bindings/c/arrays.hpp", root / "bindings/c/extras.hpp"]


def describe(root: Path) -> Interface:
    return Describer(headers_of(root)).describe()
