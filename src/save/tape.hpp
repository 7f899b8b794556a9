// Writes down what a world's journal is told.
#pragma once

#include <deque>

#include "carom/recording.hpp"
#include "save/parts.hpp"
#include "state/journal.hpp"

namespace carom::core {

class Tape final : public Journal {
 public:
  enum class Keeps : bool { All, FinalFrames };

  Tape(Engine& engine, u64 key_frame_interval, Keeps keeps);
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape() override;

  void note(u32 code, const void* command) override;
  void note_answer(u32 call, const PreSolve& answer) override;
  void note_step_end() override;
  void note_restore() override;
  void note_end() override { engine_ = nullptr; }
  void note_frame(u64 frame) override;
  void note_rewind(u64 frame) override;
  void note_final(u64 end) override;

  [[nodiscard]] Bytes bytes(ByteView game_data) const;
  void flush(const RecordingSink& write, ByteView game_data);

 private:
  /// A step that has not been written yet.
  struct Pending {
    RecordedStep step{};
    KeptState restored{};
    KeptState key{};
    std::shared_ptr<const Bytes> names{};
  };
  /// What a rewind to a frame goes back to.
  struct FrameStart {
    u64 frame;
    u64 position;
    /// What came since the step before: a restore, and the encoded calls.
    KeptState restored;
    Bytes calls;
  };

  void look_at_scene(Pending& pending);
  void leave_out_unchanged(Pending& pending);
  void write_up_to(u64 position);
  [[nodiscard]] Bytes piece(const RecordingHead* head, ByteView parts, ByteView game_data) const;

  Engine* engine_;
  u64 interval_;
  Keeps keeps_;
  RecordingHead head_;

  Pending next_;
  std::deque<Pending> pending_;
  std::deque<FrameStart> starts_;
  /// How many steps have been made, and how many of them written.
  u64 position_ = 0;
  u64 written_ = 0;
  bool is_rewinding_ = false;

  /// The scene's names as they were last seen, and the head and names as they were last written.
  std::shared_ptr<const Bytes> names_;
  u64 names_version_ = 0;
  Bytes written_head_;
  std::shared_ptr<const Bytes> written_names_;

  PartWriter states_;
  Writer parts_;
  Writer steps_;
  bool has_flushed_ = false;
  bool is_flushing_ = false;
};

}  // namespace carom::core
