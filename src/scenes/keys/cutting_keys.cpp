// The keys that make things breakable and that break them, and the names of the pieces.
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

const Form& shard_count_form() {
  static const Form form{.kind = Kind::Number, .low = 2, .high = 1000, .whole = true};
  return form;
}

const Table<Breakable>& breakable_table() {
  static const Form box{
      .kind = Kind::List, .title = "[[x, y], [x, y]]", .item = &forms().vector, .fewest = 2, .most = 2};
  static const Form boxes = list_of(box);
  static const Table<Breakable> table(
      "breakable",
      {{{"strength", &forms().amount, "A hit with a larger impulse shatters it."},
        [](Breakable& b, Value v) { b.strength = v.real(); }},
       {{"pieces", &shard_count_form(), "Into how many."},
        [](Breakable& b, Value v) { b.pieces = static_cast<int>(v.number()); }},
       {{"anchors", &boxes, "Boxes, each by two corners. Of a static body, what hangs on none of them falls."},
        [](Breakable& b, Value list) {
          for (const Value each : list)
            b.anchors.push_back({core::min(each.at(0).vector(), each.at(1).vector()),
                                 core::max(each.at(0).vector(), each.at(1).vector())});
        }}});
  return table;
}

const Form& tool_form() {
  static const Form form{
      .kind = Kind::Object,
      .title = "tool",
      .keys = joined(shape_form_keys(), {{"position", &forms().vector, "In the world."},
                                         {"mask", &forms().names, "The layers that it acts on. Otherwise all."}})};
  return form;
}

// While the script is tried nothing has moved, so a cut is only checked.
Layers mask_of_cut(NamedWorld& named, Value object) {
  const Layers mask = object.has("mask") ? named.layers(object.find("mask")) : all_layers;
  return named.rehearsing ? 0 : mask;
}

template <Cut (World::*Use)(const Shape&, Pose, Layers)>
void use_tool(NamedWorld& named, Value object) {
  std::vector<Value> found(tool_form().keys.size());
  match_keys(object, tool_form(), found);
  const ColliderDef tool = read_shape(named, object);
  (named.world.*Use)(tool.shape, {vector_or_zero(object, "position") + tool.offset, tool.angle},
                     mask_of_cut(named, object));
}

struct Stroke {
  Vec2 from;
  Vec2 to;
};

const Table<Stroke>& stroke_table() {
  static const Table<Stroke> table(
      "slice",
      {{{"from", &forms().vector, "Where the stroke starts.", true}, [](Stroke& s, Value v) { s.from = v.vector(); }},
       {{"to", &forms().vector, "Where it ends.", true}, [](Stroke& s, Value v) { s.to = v.vector(); }},
       {{"mask", &forms().names, "The layers that it cuts. Otherwise all."}}});
  return table;
}

void slice_along(NamedWorld& named, Value object) {
  const Stroke stroke = stroke_table().read_over(object);
  named.world.slice(stroke.from, stroke.to, mask_of_cut(named, object));
}

const Table<Shatter>& shatter_table() {
  static const Form seed{.kind = Kind::Number, .low = 0, .high = 4294967295.0, .whole = true};
  static const Table<Shatter> table("shatter",
                                    {{{"pieces", &shard_count_form(), "How many."},
                                      [](Shatter& s, Value v) { s.pieces = static_cast<int>(v.number()); }},
                                     {{"point", &forms().vector, "In the world. The pieces are smaller near it."},
                                      [](Shatter& s, Value v) { s.point = v.vector(); }},
                                     {{"seed", &seed, "Another gives other pieces."},
                                      [](Shatter& s, Value v) { s.seed = static_cast<std::uint32_t>(v.number()); }}});
  return table;
}

void shatter_body(NamedWorld& named, Value object) {
  const Shatter shatter = shatter_table().read_over(object);
  const Body body = named.body(object.parent().find("body"));
  if (named.rehearsing) {
    named.world.fork().body(body).shatter(shatter);
  } else if (!body.colliders().empty() || !body.children().empty()) {
    body.shatter(shatter);
  }
}

/// "crate" for "crate#2".
std::string_view family_name(std::string_view name) {
  const std::size_t mark = name.find_last_not_of("0123456789");
  return mark != std::string_view::npos && mark + 1 < name.size() && name[mark] == '#' ? name.substr(0, mark) : name;
}

template <class Handle>
void name_pieces_in(NamedWorld& named, EventType type, std::pair<Id<Handle>, Id<Handle>> (*ids_of)(const Event&)) {
  NameLog<Handle>& log = named.names.of<Handle>();
  std::map<std::string, int> numbers;
  for (const Event& event : named.world.events(type)) {
    const auto [original, piece] = ids_of(event);
    const std::string family(family_name(log.name(original)));
    if (family.empty() || !piece || !log.name(piece).empty()) continue;
    std::string name;
    do {
      name = family + "#" + std::to_string(++numbers[family]);
    } while (log.has_given(name));
    log.give(name, piece, named.world.step_count());
  }
}

}  // namespace

const Form& breakable_form() {
  static const Form form{.title = "true, false or an object",
                         .alternatives = {&forms().flag, &breakable_table().form()}};
  return form;
}

std::optional<Breakable> read_breakable(Value value) {
  if (value.kind() == Kind::Object) return breakable_table().read_over(value);
  return value.flag() ? std::optional(Breakable{}) : std::nullopt;
}

std::vector<Table<NamedWorld>::Row> cutting_rows() {
  return {{{"carve", &tool_form(), "Takes a shape out of all that is breakable."}, use_tool<&World::carve>},
          {{"fill", &tool_form(), "Adds a shape to a breakable collider that it overlaps."}, use_tool<&World::fill>},
          {{"slice", &stroke_table().form(), "Cuts the breakable bodies that the stroke passes right through."},
           slice_along},
          {{"shatter", &shatter_table().form(), "Breaks the body into pieces."}, shatter_body}};
}

bool names_lost_piece(const NamedWorld& named, Value action) {
  const NameLog<SoftBody>& softs = named.names.of<SoftBody>();
  for (const Value value : {action.find("soft_body"), action.find("remove_soft_body")}) {
    if (value && value.kind() == Kind::Text && family_name(value.text()) != value.text() &&
        softs.has_given(family_name(value.text())))
      return !softs.find(named.world, value.text()).exists();
  }
  if (!core::Access::engine(named.world).state.objects.any_breakable) return false;
  const NameLog<Body>& bodies = named.names.of<Body>();
  const auto is_lost = [&](std::string_view key) {
    const Value value = action.find(key);
    if (!value || value.kind() != Kind::Text) return false;
    const std::string_view name = value.text();
    if (key.ends_with("collider")) return named.is_gone<Collider>(value);
    const bool is_piece = family_name(name) != name && bodies.has_given(family_name(name));
    return (is_piece || !named.rehearsing) && !bodies.find(named.world, name).exists();
  };
  return is_lost("body") || is_lost("remove") || is_lost("collider") || is_lost("remove_collider");
}

void name_pieces(NamedWorld& named) {
  name_pieces_in<Body>(named, EventType::Split,
                       [](const Event& event) { return std::pair(event.b.body, event.a.body); });
  name_pieces_in<SoftBody>(named, EventType::Tear,
                           [](const Event& event) { return std::pair(event.soft_body, event.other_soft_body); });
}

}  // namespace carom::io
