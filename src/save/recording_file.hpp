// A recording that has been opened and checked.
#pragma once

#include "base/function_ref.hpp"
#include "codec/envelope.hpp"
#include "save/parts.hpp"

namespace carom::core {

/// A step whose calls are still encoded, since it may have millions, and each takes as much memory as the largest.
struct OpenedStep : RecordedStep {
  ByteView encoded_calls{};

  void for_each_call(FunctionRef<void(const RecordedCall&)> visit) const;
};

class RecordingFile {
 public:
  struct Key {
    u64 position;
    std::size_t state;
  };

  explicit RecordingFile(ByteView bytes);

  RecordingHead head;
  Bytes game_data;
  /// In order. The first is at 0.
  std::vector<Key> keys;

  [[nodiscard]] u64 length() const { return starts_.size(); }
  /// The one that leads from `position` to the next.
  [[nodiscard]] OpenedStep step(u64 position) const;
  [[nodiscard]] Snapshot state(u64 number, Allocator* allocator) const;
  /// With the latest head and names up to there.
  [[nodiscard]] RecordedScene scene_at(u64 position) const;

 private:
  void read_piece(const Envelope& piece);
  void list_steps();
  void list_keys();

  PartReader parts_;
  /// Those of format 1.
  std::vector<KeyFrame> whole_keys_;
  Bytes steps_;
  /// Where each step starts in `steps_`.
  std::vector<std::size_t> starts_;
  /// The positions of the steps that have a scene's head, and of those that have its names.
  std::vector<u64> heads_;
  std::vector<u64> names_;
};

}  // namespace carom::core
