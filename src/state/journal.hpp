// The way in which a recorder listens to a world.
#pragma once

#include "state/engine.hpp"

namespace carom::core {

/// Is told what happens to a world, in order to record it.
class Journal {
 public:
  virtual ~Journal() = default;
  /// After a command has been carried out.
  virtual void note(u32 code, const void* command) = 0;
  /// During a step, for each answer of the pre-solve callback that changed something. `call` counts from 0 in each
  /// step.
  virtual void note_answer(u32 call, const PreSolve& answer) = 0;
  /// After the step's command, once a scene's puppet has moved too.
  virtual void note_step_end() = 0;
  /// After the state has been replaced.
  virtual void note_restore() = 0;
  /// The world is being destroyed.
  virtual void note_end() = 0;

  /// A rollback is about to simulate a frame, or to restore the state before one. The frames before `end` are final.
  virtual void note_frame(u64 frame) = 0;
  virtual void note_rewind(u64 frame) = 0;
  virtual void note_final(u64 end) = 0;
};

}  // namespace carom::core
