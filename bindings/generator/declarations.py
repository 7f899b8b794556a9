"""Reads the declarations of a public C++ header. It knows the plain style of those headers, and refuses the rest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import choices

INTERNAL_NAMESPACES = ("core", "io", "levels")


@dataclass
class Variable:
    """A field, a parameter or a constant."""

    name: str
    type: str
    default: str | None = None
    doc: str = ""


@dataclass
class Routine:
    """A function, a method or a constructor."""

    name: str
    result: str
    parameters: list[Variable]
    doc: str
    const: bool
    static: bool
    pure: bool


@dataclass
class Scope:
    """A namespace, a struct, a class or an enum, with its public members."""

    kind: str
    name: str
    doc: str = ""
    base: str = ""
    variables: list[Variable] = field(default_factory=list)
    routines: list[Routine] = field(default_factory=list)
    aliases: list[Variable] = field(default_factory=list)
    scopes: list["Scope"] = field(default_factory=list)
    declares_constructor: bool = False


def split_at_commas(text: str) -> list[str]:
    parts, depth = [""], 0
    for character in text:
        depth += (character in "<({") - (character in ">)}")
        if character == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts if part.strip()]


def closing(text: str, start: int) -> int:
    """The position of the bracket that closes the one at `start`."""
    depth = 0
    for found in re.finditer(r"///.*|[({})]", text[start:]):
        depth += (found[0] in "({") - (found[0] in ")}")
        if depth == 0:
            return start + found.start()
    raise SyntaxError(f"a bracket is never closed: {text[start : start + 60]}")


def statements(text: str) -> Iterator[tuple[str, str, str]]:
    """The comment, the head and the braced body of each."""
    at = 0
    while lead := re.compile(r"((?:\s*///.*)*)\s*(?=\S)(?!///)").match(text, at):
        doc = "\n".join(line.strip()[3:].strip() for line in lead[1].strip().splitlines())
        start = at = lead.end()
        if label := re.compile(r"(public|private|protected):").match(text, at):
            at = label.end()
            yield "", label[1], ""
            continue
        while mark := re.compile(r"[;({]").search(text, at):
            head = " ".join(text[start : mark.start()].split())
            at = (mark.start() if mark[0] == ";" else closing(text, mark.start())) + 1
            has_body = re.match(r"(namespace|struct|class|enum)\b|.*(\)|\bconst|\bnoexcept|\boverride)$", head)
            if mark[0] == ";" or (mark[0] == "{" and (has_body or head.startswith("template"))):
                yield doc, head, text[mark.end() : at - 1]
                break
        else:
            raise SyntaxError(f"a declaration never ends: {text[start : start + 60]}")


NAME = r"[A-Za-z_]\w*"
KEYWORD = r"(?:struct|class|enum|union|typedef|using|static|auto|const|unsigned|signed|long)\b"
# A type may have anything between its angle brackets, such as a function's parameters.
TYPE = rf"(?:const )?(?!{KEYWORD}){NAME}(?:::{NAME})*(?:<.*>)?(?: const)?(?:\*(?: const)?|&|&&)?"
# C++ that has no counterpart in C: operators, copies that are forbidden, and what a base class already declares.
UNBOUND = re.compile(
    r"(friend )?(constexpr )?(\S+ )?operator(==|=|[-+*/]=?)\(.*|operator \w+Id\(\) const|.*\) = delete|.*\) override"
)


def read_variable(text: str, doc: str = "") -> Variable:
    """The name is empty for a parameter that has none."""
    callback = re.fullmatch(rf"({TYPE}) \(\*({NAME})\)(\(.*\))", text)
    if callback:
        return Variable(callback[2], f"{callback[1]} (*){callback[3]}", doc=doc)
    found = re.fullmatch(r"([^={]*?)\s*(?:=\s*(.*)|(\{.*\}))?", text)
    named = found and re.fullmatch(rf"({TYPE})(?: ({NAME}))?", found[1])
    if not found or not named or len(split_at_commas(text)) != 1:
        raise SyntaxError(f"cannot read the declaration `{text}`")
    return Variable(named[2] or "", named[1], found[2] or found[3], doc)


def read_routine(head: str, doc: str) -> Routine | None:
    """Nothing where `head` declares a variable."""
    found = re.match(r"((?:\[\[nodiscard\]\] |explicit |static |virtual |inline )*)([^=({]*?)(~?\w+)\(", head)
    if not found or found[2].count("<") != found[2].count(">"):
        return None
    end = closing(head, found.end() - 1)
    result = found[2].strip()
    ending = re.fullmatch(r"( const)?( noexcept)?( = 0| = default| : .*)?", head[end + 1 :])
    if not ending or result == "operator" or not re.fullmatch(f"({TYPE})?", result):
        raise SyntaxError(f"cannot read the declaration `{head}`")
    parameters = [read_variable(part) for part in split_at_commas(head[found.end() : end])]
    return Routine(found[3], result, parameters, doc, bool(ending[1]), "static" in found[1], "nodiscard" in found[1])


def read_enum(name: str, doc: str, body: str) -> Scope:
    members = [read_variable(f"int {head}", about) for about, head, _ in statements(ended_by_semicolons(body)) if head]
    return Scope("enum", name, doc, variables=members)


def ended_by_semicolons(body: str) -> str:
    return "\n".join(line if "///" in line else line.replace(",", ";") for line in body.splitlines()) + ";"


def read_inner(outer: Scope, kind: str, name: str, base: str, doc: str, body: str) -> None:
    if not body or (kind == "namespace" and name.rpartition("::")[2] in INTERNAL_NAMESPACES):
        return
    if outer.kind != "namespace":
        raise SyntaxError(f"{name} is inside {outer.name}, and nested types are not bound")
    if kind == "enum":
        outer.scopes.append(read_enum(name, doc, body))
    else:
        outer.scopes.append(read_scope(Scope(kind, name, doc, base.removeprefix("public ")), body))


def read_scope(scope: Scope, text: str) -> Scope:
    """It raises `SyntaxError` at a public declaration that it would otherwise lose or misread."""
    public = scope.kind != "class"
    for doc, head, body in statements(text):
        scope.declares_constructor |= bool(re.match(rf"(explicit )?{scope.name}\(", head)) and bool(scope.name)
        if head in ("public", "private", "protected"):
            public = head == "public"
        elif not public or not head or UNBOUND.fullmatch(head):
            continue
        elif head.startswith("template"):
            if not any(re.search(rf"(struct|concept) {name}\b|\b{name}\(", head) for name in choices.TEMPLATES):
                raise SyntaxError(f"a template cannot be bound; name it in choices.py: `{head}`")
        elif inner := re.fullmatch(
            r"(namespace|struct|class|enum)(?: class)? ([\w:]+)(?: final)?(?: : ((?:public )?[\w:]+))?", head
        ):
            read_inner(scope, inner[1], inner[2], inner[3] or "", doc, body)
        elif alias := re.fullmatch(r"using (\w+) = (.*)", head):
            scope.aliases.append(Variable(alias[1], alias[2], doc=doc))
        elif routine := read_routine(head, doc):
            scope.routines.append(routine)
        elif (variable := read_variable(head.removeprefix("inline constexpr "), doc)).name and scope.kind != "class":
            scope.variables.append(variable)
        else:
            raise SyntaxError(f"cannot bind the declaration `{head}`")
    return scope


def read_header(text: str) -> Scope:
    if directive := re.search(r"(?m)^\s*#\s*(?!include|pragma|undef)\w.*", text):
        raise SyntaxError(f"cannot follow the preprocessor at `{directive[0].strip()}`")
    without_comments = re.sub(r"(?m)^\s*#.*|(?<!/)//(?!/).*|/\*.*?\*/", "", text)
    return read_scope(Scope("namespace", ""), without_comments)
