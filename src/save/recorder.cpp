// Writes down what a world's journal is told.
#include "carom/recording.hpp"
#include "codec/envelope.hpp"
#include "edit/perform.hpp"
#include "save/hash.hpp"
#include "save/recorded.hpp"
#include "save/saved.hpp"
#include "state/revision.hpp"

namespace carom {

using namespace core;

class core::Tape final : public Journal {
 public:
  Tape(Engine& engine, u64 key_frame_interval)
      : engine_(&engine), interval_(key_frame_interval), head_{current_revision, hash_of(engine.state)} {
    key_frames_.push_back({0, save_now()});
    engine.journal = this;
  }
  Tape(const Tape&) = delete;
  Tape& operator=(const Tape&) = delete;
  ~Tape() override {
    if (engine_ != nullptr) engine_->journal = nullptr;
  }

  void note(u32 code, const void* command) override {
    if (code != command::Step::code) {
      next_.calls.emplace_back(command::Command(code, command));
      return;
    }
    next_.dt = static_cast<const command::Step*>(command)->dt;
    next_.hash = hash_of(engine_->state);
    steps_.put(std::exchange(next_, {}));
    ++position_;
    if (interval_ != 0 && position_ % interval_ == 0) key_frames_.push_back({position_, save_now()});
  }

  void note_answer(u32 call, const PreSolve& answer) override {
    next_.answers.push_back({call, answer.enabled, answer.material});
  }

  // A restore discards all calls since the last step.
  void note_restore() override {
    const StandardFloats floats;
    next_.calls.clear();
    next_.calls.emplace_back(save_now());
  }

  void note_end() override { engine_ = nullptr; }

  [[nodiscard]] Bytes bytes(ByteView game_data) const {
    return seal(
        recording_file,
        std::initializer_list<Section>{
            {"HEAD", encoded(head_)}, {"KEYS", encoded(key_frames_)}, {"STEP", steps_.bytes}, {"game", game_data}});
  }

 private:
  [[nodiscard]] Bytes save_now() const { return encode_save(describe_state(engine_->state)); }

  Engine* engine_;
  u64 interval_;
  RecordingHead head_;
  std::vector<KeyFrame> key_frames_;
  Writer steps_;
  u64 position_ = 0;
  RecordedStep next_;
};

Recorder::Recorder(World& world, std::uint64_t key_frame_interval) {
  Engine& engine = Access::engine(world);
  engine.check_editable();
  if (engine.journal != nullptr) throw Error("world", "is being recorded already");
  const StandardFloats floats;
  tape_ = std::make_unique<Tape>(engine, key_frame_interval);
}

Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

std::vector<std::byte> Recorder::bytes(std::span<const std::byte> game_data) const {
  if (tape_ == nullptr) throw Error("this recorder has been moved from");
  check_game_data(game_data);
  return tape_->bytes(game_data);
}

}  // namespace carom
