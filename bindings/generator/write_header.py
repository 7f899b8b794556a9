"""Writes `carom.h`."""

import textwrap
from collections.abc import Iterator

from c_forms import c_name, callback_parameters, parameters_of, pointer_to, spelled, stored
from interface import Definition, Interface, Kind, Type, snake

OPENING = """\
// Carom's C interface. It is generated from the C++ headers by bindings/generator, and has their comments.
//
// - A function returns a status, and gives its result through `out`, which may be null unless it is a new object.
// - A struct that begins with `size` may grow in later releases. Start from its `carom_default_` function, for a result
//   too. In an array of them the first one's `size` stands for all, and inside another struct they are held by
//   pointers, for which null means the default. A struct without such a function starts as all zeros.
// - A list is read into the caller's array. `count` is its whole length, also where that exceeds `capacity`.
// - Texts are UTF-8. Pointers inside a result last until the thread's next call that has a list or a pointer as its
//   result. Nothing that is passed in is kept, but for callbacks, objects in a `CaromRuntime`, and the world and
//   the game data of a rollback, a session or a sync test.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef CAROM_API
#define CAROM_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t CaromStatus;
enum {
  CAROM_OK = 0,
  /// A bad argument, a stale id or a bad file. Nothing has changed.
  CAROM_REFUSED = 1,
  CAROM_NO_MEMORY = 2,
  /// A callback returned another status than `CAROM_OK`.
  CAROM_CALLBACK_FAILED = 3,
  /// Anything else, such as a thread that could not be started.
  CAROM_FAILED = 4,
};

/// Of this thread's last call that failed: "argument: cause" or the cause alone, and the argument, which may be empty.
CAROM_API const char* carom_last_error(void);
CAROM_API const char* carom_last_error_argument(void);
/// For a callback: `return carom_fail("why")` makes that the message of the call that it runs in.
CAROM_API CaromStatus carom_fail(const char* message);
/// Reads the list that did not fit in this thread's last call, without working it out again.
CAROM_API CaromStatus carom_last_list(void* out, size_t capacity);

typedef uint64_t CaromTag;
typedef uint64_t CaromLayers;
typedef uint8_t CaromSides;

typedef struct CaromBuffer {
  void* bytes;
  size_t size;
} CaromBuffer;
"""

CLOSING = """
#ifdef __cplusplus
}
#endif
"""


def comment(doc: str, indent: str = "") -> str:
    return "".join(f"{indent}/// {line}".rstrip() + "\n" for line in doc.splitlines())


def struct(name: str, lines: list[str], doc: str = "") -> str:
    return f"\n{comment(doc)}typedef struct {name} {{\n{''.join(lines)}}} {name};\n"


def enumeration(name: str, members: list[tuple[str, str]], doc: str = "") -> str:
    prefix = snake(name).upper()
    lines = [f"{comment(about, '  ')}  {prefix}_{each.upper()} = {i},\n" for i, (each, about) in enumerate(members)]
    return f"\n{comment(doc)}typedef uint8_t {name};\nenum {{\n{''.join(lines)}}};\n"


def folded(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()) + 4)
    unbreakable = line.replace(" ", "\0").replace(",\0", ", ")
    parts = textwrap.wrap(unbreakable, 120, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)
    return "\n".join(parts).replace("\0", " ") + "\n"


def wrappers(type: Type, written: set[str]) -> Iterator[str]:
    """The struct of a list or an optional value, where it is first needed."""
    name = stored(type)
    if type.item is None or name != c_name(type) or name in written:
        return
    written.add(name)
    item = stored(type.item)
    is_list = type.kind is Kind.LIST
    lines = [f"{pointer_to(item)} items", "size_t count"] if is_list else ["bool present", f"{item} value"]
    yield struct(name, [f"  {line};\n" for line in lines])


def definition_text(definition: Definition) -> str:
    name, members = c_name(Type(definition.kind, definition.name)), definition.members
    if definition.kind is Kind.ENUM:
        return enumeration(name, [(snake(each.name), each.doc) for each in members], definition.doc)
    if definition.kind is Kind.ID:
        return struct(name, ["  uint32_t index;\n", "  uint32_t generation;\n"], "All zeros names nothing.")
    if definition.kind is Kind.OBJECT:
        return f"\n{comment(definition.doc)}typedef struct {name} {name};\n"
    if definition.kind is Kind.CALLBACK:
        lines = [folded(f"  CaromStatus (*call)({spelled(callback_parameters(definition))});"), "  void* context;\n"]
        lines += [comment("Optional: told when the library takes the context, and when it lets go of it.", "  ")]
        lines += [f"  void (*{verb})(void* context);\n" for verb in ("retain", "release")]
        return struct(name, lines, definition.doc)
    if definition.kind is Kind.VARIANT:
        choices = [f"    {stored(each.type)} {each.name};\n" for each in members]
        body = struct(name, [f"  {name}Type type;\n", "  union {\n", *choices, "  };\n"], definition.doc)
        return enumeration(f"{name}Type", [(each.name, "") for each in members]) + body
    lines = ["  size_t size;\n"] * (definition.kind is Kind.RECORD)
    lines += [f"{comment(each.doc, '  ')}  {stored(each.type)} {field_name(each.name)};\n" for each in members]
    return struct(name, lines, definition.doc)


def field_name(name: str) -> str:
    """`size` is taken."""
    return "extent" if name == "size" else name


def defaults(definition: Definition) -> str:
    name, short = f"Carom{definition.name}", snake(definition.name)
    return (
        f"CAROM_API CaromStatus carom_init_{short}({name}* out, size_t size);\n"
        f"static inline {name} carom_default_{short}(void) {{\n"
        f"  {name} value;\n  carom_init_{short}(&value, sizeof value);\n  return value;\n}}\n"
    )


def functions_text(interface: Interface, owner: str) -> Iterator[str]:
    yield f"\n// {owner or 'Functions'}\n\n".replace("verbs", "Verbs")
    for function in interface.functions_of(owner):
        lent = "The result is lent: do not destroy it." if function.result.borrowed else ""
        yield comment(f"{function.doc}\n{lent}".strip())
        yield folded(f"CAROM_API CaromStatus {function.c_name}({spelled(parameters_of(function))});")
    if owner in interface.definitions and interface.definitions[owner].kind is Kind.OBJECT:
        yield f"CAROM_API void carom_{snake(owner)}_destroy(Carom{owner}* {snake(owner)});\n"


def write_header(interface: Interface) -> str:
    parts = [OPENING, "\n"]
    for constant in interface.constants:
        name = "_".join(part for part in ("carom", constant.group, constant.name) if part).upper()
        parts.append(f"#define {name} (({c_name(constant.type)}){constant.value}u)\n")
    written: set[str] = set()
    for definition in interface.definitions.values():
        held = [definition.result] if definition.kind is Kind.CALLBACK else [each.type for each in definition.members]
        parts += [text for type in held for text in wrappers(type, written)]
        parts += [definition_text(definition), defaults(definition) * interface.has_defaults(definition)]
    for owner in dict.fromkeys(function.owner for function in interface.functions):
        parts += functions_text(interface, owner)
    return "".join(parts) + CLOSING
