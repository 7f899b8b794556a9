#include "save/tape.hpp"

#include "codec/envelope.hpp"
#include "save/hash.hpp"
#include "state/director.hpp"
#include "state/revision.hpp"

namespace carom::core {

Tape::Tape(Engine& engine, u64 key_frame_interval, Keeps keeps)
    : engine_(&engine), interval_(key_frame_interval), keeps_(keeps) {
  engine.check_editable();
  if (engine.journal != nullptr) throw Error("world", "is being recorded already");
  const StandardFloats floats;
  Pending start;
  look_at_scene(start);
  leave_out_unchanged(start);
  head_ = {current_revision, hash_of(engine.state), start.step.scene};
  states_.begin(states_.keep(engine.state), 0, parts_);
  states_.finish(parts_);
  engine.journal = this;
}

Tape::~Tape() {
  if (engine_ != nullptr) engine_->journal = nullptr;
}

void Tape::note(u32 code, const void* command) {
  if (code == command::Step::code) {
    next_.step.dt = static_cast<const command::Step*>(command)->dt;
  } else {
    next_.step.calls.emplace_back(command::Command(code, command));
  }
}

void Tape::note_answer(u32 call, const PreSolve& answer) {
  next_.step.answers.push_back({call, answer.enabled, answer.material});
}

void Tape::note_step_end() {
  const StandardFloats floats;
  next_.step.hash = hash_of(engine_->state);
  look_at_scene(next_);
  ++position_;
  if (interval_ != 0 && position_ % interval_ == 0) next_.key = states_.keep(engine_->state);
  pending_.push_back(std::exchange(next_, {}));
  if (keeps_ == Keeps::All) write_up_to(position_);
}

// A restore discards all calls since the last step.
void Tape::note_restore() {
  if (!std::exchange(is_rewinding_, false)) next_ = {.restored = states_.keep(engine_->state)};
}

void Tape::note_frame(u64 frame) {
  if (keeps_ == Keeps::FinalFrames) starts_.push_back({frame, position_, next_.restored, encoded(next_.step.calls)});
}

void Tape::note_rewind(u64 frame) {
  for (; !starts_.empty() && starts_.back().frame >= frame; starts_.pop_back()) {
    next_ = {.restored = starts_.back().restored};
    Reader(starts_.back().calls).get(next_.step.calls);
    position_ = starts_.back().position;
    is_rewinding_ = true;
  }
  pending_.resize(static_cast<std::size_t>(position_ - written_));
}

void Tape::note_final(u64 end) {
  while (!starts_.empty() && starts_.front().frame < end) starts_.pop_front();
  const StandardFloats floats;
  write_up_to(starts_.empty() ? position_ : starts_.front().position);
}

void Tape::look_at_scene(Pending& pending) {
  const std::shared_ptr<Director> director = engine_->director.lock();
  if (!director) return;
  const u64 version = director->names_version();
  if (std::exchange(names_version_, version) != version || !names_) names_ = std::make_shared<Bytes>(director->names());
  pending.step.scene = {director->hash(), director->head()};
  pending.names = names_;
}

void Tape::leave_out_unchanged(Pending& pending) {
  RecordedScene& scene = pending.step.scene;
  if (!scene.head) return;
  if (std::exchange(written_head_, *scene.head) == *scene.head) scene.head.reset();
  if (written_names_ != pending.names && (!written_names_ || *written_names_ != *pending.names))
    scene.names = *pending.names;
  written_names_ = pending.names;
}

void Tape::write_up_to(u64 position) {
  for (; written_ < position; pending_.pop_front()) {
    Pending& pending = pending_.front();
    if (pending.restored) {
      pending.step.restored = states_.begin(std::move(pending.restored), {}, parts_);
      states_.finish(parts_);
    }
    leave_out_unchanged(pending);
    steps_.put(pending.step);
    ++written_;
    if (pending.key) {
      states_.begin(std::move(pending.key), written_, parts_);
    } else if (interval_ != 0) {
      states_.go_on(interval_ - written_ % interval_, parts_);
    }
  }
}

Bytes Tape::piece(const RecordingHead* head, ByteView parts, ByteView game_data) const {
  const Bytes encoded_head = head == nullptr ? Bytes{} : encoded(*head);
  std::vector<Section> sections;
  if (head != nullptr) sections.push_back({"HEAD", encoded_head});
  if (!parts.empty()) sections.push_back({"PART", parts});
  sections.push_back({"STEP", steps_.bytes});
  if (!game_data.empty()) sections.push_back({"game", game_data});
  return seal(recording_file, sections);
}

Bytes Tape::bytes(ByteView game_data) const {
  if (has_flushed_) throw Error("this recorder has been flushed, so the recording is in what it wrote");
  const StandardFloats floats;
  Writer parts = parts_;
  PartWriter(states_).finish(parts);
  return piece(&head_, parts.bytes, game_data);
}

void Tape::flush(const RecordingSink& write, ByteView game_data) {
  if (is_flushing_) throw Error("a recorder cannot be flushed from inside its own flush");
  RecordingHead head = has_flushed_ ? RecordingHead{} : head_;
  head.streamed = true;
  const std::size_t parts = parts_.bytes.size();
  const std::size_t steps = steps_.bytes.size();
  const Bytes bytes = piece(has_flushed_ ? nullptr : &head, parts_.bytes, game_data);
  is_flushing_ = true;
  try {
    write(bytes);
  } catch (...) {
    is_flushing_ = false;
    throw;
  }
  is_flushing_ = false;
  has_flushed_ = true;
  // `write` may have stepped the world.
  const auto rest_of = [](const Bytes& all, std::size_t from) {
    return Bytes(all.begin() + static_cast<std::ptrdiff_t>(from), all.end());
  };
  parts_.bytes = rest_of(parts_.bytes, parts);
  steps_.bytes = rest_of(steps_.bytes, steps);
}

}  // namespace carom::core
