#include "edit/perform.hpp"

#include "state/workspace.hpp"

namespace carom::core {

Edit begin_edit(Engine& engine) {
  engine.check_editable();
  State& state = engine.state;
  Workspace& workspace = *engine.workspace;
  return {engine, state, state.objects, state.pairs, workspace.pending, workspace.list, workspace.tallies};
}

void rethrow_from_callback(Engine& engine) {
  if (engine.callback_failure) std::rethrow_exception(std::exchange(engine.callback_failure, nullptr));
}

}  // namespace carom::core
