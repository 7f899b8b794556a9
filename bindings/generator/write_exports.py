"""Lists the functions that the WebAssembly module exports, for Emscripten."""

import json

from interface import Interface, Kind, snake

BY_HAND = ["malloc", "free", "carom_last_error", "carom_last_error_argument", "carom_fail", "carom_last_list"]
BY_HAND += ["refuse_without_readers"]


def exported_names(interface: Interface) -> list[str]:
    names = [each.c_name for each in interface.functions if not (each.c_only or each.native_only)]
    for definition in interface.definitions.values():
        if definition.kind is Kind.OBJECT and not definition.c_only:
            names.append(f"carom_{snake(definition.name)}_destroy")
        elif interface.has_defaults(definition):
            names.append(f"carom_init_{snake(definition.name)}")
    return BY_HAND + names


def write_exports(interface: Interface) -> str:
    return json.dumps([f"_{name}" for name in exported_names(interface)])
