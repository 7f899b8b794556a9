// Recordings, and through them every command with any arguments.
#include "carom/recording.hpp"

#include <optional>

#include "save/recorded.hpp"
#include "support/sealed.hpp"

namespace carom::fuzz {
namespace {

void run(std::string_view input) {
  constexpr std::uint64_t most_steps = 8;
  std::optional<Replay> replay;
  if (!accepted([&] { replay.emplace(bytes_of(input)); })) return;
  const bool played = accepted([&] {
    while (replay->position() < most_steps && replay->step()) {
    }
    if (input.size() % 8 == 0) replay->seek(replay->position() / 2);
  });
  if (!played) return;
  World world = replay->world().fork();
  try_out(world, 0);
}

Texts seeds() {
  Texts seeds = project_files("tests/rewind", ".recording");
  for_each_sample_world([&](World& world, const std::function<void()>& play) {
    const Snapshot start = world.snapshot();
    const Recorder recorder(world, seeds.size() % 8 == 0 ? 2 : 0);
    for (int i = 0; i < 3; ++i) play();
    if (seeds.size() % 8 == 1) world.restore(start);
    play();
    seeds.push_back(text_of(recorder.bytes()));
  });
  return seeds;
}

core::Bytes with_a_step_changed(core::ByteView bytes, Random& random) {
  const core::Envelope file(core::recording_file, bytes, {"HEAD", "PART", "STEP", "game"});
  std::vector<core::RecordedStep> steps;
  for (core::Reader reader(file.content("STEP")); !reader.rest().empty();) reader.get(steps.emplace_back());
  if (steps.empty()) steps.emplace_back();
  mutate_value(steps[random.below(steps.size())], random);
  core::Writer writer;
  for (const core::RecordedStep& step : steps) writer.put(step);
  return core::seal(core::recording_file,
                    std::initializer_list<core::Section>{
                        {"HEAD", file.content("HEAD")}, {"PART", file.content("PART")}, {"STEP", writer.bytes}});
}

std::string mutate(const std::string& input, Random& random) {
  core::Bytes changed;
  if (random.one_in(4) || !accepted([&] { changed = with_a_step_changed(bytes_of(input), random); }))
    return mutate_sealed(input, random);
  return text_of(changed);
}

}  // namespace

const Target target{.run = run, .seeds = seeds, .words = sealed_words, .mutate = mutate};

}  // namespace carom::fuzz
