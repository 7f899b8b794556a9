// The keys of a collider, as it is made and as a script sets them.
#include <algorithm>

#include "scenes/keys/keys.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

struct Draft : ColliderDef {
  NamedWorld& named;
  /// The key that gave the shape.
  std::string_view shape_key{};

  void reshape(Value key, Shape next) {
    if (!shape_key.empty()) {
      key.parent().fail("has two shapes, " + in_quotes(shape_key) + " and " + in_quotes(key.key()) +
                        "; give each a collider of its own");
    }
    shape_key = key.key();
    shape = std::move(next);
    if (!is_line()) radius = 0;
    one_sided = one_sided && is_line();
  }
  [[nodiscard]] bool is_line() const {
    return std::holds_alternative<Segment>(shape) || std::holds_alternative<Chain>(shape);
  }
};

using ColliderRows = std::vector<Table<Draft>::Row>;

std::vector<Vec2> points_of(Value list) {
  std::vector<Vec2> points;
  points.reserve(list.size());
  for (const Value point : list) points.push_back(point.vector());
  return points;
}

const Table<Capsule>& capsule_table() {
  static const Table<Capsule> table(
      "capsule",
      {
          {{"a", &forms().vector, "The centre of one end."}, [](Capsule& c, Value v) { c.a = v.vector(); }},
          {{"b", &forms().vector, "The centre of the other end."}, [](Capsule& c, Value v) { c.b = v.vector(); }},
          {{"radius", &forms().amount, "Of both ends.", true}, [](Capsule& c, Value v) { c.radius = v.real(); }},
      });
  return table;
}

const Table<Zone>& zone_table() {
  static const Table<Zone> table(
      "zone", {
                  {{"gravity", &forms().vector, "Replaces the world's gravity."},
                   [](Zone& z, Value v) { z.gravity = v.vector(); }},
                  {{"wind", &forms().vector, "The velocity of the air or water, toward which drag pulls."},
                   [](Zone& z, Value v) { z.wind = v.vector(); }},
                  {{"drag", &forms().amount, "Per second, for a body wholly inside."},
                   [](Zone& z, Value v) { z.drag = v.real(); }},
                  {{"density", &forms().amount, "Of the fluid, in kg per square metre. Lighter bodies float."},
                   [](Zone& z, Value v) { z.density = v.real(); }},
              });
  return table;
}

Region read_region(Value list) {
  Region region;
  for (const Value outline : list) region.outlines.push_back({points_of(outline)});
  return region;
}

