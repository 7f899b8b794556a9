// Plays a recording.
#include "base/checks.hpp"
#include "carom/recording.hpp"
#include "carom/save.hpp"
#include "codec/envelope.hpp"
#include "edit/perform.hpp"
#include "save/recorded.hpp"

namespace carom {

using namespace core;

struct core::ReplayData {
  World world;
  Allocator* allocator = nullptr;
  RecordingHead head{};
  std::vector<KeyFrame> key_frames{};
  Bytes steps{};
  /// Where each step starts in `steps`.
  std::vector<std::size_t> starts{};
  Bytes game_data{};
  u64 position = 0;
  /// As recorded for `position`.
  u64 hash = 0;

  void open(ByteView bytes) {
    const Envelope file(recording_file, bytes, {"HEAD", "KEYS", "STEP", "game"});
    file.read("HEAD", head);
    file.read("KEYS", key_frames);
    steps.assign(file.content("STEP").begin(), file.content("STEP").end());
    game_data.assign(file.content("game").begin(), file.content("game").end());
    for (Reader reader(steps); !reader.rest().empty();) {
      starts.push_back(steps.size() - reader.rest().size());
      within([&] { return "step " + std::to_string(starts.size()); },
             [&] {
               RecordedStep step;
               reader.get(step);
               check_between("dt", step.dt, step.dt > 0 ? 1e-6f : 0, 1);
             });
    }
    const auto out_of_order = [](const KeyFrame& x, const KeyFrame& y) { return x.position >= y.position; };
    if (key_frames.empty() || key_frames[0].position != 0 || key_frames.back().position > starts.size() ||
        std::adjacent_find(key_frames.begin(), key_frames.end(), out_of_order) != key_frames.end()) {
      throw Error("is damaged: its key frames do not fit its steps");
    }
    go_to(key_frames[0]);
  }

  void go_to(const KeyFrame& key) {
    world.restore(load(key.save, allocator));
    position = key.position;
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
    RecordedStep step;
    Reader(ByteView(steps).subspan(starts[static_cast<std::size_t>(position)])).get(step);
    for (const RecordedCall& call : step.calls) play(call);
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

Replay::Replay(std::span<const std::byte> bytes, const Runtime& runtime)
    : data_(std::make_unique<ReplayData>(ReplayData{World(meters, runtime), runtime.allocator})) {
  const StandardFloats floats;
  within(recording, [&] { data_->open(bytes); });
}

Replay::Replay(Replay&& other) noexcept = default;
Replay& Replay::operator=(Replay&& other) noexcept = default;
Replay::~Replay() = default;

const World& Replay::world() const { return checked(data_).world; }
std::uint64_t Replay::position() const { return checked(data_).position; }
std::uint64_t Replay::length() const { return checked(data_).starts.size(); }
std::uint32_t Replay::revision() const { return checked(data_).head.revision; }
std::span<const std::byte> Replay::game_data() const { return checked(data_).game_data; }

bool Replay::step() {
  if (position() == length()) return false;
  within(recording, [&] { data_->play_step(); });
  return true;
}

void Replay::seek(std::uint64_t position) {
  if (position > length()) throw Error("position", "must be at most " + std::to_string(length()));
  const KeyFrame& key = *std::find_if(data_->key_frames.rbegin(), data_->key_frames.rend(),
                                      [&](const KeyFrame& each) { return each.position <= position; });
  if (data_->position > position || data_->position < key.position) within(recording, [&] { data_->go_to(key); });
  while (data_->position < position) step();
}

std::optional<std::uint64_t> Replay::verify() {
  ReplayData& data = checked(data_);
  data.go_to(data.key_frames[0]);
  data.hash = data.head.first_hash;
  do {
    if (data.world.hash() != data.hash) return data.position;
  } while (step());
  return {};
}

}  // namespace carom
