// What a scene adds to its world. It is attached to the world so that a clock, a batch, a rollback or a fork cannot
// leave it behind.
#pragma once

#include <memory>

#include "codec/wire.hpp"

namespace carom::core {

class Engine;

/// A director's part of a snapshot.
struct SceneState {
  /// Its head where that can change, and then its names if the snapshot was a save.
  Bytes bytes{};
  /// Its names, in a form that only it reads and that costs nothing to keep.
  std::shared_ptr<void> names{};
};

class Director {
 public:
  virtual ~Director() = default;
  /// Its edits are recorded like the game's own.
  virtual void before_step(float dt) = 0;
  virtual void after_step(float dt) = 0;
  /// This is added to the world's hash.
  [[nodiscard]] virtual u64 hash() const = 0;

  /// A save holds the head, which says which scene it is and has its puppet, and then the names.
  [[nodiscard]] virtual Bytes head() const = 0;
  [[nodiscard]] virtual Bytes names() const = 0;
  /// Changes whenever the names do.
  [[nodiscard]] virtual u64 names_version() const = 0;
  /// Empty for a body without one.
  [[nodiscard]] virtual std::string_view name_of(BodyId body) const = 0;

  virtual void keep(SceneState& into) const = 0;
  /// Throws, and changes nothing, if the bytes are not this director's.
  virtual void restore(const SceneState& state) = 0;
  /// One that goes on from here in another world.
  [[nodiscard]] virtual std::shared_ptr<Director> fork(Engine& copy) const = 0;

  [[nodiscard]] Bytes for_save() const {
    Writer writer{head()};
    writer.put_raw(names());
    return std::move(writer.bytes);
  }
};

}  // namespace carom::core
