#include "save/recording_file.hpp"

#include "base/checks.hpp"
#include "carom/save.hpp"

namespace carom::core {

namespace {

Envelope piece_of(ByteView bytes) { return {recording_file, bytes, {"HEAD", "KEYS", "PART", "STEP", "game"}}; }

// A crash leaves a piece cut short, or the file's end filled with anything. No piece follows that.
std::optional<Envelope> piece_or_end(ByteView rest) {
  try {
    return piece_of(first_envelope(rest));
  } catch (const Error&) {
    if (std::ranges::search(rest.subspan(1), std::as_bytes(std::span(recording_file.magic))).empty()) return {};
    throw;
  }
}

OpenedStep open_step(Reader& reader) {
  constexpr u64 calls_field = 1;
  OpenedStep step;
  const u64 present = reader.get_number();
  const u64 calls = (present & calls_field) != 0 ? reader.get_number() : 0;
  const ByteView start = reader.rest();
  const auto skimmer_for_rest = [&] {
    Skimmer skimmer;
    skimmer.credit(reader.rest());
    return skimmer;
  };
  for (u64 i = 0; i < calls; ++i) skimmer_for_rest().skim(reader, codec_of<RecordedCall>());
  step.encoded_calls = start.first(start.size() - reader.rest().size());
  Reader ahead = reader;
  skimmer_for_rest().skim_fields(ahead, codec_of<RecordedStep>(), present & ~calls_field);
  reader.get_fields(codec_of<RecordedStep>(), static_cast<RecordedStep*>(&step), present & ~calls_field);
  return step;
}

}  // namespace

void OpenedStep::for_each_call(FunctionRef<void(const RecordedCall&)> visit) const {
  RecordedCall call;
  for (Reader reader(encoded_calls); !reader.rest().empty(); visit(call)) reader.get(call);
}

RecordingFile::RecordingFile(ByteView bytes) {
  const Envelope first = piece_of(first_envelope(bytes));
  first.read("HEAD", head);
  if (first.has("KEYS")) first.read("KEYS", whole_keys_);
  read_piece(first);
  ByteView rest = bytes.subspan(first_envelope(bytes).size());
  if (!head.streamed && !rest.empty()) throw Error("is damaged: its header does not fit it");
  for (; !rest.empty(); rest = rest.subspan(first_envelope(rest).size())) {
    const std::optional<Envelope> piece = piece_or_end(rest);
    if (!piece) break;
    if (piece->has("HEAD")) throw Error("is damaged: another recording has been appended to it");
    read_piece(*piece);
  }
  list_steps();
  list_keys();
}

void RecordingFile::read_piece(const Envelope& piece) {
  if (piece.has("PART")) within([] { return "section PART"; }, [&] { parts_.add(piece.content("PART")); });
  steps_.insert(steps_.end(), piece.content("STEP").begin(), piece.content("STEP").end());
  if (piece.has("game")) game_data.assign(piece.content("game").begin(), piece.content("game").end());
}

void RecordingFile::list_steps() {
  // With its hash, a step has at least as many bytes as its entry in `starts_`. A made-up one may have a single byte.
  constexpr std::size_t few_steps = 1 << 20;
  for (Reader reader(steps_); !reader.rest().empty();) {
    const u64 position = length();
    starts_.push_back(steps_.size() - reader.rest().size());
    within([&] { return "step " + std::to_string(length()); },
           [&] {
             if (position > few_steps && position > starts_.back() / sizeof(u64))
               throw Error("it is too short for so many steps");
             const OpenedStep step = open_step(reader);
             step.for_each_call([](const RecordedCall&) {});
             check_between("dt", step.dt, step.dt > 0 ? 1e-6f : 0, 1);
             if (step.restored && *step.restored >= parts_.states().size())
               throw Error("restores a state that is not there");
             if (step.scene.head) heads_.push_back(position);
             if (step.scene.names) names_.push_back(position);
           });
  }
}

void RecordingFile::list_keys() {
  for (const KeyFrame& key : whole_keys_) keys.push_back({key.position, keys.size()});
  for (std::size_t i = 0; i < parts_.states().size(); ++i) {
    if (const std::optional<u64> position = parts_.states()[i].position) keys.push_back({*position, i});
  }
  const auto out_of_order = [](const Key& x, const Key& y) { return x.position >= y.position; };
  if (keys.empty() || keys[0].position != 0 || keys.back().position > length() ||
      std::ranges::adjacent_find(keys, out_of_order) != keys.end() ||
      !(whole_keys_.empty() || parts_.states().empty())) {
    throw Error("is damaged: its key frames do not fit its steps");
  }
}

OpenedStep RecordingFile::step(u64 position) const {
  Reader reader(ByteView(steps_).subspan(starts_[static_cast<std::size_t>(position)]));
  return open_step(reader);
}

Snapshot RecordingFile::state(u64 number, Allocator* allocator) const {
  const auto index = static_cast<std::size_t>(number);
  const StandardFloats floats;
  return whole_keys_.empty() ? snapshot_of(parts_.assemble(index), allocator)
                             : load(whole_keys_[index].save, allocator);
}

RecordedScene RecordingFile::scene_at(u64 position) const {
  const auto latest = [&](const std::vector<u64>& positions) {
    const auto after = std::ranges::lower_bound(positions, position);
    return after == positions.begin() ? head.scene : step(after[-1]).scene;
  };
  return {(position == 0 ? head.scene : step(position - 1).scene).hash, latest(heads_).head, latest(names_).names};
}

}  // namespace carom::core
