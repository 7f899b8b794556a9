#include "edit/perform.hpp"

#include "state/workspace.hpp"

namespace carom::core {

Edit begin_edit(Engine& engine) {
  engine.check_editable();
  State& state = engine.state;
  return {engine, state, state.objects, state.pairs, engine.workspace->pending, engine.workspace->list};
}

void rethrow_from_callback(Engine& engine) {
  if (engine.callback_failure) std::rethrow_exception(std::exchange(engine.callback_failure, nullptr));
}

}  // namespace carom::core