void read_pixels(Bitmap& bitmap, Value rows) {
  bitmap.width = static_cast<std::uint32_t>(rows.at(0).text().size());
  for (const Value row : rows) {
    if (row.text().find_first_not_of(".#") != std::string_view::npos) row.fail(R"(may hold only "." and "#")");
    if (row.text().size() != bitmap.width) row.fail("must be as long as the first row");
    for (const char pixel : row.text()) bitmap.pixels.push_back(pixel == '#' ? 255 : 0);
  }
}

const Table<Bitmap>& bitmap_table() {
  static const Form rows{.kind = Kind::List, .item = &forms().name, .fewest = 1};
  static const Table<Bitmap> table(
      "bitmap", {{{"rows", &rows, "From the top. A dot is empty and # is solid.", true}, read_pixels},
                 {{"pixel", &forms().amount, "The size of a pixel."},
                  [](Bitmap& b, Value v) { b.pixel_size = {v.real(), v.real()}; }},
                 {{"tolerance", &forms().amount, "In pixels: how far the outline may stray."},
                  [](Bitmap& b, Value v) { b.tolerance = v.real(); }}});
  return table;
}

Region read_bitmap(const World& world, Value object) {
  Bitmap bitmap = bitmap_table().read_over(object);
  if (world.definition().up == Up::PositiveY) bitmap.pixel_size.y *= -1;
  return region_from_bitmap(bitmap);
}

struct HeightField {
  std::vector<float> heights;
  float spacing = 1;
  float base = 0;
};

const Table<HeightField>& heights_table() {
  static const Form values{.kind = Kind::List, .item = &forms().number, .fewest = 2};
  static const Table<HeightField> table(
      "heights",
      {{{"values", &values, "The y of the surface, from x = 0.", true},
        [](HeightField& h, Value list) {
          for (const Value each : list) h.heights.push_back(each.real());
        }},
       {{"spacing", &forms().amount, "Along x."}, [](HeightField& h, Value v) { h.spacing = v.real(); }},
       {{"base", &forms().number, "The y of the underside."}, [](HeightField& h, Value v) { h.base = v.real(); }}});
  return table;
}

Region read_heights(Value object) {
  const HeightField field = heights_table().read_over(object);
  return region_from_heights(field.heights, field.spacing, field.base);
}

void read_radius(Draft& draft, Value radius) {
  if (auto* box = std::get_if<Box>(&draft.shape)) {
    box->radius = radius.real();
  } else if (auto* polygon = std::get_if<Polygon>(&draft.shape)) {
    polygon->radius = radius.real();
  } else if (draft.is_line()) {
    draft.radius = radius.real();
  } else {
    radius.fail(R"(rounds only a box, a polygon, a segment or a chain; a circle is written "circle": radius)");
  }
}

void read_loop(Draft& draft, Value loop) {
  if (auto* chain = std::get_if<Chain>(&draft.shape)) {
    chain->loop = loop.flag();
  } else {
    loop.fail("closes only a chain");
  }
}

void read_zone(Draft& draft, Value zone) {
  draft.zone = zone.is_null() ? std::nullopt : std::optional(zone_table().read_over(zone, draft.zone.value_or(Zone{})));
}

const ColliderRows& shape_rows() {
  const CommonForms& f = forms();
  static const Form size{.kind = Kind::List, .title = "[width, height]", .item = &f.amount, .fewest = 2, .most = 2};
  static const Form ends{.kind = Kind::List, .title = "[[x, y], [x, y]]", .item = &f.vector, .fewest = 2, .most = 2};
  static const Form corners{.kind = Kind::List, .item = &f.vector, .fewest = 3};
  static const Form path{.kind = Kind::List, .item = &f.vector, .fewest = 2};
  static const Form outlines{.kind = Kind::List, .item = &corners, .fewest = 1};
  static const ColliderRows rows{
      {{"box", &size, "Its width and height."},
       [](Draft& c, Value v) { c.reshape(v, Box{v.vector().x, v.vector().y}); }},
      {{"circle", &f.amount, "Its radius."}, [](Draft& c, Value v) { c.reshape(v, Circle{v.real()}); }},
      {{"capsule", &capsule_table().form(), "Every point within a radius of a line."},
       [](Draft& c, Value v) { c.reshape(v, capsule_table().read_over(v)); }},
      {{"polygon", &corners, "Its corners, in either winding. It may be concave."},
       [](Draft& c, Value v) { c.reshape(v, Polygon{points_of(v)}); }},
      {{"segment", &ends, "Its two ends."},
       [](Draft& c, Value v) { c.reshape(v, Segment{v.at(0).vector(), v.at(1).vector()}); }},
      {{"chain", &path, "Points joined by segments without seams."},
       [](Draft& c, Value v) { c.reshape(v, Chain{points_of(v)}); }},
      {{"hull", &corners, "Points in any order, for the smallest convex polygon around them."},
       [](Draft& c, Value v) { c.reshape(v, convex_hull(points_of(v))); }},
      {{"region", &outlines, "Outlines. What is inside an odd number of them is solid."},
       [](Draft& c, Value v) { c.reshape(v, read_region(v)); }},
      {{"bitmap", &bitmap_table().form(),
        "A region that is traced from pixels, with its top left corner at the origin."},
       [](Draft& c, Value v) { c.reshape(v, read_bitmap(c.named.world, v)); }},
      {{"heights", &heights_table().form(), "A region under a line of heights."},
       [](Draft& c, Value v) { c.reshape(v, read_heights(v)); }},
      {{"radius", &f.amount, "Rounds a box within its size or a polygon outside its corners, or thickens a line."},
       read_radius},
      {{"loop", &f.flag, "Closes a chain."}, read_loop},
      {{"offset", &f.vector, "Relative to the body."}, [](Draft& c, Value v) { c.offset = v.vector(); }},
      {{"angle", &f.degrees, "Relative to the body, in degrees."}, [](Draft& c, Value v) { c.angle = v.direction(); }},
  };
  return rows;
}

const ColliderRows& material_rows() {
  const CommonForms& f = forms();
  static const ColliderRows rows{
      {{"friction", &f.amount, "Two surfaces use their average, unless the world mixes them otherwise."},
       [](Draft& c, Value v) { c.friction = v.real(); }},
      {{"restitution", &f.restitution,
        "Above 1 it adds speed. Two surfaces use the larger, unless the world mixes them otherwise."},
       [](Draft& c, Value v) { c.restitution = v.real(); }},
      {{"surface_speed", &f.number, "A conveyor: the surface runs around the outline, toward +x on top."},
       [](Draft& c, Value v) { c.surface_speed = v.real(); }},
      {{"rolling_resistance", &f.amount, "The torque against rolling, over the normal force times the radius."},
       [](Draft& c, Value v) { c.rolling_resistance = v.real(); }},
  };
  return rows;
}

const Table<Draft>& collider_table(bool changing) {
  const CommonForms& f = forms();
  static const Form zone = or_null(zone_table().form());
  static const Form response{.kind = Kind::Text, .keywords = {"block", "push", "contain"}};
  static const Form group{.kind = Kind::Number, .low = -2e9, .high = 2e9, .whole = true};
  static const ColliderRows others{
      {{"density", &f.amount, "In kg per square metre."}, [](Draft& c, Value v) { c.density = v.real(); }},
      {{"trigger", &f.flag, "Reports overlaps, never pushes and weighs nothing."},
       [](Draft& c, Value v) { c.trigger = v.flag(); }},
      {{"zone", &zone, "Makes it a trigger that acts on the dynamic bodies in it."}, read_zone},
      {{"layer", &f.name, "The name of its layer."},
       [](Draft& c, Value v) { c.layer = c.named.world.layer(v.text()); }},
      {{"mask", &f.names, "The layers that it meets. Otherwise all."},
       [](Draft& c, Value v) { c.mask = c.named.layers(v); }},
      {{"enabled", &f.flag, "A collider that is switched off meets nothing."},
       [](Draft& c, Value v) { c.enabled = v.flag(); }},
      {{"solid_sides", &sides_form(), "With top alone it is a one-way platform."},
       [](Draft& c, Value v) { c.solid_sides = read_sides(v); }},
      {{"response", &response, "What a circle does to arcade bodies."},
       [](Draft& c, Value v) { c.response = static_cast<Response>(keyword(v, response)); }},
      {{"group", &group, "Colliders with the same negative group never meet."},
       [](Draft& c, Value v) { c.group = static_cast<int>(v.number()); }},
      {{"one_sided", &f.flag, "A chain or a segment is solid only toward +y where its points run toward +x."},
       [](Draft& c, Value v) { c.one_sided = v.flag(); }},
      {{"breakable", &breakable_form(), "It can be carved, filled, sliced and shattered."},
       [](Draft& c, Value v) { c.breakable = read_breakable(v); }},
  };
  static const ColliderRows rows = joined(joined(shape_rows(), material_rows()), others);

  static const Table<Draft> whole("collider", joined({{{"name", &f.name_or_null, "Unique among colliders."}}}, rows));
  static const Table<Draft> change("collider_change", rows);
  return changing ? change : whole;
}

const Table<Draft>& shape_table() {
  static const Table<Draft> table("shape", shape_rows());
  return table;
}

bool has_any(Value object, const ColliderRows& rows) {
  return std::ranges::any_of(rows, [&](const auto& row) { return object.has(row.key.name); });
}

}  // namespace

