// The entry point for every command.
#pragma once

#include "edit/commands.hpp"
#include "state/journal.hpp"

namespace carom::core {

Edit begin_edit(Engine& engine);

/// Rethrows what the pre-solve callback threw during the step that has just ended.
void rethrow_from_callback(Engine& engine);

/// Marks what a command has made with the present timeline.
template <class Result>
void note_birth(Engine& /*engine*/, const Result& /*result*/) {}

template <class Handle>
void note_birth(Engine& engine, Id<Handle> id) {
  if (engine.timeline == 0) return;
  State& state = engine.state;
  state.births.note(id, engine.timeline);
  if constexpr (std::is_same_v<Handle, Body>) {
    for_each_held_collider(state.objects, id.index,
                           [&](u32 each) { state.births.note(state.objects.colliders.id_of(each), engine.timeline); });
  }
}

template <class Command>
auto perform(Engine& engine, const Command& command) {
  const StandardFloats floats;
  Edit edit = begin_edit(engine);
  if constexpr (std::is_void_v<decltype(execute(edit, command))>) {
    execute(edit, command);
    if (engine.journal != nullptr) engine.journal->note(Command::code, &command);
  } else {
    auto result = execute(edit, command);
    note_birth(engine, result);
    if (engine.journal != nullptr) engine.journal->note(Command::code, &command);
    return result;
  }
}

}  // namespace carom::core
