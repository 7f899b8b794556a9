#include "save/report.hpp"

#include <map>

#include "base/sort.hpp"
#include "carom/save.hpp"
#include "save/saved.hpp"
#include "state/director.hpp"

namespace carom::core {

namespace {

constexpr std::size_t most_lines = 10;

/// From the likeliest cause to the remotest effect.
enum class Rank : u8 { Existence, Setting, Motion, Elsewhere, Internal };

struct Line {
  Rank rank;
  /// How far apart its body is in the two states. The one that is farthest has probably differed longest.
  float distance;
  std::size_t order;
  std::string text;
};

constexpr std::array<std::pair<std::string_view, std::string_view>, 4> motions{
    {{"pose.position", "position"},
     {"pose.rotation", "rotation"},
     {"awake.velocity.linear", "velocity"},
     {"awake.velocity.angular", "angular_velocity"}}};

std::pair<Rank, std::string> plain_field(const SaveDifference& difference) {
  std::string field = difference.field;
  for (const auto& [saved, known] : motions) {
    if (field == saved) return {Rank::Motion, std::string(known)};
  }
  if (field == "exists") return {Rank::Existence, field};
  for (const char* start : {"awake", "pair", "solver", "order", "last_step", "free_", "reaction", "winding", "phases",
                            "local.", "reach", "depth", "departures", "arcade_touches", "own_velocity", "joint_ends"}) {
    if (field.starts_with(start)) return {Rank::Internal, field};
  }
  if (field.starts_with("settings.")) return {Rank::Setting, field.substr(field.find('.') + 1)};
  return {difference.body && !field.starts_with("arcade") ? Rank::Setting : Rank::Elsewhere, field};
}

std::string game_data_line(ByteView x, ByteView y, const ReportSide& first, const ReportSide& second) {
  const auto [here, there] = std::ranges::mismatch(x, y);
  const auto text_of = [](ByteView bytes, ByteView::iterator at) {
    return at == bytes.end() ? "missing" : std::to_string(std::to_integer<int>(*at));
  };
  return "game data: byte " + std::to_string(here - x.begin()) + " is " + text_of(x, here) + " " + first.where +
         ", and " + text_of(y, there) + " " + second.where;
}

}  // namespace

std::string report_differences(const Engine& engine, const ReportSide& first, const ReportSide& second) {
  const SavedState x = decode_save(first.save);
  const SavedState y = decode_save(second.save);
  std::map<BodyId, std::array<const SavedBody*, 2>> bodies;
  for (const SavedBody& body : x.bodies) bodies[body.id] = {&body, &body};
  for (const SavedBody& body : y.bodies) bodies.try_emplace(body.id, std::array{&body, &body}).first->second[1] = &body;
  const std::shared_ptr<Director> director = engine.director.lock();

  std::vector<Line> lines;
  for (const SaveDifference& each : diff(first.save, second.save)) {
    if (each.field.starts_with("game_data")) continue;
    std::string whose = each.joint ? "joint " + std::to_string(each.joint.index) : "world";
    float distance = 0;
    if (const auto found = bodies.find(each.body); found != bodies.end()) {
      const auto [here, there] = found->second;
      const std::string name(director ? director->name_of(each.body) : "");
      whose = "body " + (name.empty() ? std::to_string(each.body.index) : '"' + name + '"');
      if (here->tag != 0) whose += " (tag " + std::to_string(here->tag) + ")";
      distance = length(here->pose.position - there->pose.position);
    }
    if (each.collider) whose += ", collider " + std::to_string(each.collider.index);
    const auto [rank, field] = plain_field(each);
    whose.append(": ").append(field).append(" is ").append(each.first).append(" ").append(first.where);
    whose.append(", and ").append(each.second).append(" ").append(second.where);
    lines.push_back({rank, distance, lines.size(), std::move(whose)});
  }
  sort_items(lines, [](const Line& a, const Line& b) {
    return std::tuple(a.rank, -a.distance, a.order) < std::tuple(b.rank, -b.distance, b.order);
  });

  std::string report;
  for (std::size_t i = 0; i < std::min(lines.size(), most_lines); ++i) report += lines[i].text + "\n";
  if (lines.size() > most_lines) report += "and " + std::to_string(lines.size() - most_lines) + " more\n";
  if (!std::ranges::equal(x.game_data, y.game_data))
    report += game_data_line(x.game_data, y.game_data, first, second) + "\n";
  return report;
}

}  // namespace carom::core