const Form& sides_form() {
  static const Form side{.kind = Kind::Text, .keywords = {"top", "bottom", "left", "right"}};
  static const Form form = or_null(list_of(side));
  return form;
}

std::optional<Sides> read_sides(Value list) {
  if (list.is_null()) return {};
  unsigned sides = 0;
  for (const Value each : list) sides |= 1U << keyword(each, *sides_form().item);
  return static_cast<Sides>(sides);
}

const Form& zone_form() { return zone_table().form(); }
Zone read_zone_over(Value object, const Zone& zone) { return zone_table().read_over(object, zone); }

const Form& collider_form() { return collider_table(false).form(); }
const Form& collider_change_form() { return collider_table(true).form(); }

ColliderDef read_collider(NamedWorld& named, Value object) {
  Draft draft{{}, named};
  collider_table(false).read(object, draft);
  if (draft.shape_key.empty()) object.fail("needs a shape: " + alternatives(shape_keys));
  return draft;
}

const std::vector<Key>& shape_form_keys() { return shape_table().form().keys; }

ColliderDef read_shape(NamedWorld& named, Value object) {
  Draft draft{{}, named};
  for (const auto& row : shape_rows()) {
    if (const Value value = object.find(row.key.name)) on_behalf_of(value, [&] { row.apply(draft, value); });
  }
  if (draft.shape_key.empty()) object.fail("needs a shape: " + alternatives(shape_keys));
  return draft;
}

void change_collider(NamedWorld& named, Collider collider, Value object) {
  Draft draft{collider.definition(), named};
  collider_table(true).read(object, draft);
  if (object.has("response") && draft.response == Response::Block) collider.set_response(draft.response);
  if (has_any(object, shape_rows())) collider.set_shape(draft.shape, draft.offset, draft.angle);
  if (object.has("radius") && draft.is_line()) collider.set_radius(draft.radius);
  if (object.has("one_sided")) collider.set_one_sided(draft.one_sided);
  if (object.has("group")) collider.set_group(draft.group);
  if (has_any(object, material_rows())) {
    collider.set_material({draft.friction, draft.restitution, draft.surface_speed, draft.rolling_resistance});
  }
  if (object.has("density")) collider.set_density(draft.density);
  if (object.has("zone")) collider.set_zone(draft.zone);
  if (object.has("trigger")) collider.set_trigger(draft.trigger);
  if (object.has("layer") || object.has("mask")) collider.set_layers(draft.layer, draft.mask);
  if (object.has("solid_sides")) collider.set_solid_sides(draft.solid_sides);
  if (object.has("response")) collider.set_response(draft.response);
  if (object.has("breakable")) collider.set_breakable(draft.breakable);
  if (object.has("enabled")) collider.set_enabled(draft.enabled);
}

}  // namespace carom::io
