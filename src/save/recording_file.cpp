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

}  // namespace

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
  for (Reader reader(steps_); !reader.rest().empty();) {
    const u64 position = length();
    starts_.push_back(steps_.size() - reader.rest().size());
    within([&] { return "step " + std::to_string(length()); },
           [&] {
             RecordedStep step;
             reader.get(step);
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

RecordedStep RecordingFile::step(u64 position) const {
  RecordedStep step;
  Reader(ByteView(steps_).subspan(starts_[static_cast<std::size_t>(position)])).get(step);
  return step;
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
