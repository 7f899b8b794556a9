// The entry point for every command.
#pragma once

#include "edit/commands.hpp"
#include "state/journal.hpp"

namespace carom::core {

Edit begin_edit(Engine& engine);

/// Rethrows what the pre-solve callback threw during the step that has just ended.
void rethrow_from_callback(Engine& engine);

template <class Command>
auto perform(Engine& engine, const Command& command) {
  const StandardFloats floats;
  Edit edit = begin_edit(engine);
  if constexpr (std::is_void_v<decltype(execute(edit, command))>) {
    execute(edit, command);
    if (engine.journal != nullptr) engine.journal->note(Command::code, &command);
  } else {
    const auto result = execute(edit, command);
    if (engine.journal != nullptr) engine.journal->note(Command::code, &command);
    return result;
  }
}

}  // namespace carom::core
