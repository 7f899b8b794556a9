// What a scene adds to its world. It is attached to the world so that a clock, a batch or a rollback cannot leave it
// behind.
#pragma once

#include "codec/wire.hpp"

namespace carom::core {

class Director {
 public:
  virtual ~Director() = default;
  /// Its edits are recorded like the game's own.
  virtual void before_step(float dt) = 0;
  virtual void after_step(float dt) = 0;
  /// This is added to the world's hash.
  [[nodiscard]] virtual u64 hash() const = 0;
  [[nodiscard]] virtual Bytes for_snapshot() const = 0;
  [[nodiscard]] virtual Bytes for_save() const = 0;
  /// Accepts the bytes of a snapshot or of a save. Throws, and changes nothing, if they are not this director's.
  virtual void restore(ByteView bytes) = 0;
};

}  // namespace carom::core
