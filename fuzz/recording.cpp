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
    Recorder recorder(world, seeds.size() % 8 == 0 ? 2 : 0);
    std::string pieces;
    const auto flush = [&] { recorder.flush([&](std::span<const std::byte> piece) { pieces += text_of(piece); }); };
    const bool is_streamed = seeds.size() % 5 == 0;
    for (int i = 0; i < 3; ++i) play();
    if (is_streamed) flush();
    if (seeds.size() % 8 == 1) world.restore(start);
    play();
    if (is_streamed) flush();
    seeds.push_back(is_streamed ? pieces : text_of(recorder.bytes()));
  });
  return seeds;
}

template <class Entry, class Change>
core::Bytes with_an_entry_changed(core::ByteView section, Random& random, Change change) {
  std::vector<Entry> entries;
  for (core::Reader reader(section); !reader.rest().empty();) reader.get(entries.emplace_back());
  if (entries.empty()) entries.emplace_back();
  change(entries[random.below(entries.size())]);
  core::Writer writer;
  for (const Entry& entry : entries) writer.put(entry);
  return writer.bytes;
}

// In the first piece: a step, or a part of a stored state.
std::string with_a_value_changed(core::ByteView bytes, Random& random) {
  const core::ByteView first = core::first_envelope(bytes);
  const core::Envelope file(core::recording_file, first, {"HEAD", "PART", "STEP", "game"});
  const auto change_step = [&](core::RecordedStep& step) { mutate_value(step, random); };
  const auto change_part = [&](core::PartEntry& entry) {
    auto* part = std::get_if<core::RecordedPart>(&entry);
    if (part == nullptr || random.one_in(8)) return mutate_value(entry, random);
    const std::string save = mutate_save(text_of(part->save), random);
    part->save.assign(bytes_of(save).begin(), bytes_of(save).end());
  };
  const std::string_view tag = random.one_in(3) ? "PART" : "STEP";
  const core::Bytes changed = tag == "PART"
                                  ? with_an_entry_changed<core::PartEntry>(file.content(tag), random, change_part)
                                  : with_an_entry_changed<core::RecordedStep>(file.content(tag), random, change_step);
  std::vector<core::Section> sections(file.sections().begin(), file.sections().end());
  std::ranges::find(sections, tag, &core::Section::tag)->content = changed;
  return text_of(core::seal(core::recording_file, sections)) + text_of(bytes.subspan(first.size()));
}

std::string mutate(const std::string& input, Random& random) {
  std::string changed;
  if (random.one_in(4) || !accepted([&] { changed = with_a_value_changed(bytes_of(input), random); }))
    return mutate_sealed(input, random);
  return changed;
}

}  // namespace

const Target target{.run = run, .seeds = seeds, .words = sealed_words, .mutate = mutate};

}  // namespace carom::fuzz
