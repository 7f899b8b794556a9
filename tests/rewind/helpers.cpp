#include "rewind/helpers.hpp"

#include "codec/layouts.hpp"

namespace carom::testing {

Bytes bits_of(std::span<const Event> events) { return core::encoded(std::vector(events.begin(), events.end())); }

std::string differences_between(const Bytes& first, const Bytes& second) {
  std::string text;
  for (const SaveDifference& each : diff(first, second)) {
    if (text.size() > 1000) break;
    text += "body " + std::to_string(each.body.index) + " collider " + std::to_string(each.collider.index) + " joint " +
            std::to_string(each.joint.index) + " " + each.field + ": " + each.first + " | " + each.second + "\n";
  }
  return text;
}

bool is_a_result(const std::string& field) {
  for (const char* start : {"revision", "pose", "awake.velocity", "awake.previous", "awake.turn", "awake.carry",
                            "awake.quiet_time", "awake.placed", "awake.debt", "awake.battered", "awake.direct", "reach",
                            "depth", "winding", "reaction", "solver", "last_step"}) {
    if (field.starts_with(start)) return true;
  }
  return field.find("].solver") != std::string::npos;
}

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was refused";
}

Bytes resealed(const core::FileKind& kind, const Bytes& file,
               const std::function<void(std::vector<core::Section>&)>& change) {
  const core::Envelope envelope(
      kind, file, {"WRLD", "BODY", "COLL", "JOIN", "PAIR", "PROP", "LAST", "solv", "game", "HEAD", "PART", "STEP"});
  std::vector sections(envelope.sections().begin(), envelope.sections().end());
  change(sections);
  return core::seal(kind, sections);
}

void repair_checksum(Bytes& file) {
  core::Writer writer{{file.begin(), file.end() - 4}};
  writer.put_fixed(core::checksum_of(writer.bytes), 4);
  file = writer.bytes;
}

}  // namespace carom::testing
