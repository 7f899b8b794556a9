// Plays a recording.
#include "carom/recording.hpp"
#include "carom/save.hpp"
#include "edit/perform.hpp"
#include "save/hash.hpp"
#include "save/recording_file.hpp"
#include "state/director.hpp"

namespace carom {

using namespace core;

namespace {

/// Holds a scene's puppet and names as they were recorded, for the hash, for snapshots and for saves.
class RecordedDirector final : public Director {
 public:
  void take(RecordedScene scene) {
    hash_ = scene.hash;
    if (scene.head) head_ = std::move(*scene.head);
    if (scene.names) names_ = std::move(*scene.names);
    version_ += scene.names ? 1U : 0U;
  }

  void before_step(float /*dt*/) override {}
  void after_step(float /*dt*/) override {}
  [[nodiscard]] u64 hash() const override { return hash_; }
  [[nodiscard]] Bytes head() const override { return head_; }
  [[nodiscard]] Bytes names() const override { return names_; }
  [[nodiscard]] u64 names_version() const override { return version_; }
  [[nodiscard]] std::string_view name_of(BodyId /*body*/) const override { return {}; }
  void keep(SceneState& into) const override { into = {for_save()}; }
  void restore(const SceneState& /*state*/) override {}
  /// Only the scene itself can go on with its script and its puppet.
  [[nodiscard]] std::shared_ptr<Director> fork(Engine& /*copy*/) const override {
    return std::make_shared<RecordedDirector>(*this);
  }

 private:
  u64 hash_ = 0;
  Bytes head_;
  Bytes names_;
  u64 version_ = 0;
};

}  // namespace

struct core::ReplayData {
  RecordingFile file;
  World world;
  Allocator* allocator = nullptr;
  u64 position = 0;
  /// As recorded for `position`.
  u64 hash = 0;

  void show(RecordedScene scene) const {
    Engine& engine = Access::engine(world);
    if (!file.head.scene.head) return;
    if (!engine.own_director) engine.director = engine.own_director = std::make_shared<RecordedDirector>();
    static_cast<RecordedDirector&>(*engine.own_director).take(std::move(scene));
  }

  void go_to(const RecordingFile::Key& key) {
    world.restore(file.state(key.state, allocator));
    position = key.position;
    show(file.scene_at(position));
  }

  void play(const RecordedCall& call) {
    if (const Bytes* restored = std::get_if<Bytes>(&call)) {
      world.restore(load(*restored, allocator));
      return;
    }
    try {
      std::get<command::Command>(call).visit([&](const auto& each) { perform(Access::engine(world), each); });
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the world has drifted, as its hash will show
    }
  }

  void play_step() {
    OpenedStep step = file.step(position);
    if (step.restored) world.restore(file.state(*step.restored, allocator));
    step.for_each_call([&](const RecordedCall& call) { play(call); });
    PreSolveCallback answer;
    if (!step.answers.empty()) {
      answer = [answers = std::move(step.answers), next = std::size_t{0}, call = u32{0}](PreSolve& contact) mutable {
        if (next == answers.size() || answers[next].call != call++) return;
        contact.enabled = answers[next].enabled;
        contact.material = answers[next++].material;
      };
    }
    world.set_pre_solve(std::move(answer));
    ++position;
    hash = step.hash;
    show(std::move(step.scene));
    world.step(step.dt);
  }
};

namespace {

ReplayData& checked(const std::unique_ptr<ReplayData>& data) {
  if (data == nullptr) throw Error("this replay has been moved from");
  return *data;
}

const char* recording() { return "recording"; }

}  // namespace

Replay::Replay(std::span<const std::byte> bytes, const Runtime& runtime) {
  World world(meters, runtime);
  const StandardFloats floats;
  within(recording, [&] {
    data_ = std::make_unique<ReplayData>(ReplayData{RecordingFile(bytes), std::move(world), runtime.allocator});
    data_->go_to(data_->file.keys[0]);
  });
}

Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

const World& Replay::world() const { return checked(data_).world; }
std::uint64_t Replay::position() const { return checked(data_).position; }
std::uint64_t Replay::length() const { return checked(data_).file.length(); }
std::uint32_t Replay::revision() const { return checked(data_).file.head.revision; }
std::span<const std::byte> Replay::game_data() const { return checked(data_).file.game_data; }

bool Replay::step() {
  if (position() == length()) return false;
  within(recording, [&] {
    data_->play_step();
    if (revision() == simulation_revision()) return;
    const auto& keys = data_->file.keys;
    const auto key = std::ranges::lower_bound(keys, position(), {}, &RecordingFile::Key::position);
    if (key != keys.end() && key->position == position()) data_->go_to(*key);
  });
  return true;
}

void Replay::seek(std::uint64_t position) {
  if (position > length()) throw Error("position", "must be at most " + std::to_string(length()));
  const auto& key = *std::find_if(data_->file.keys.rbegin(), data_->file.keys.rend(),
                                  [&](const auto& each) { return each.position <= position; });
  if (data_->position > position || data_->position < key.position) within(recording, [&] { data_->go_to(key); });
  while (data_->position < position) step();
}

std::optional<std::uint64_t> Replay::verify() {
  ReplayData& data = checked(data_);
  data.go_to(data.file.keys[0]);
  data.hash = data.file.head.first_hash;
  while (hash_of(Access::engine(data.world).state) == data.hash) {
    if (data.position == length()) return {};
    within(recording, [&] { data.play_step(); });
  }
  return data.position;
}

}  // namespace carom
