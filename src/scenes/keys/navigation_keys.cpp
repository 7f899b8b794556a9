// The keys with which a path finds its own points.
#include "carom/navigation.hpp"
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

struct Errand {
  Vec2 to{};
  Bounds area{};
  float cell_size = 0;
  Obstacles obstacles{};
  WayOptions options{};
};

const Table<Errand>& errand_table() {
  const CommonForms& f = forms();
  static const Form area{.kind = Kind::List, .title = "[[x, y], [x, y]]", .item = &f.vector, .fewest = 2, .most = 2};
  static const Table<Errand> table(
      "navigate",
      {
          {{"to", &f.vector, "Where the path ends, in world coordinates.", true},
           [](Errand& e, Value v) { e.to = v.vector(); }},
          {{"area", &area, "Two opposite corners of the grid.", true},
           [](Errand& e, Value v) {
             const Vec2 a = v.at(0).vector(), b = v.at(1).vector();
             e.area = {{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}};
           }},
          {{"cell_size", &f.amount, "Of the grid.", true}, [](Errand& e, Value v) { e.cell_size = v.real(); }},
          {{"clearance", &f.amount, "How far the path keeps from static solids."},
           [](Errand& e, Value v) { e.obstacles.clearance = v.real(); }},
          {{"diagonals", &f.flag, "Eight ways out of a cell, and not four."},
           [](Errand& e, Value v) { e.options.diagonals = v.flag(); }},
          {{"mask", &f.names, "The layers of the solids that are in the way."}},
      });
  return table;
}

}  // namespace

const Form& navigate_form() { return errand_table().form(); }

std::vector<Vec2> navigate(NamedWorld& named, Body body, Value object) {
  Errand errand = errand_table().read_over(object);
  errand.obstacles.filter.ignore = body;
  if (const Value mask = object.find("mask")) errand.obstacles.filter.mask = named.layers(mask);
  const NavigationGrid grid(named.world, errand.area, errand.cell_size, errand.obstacles);
  const Vec2 from = body.position();
  const std::optional<Way> way = Pathfinder().find(grid, from, errand.to, errand.options);
  // In a script, whether there is one depends on all that has happened, and so is no mistake in the file.
  if (!way && named.step == 0) object.fail("there is no way there");
  if (!way) return {};
  std::vector<Vec2> points{from};
  for (const Vec2 point : way->points) {
    if (point != points.back()) points.push_back(point);
  }
  if (points.size() == 1) return {};
  if (const BodyId parent = body.parent()) {
    for (Vec2& point : points) point = named.world.body(parent).to_local(point);
  }
  return points;
}

}  // namespace carom::io
