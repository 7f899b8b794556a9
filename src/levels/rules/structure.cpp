#include "levels/rules/structure.hpp"

#include "levels/fields.hpp"
#include "levels/rules/plan.hpp"
#include "levels/rules/survey.hpp"

namespace carom::levels {
namespace {

/// A view from the side needs air to move in. A layer that fills more of its level than this leaves none.
constexpr double nearly_all = 0.9;

/// Of the layers that another is compared with. It bounds the work.
constexpr std::size_t most_compared = 32;

/// One layer in one map.
struct Instance {
  const Map& map;
  const Layer& layer;
  Context& context;
};

/// The layers of one name and kind that hold anything.
using Instances = std::vector<Instance>;

/// Whether a layer's tiles say for themselves which of them collide: any by a property, or most by their shapes.
bool tiles_speak(const Layer& layer) {
  u64 shaped = 0, all = 0;
  const auto count = [&](const Marks& marks, const Tile* tile, u64 uses) {
    all += uses;
    shaped += tile && has_shapes(*tile) ? uses : 0;
    return says_solid(marks);
  };
  for (std::size_t i = 0; i < layer.stamps.size(); ++i) {
    if (count(layer.stamps[i].tile->marks, layer.stamps[i].tile, layer.uses[i])) return true;
  }
  for (const Object& object : layer.objects) {
    if (count(object.marks, object.stamp.tile, 1)) return true;
  }
  return 2 * shaped > all;
}

/// How much of a level a layer takes, and who is inside it. IntGrid values that are open by their names do not count.
struct Occupancy {
  double cells = 0;
  double filled = 0;
  std::size_t inhabitants = 0;
  std::size_t inside = 0;
  /// How many more heroes are inside than outside.
  int heroes_inside = 0;
  /// By the ids of tiles or values.
  std::map<u32, std::size_t> inside_of{};
  bool is_orthogonal = true;

  explicit Occupancy(std::span<const Instance> instances) {
    for (const Instance& instance : instances) {
      const Map& map = instance.map;
      const Layer& layer = instance.layer;
      is_orthogonal = is_orthogonal && layer.grid.is_orthogonal();
      const auto counts = [&](std::size_t stamp) {
        return layer.kind != LayerKind::Values ||
               matter_of(subject_of(map, layer, layer.stamps[stamp])) != Matter::Open;
      };
      if (const double room = cells_in(map, layer); room > 0) {
        cells += room;
        for (std::size_t i = 0; i < layer.stamps.size(); ++i)
          filled += counts(i) ? static_cast<double>(layer.uses[i]) : 0;
      }
      for (const auto& [point, is_hero] : levels::inhabitants(map)) {
        const std::optional<u32> stamp = stamp_at(layer, point);
        // From the side, one who has air above stands in the grass.
        const bool is_inside = stamp && counts(*stamp) && stamp_at(layer, point - Vec2{0, layer.grid.cell.y});
        ++inhabitants;
        if (is_hero) heroes_inside += is_inside ? 1 : -1;
        if (!is_inside) continue;
        ++inside;
        ++inside_of[layer.stamps[*stamp].tile->id];
      }
    }
  }

  [[nodiscard]] bool is_inhabited() const { return inside >= 2 && (3 * inside > 2 * inhabitants || heroes_inside > 0); }
  [[nodiscard]] bool is_floor() const { return !is_orthogonal || filled > nearly_all * cells || is_inhabited(); }
  [[nodiscard]] bool is_mostly_air() const { return 2 * filled <= cells; }
};

/// Whether most of a layer's upper edges have air above them, and nothing of the `others` at them. A floor that is
/// seen from above ends at walls or at the map's edge, and ground that only shows the collision is covered by it.
bool is_exposed(const Instance& instance, const std::vector<const Layer*>& others) {
  const Vec2 half{0, instance.layer.grid.cell.y / 2};
  const std::vector<Vec2> edges = upper_edges(instance.layer);
  const float top = bounds_of(MapPlan{&instance.map}).min.y;
  const auto open = std::ranges::count_if(edges, [&](Vec2 edge) {
    if (edge.y <= top) return false;
    return std::ranges::none_of(others, [&](const Layer* other) {
      return covers(*other, edge - half, half.y) || covers(*other, edge + half, half.y);
    });
  });
  return open > 0 && 2 * open >= std::ssize(edges);
}

/// Whether the markings make any of it solid all round.
bool has_solids(const Instance& instance) {
  const auto& [map, layer, context] = instance;
  const auto is_solid = [&](Subject subject) {
    subject.is_shape = subject.tile && has_shapes(*subject.tile);
    return default_verdict(subject, instance.context).role == Role::Solid;
  };
  for (const Stamp& stamp : layer.stamps) {
    if (is_solid(subject_of(map, layer, stamp))) return true;
  }
  for (const Object& object : layer.objects) {
    if (outline_of(object) && is_solid(subject_of(map, layer, object))) return true;
  }
  return false;
}

/// Objects that are each marked, such as crates, say nothing of the ground.
bool is_ground(const Instance& instance) {
  return has_solids(instance) && (instance.layer.kind != LayerKind::Objects ||
                                  instance.context.layer.hint >= Hint::Ground || says_solid(instance.layer.marks));
}

bool is_collision(const Instance& instance) {
  return instance.context.layer.hint == Hint::Collision || says_solid(instance.layer.marks);
}

bool holds_anonymous_shapes(const Layer& layer) {
  const auto shapes = std::ranges::count_if(layer.objects, [](const Object& object) {
    return is_anonymous(object.marks, object.stamp.tile) && object.marks.properties.empty() && outline_of(object);
  });
  return shapes >= 2 && 2 * shapes > std::ssize(layer.objects);
}

/// What is solid in one map.
struct Solids {
  std::vector<const Layer*> layers{};
  bool has_collision = false;
  bool has_ground = false;
  bool has_ground_shapes = false;

  explicit Solids(const Instances& all) {
    for (const Instance& each : all) {
      if (layers.size() < most_compared && has_solids(each)) layers.push_back(&each.layer);
      has_collision = has_collision || is_collision(each);
      if (!is_ground(each)) continue;
      has_ground = true;
      has_ground_shapes = has_ground_shapes || each.layer.kind == LayerKind::Objects;
    }
  }
};

class Judge {
 public:
  Judge(std::span<const Map> maps, std::vector<std::vector<Context>>& contexts) {
    for (const Map& map : maps) {
      std::vector<Context>& of_map = contexts.emplace_back(map.layers.size());
      Instances& held = by_map_.emplace_back();
      for (std::size_t i = 0; i < map.layers.size(); ++i) {
        const Layer& layer = map.layers[i];
        of_map[i].layer = hint_of(map, layer);
        if (layer.filled == 0 && layer.objects.empty()) continue;
        held.push_back({map, layer, of_map[i]});
        by_name_[{layer.kind, layer.marks.name}].push_back(held.back());
      }
    }
  }

  void judge(bool may_infer) {
    for (const Instances& layers : by_map_) {
      Instances certain;
      for (const Instance& each : layers) {
        if (certain.size() < most_compared && (is_collision(each) || each.context.layer.hint == Hint::Walls))
          certain.push_back(each);
      }
      for (const Instance& instance : layers) doubt_name(instance, certain);
    }
    for (const auto& [key, instances] : by_name_) {
      if (key.first != LayerKind::Values) continue;
      if (instances[0].context.layer.hint < Hint::Walls) find_floors(instances);
      shape_slopes(instances);
    }
    infer_ground(may_infer);
    for (const Instances& layers : by_map_) {
      const Solids solids(layers);
      for (const Instance& instance : layers) question_omission(instance, solids);
    }
  }

 private:
  /// "Ground" is solid in a view from the side and the floor in one from above, and beside a collision layer it is art.
  static void doubt_name(const Instance& instance, const Instances& certain) {
    Context& context = instance.context;
    const Hint hint = context.layer.hint;
    std::vector<const Layer*> rivals;
    bool has_collision = false;
    for (const Instance& other : certain) {
      if (&other.layer == &instance.layer) continue;
      has_collision = has_collision || is_collision(other);
      if (is_collision(other) || (other.context.layer.hint == Hint::Walls && hint != Hint::Platforms))
        rivals.push_back(&other.layer);
    }
    if (!rivals.empty()) context.doubt = named("layer", rivals.back()->marks.name) + " holds the collision";
    if (tiles_speak(instance.layer)) {
      if (rivals.empty()) context.doubt = "its other tiles are marked one by one";
      return;
    }
    if (hint == Hint::Walls && has_collision && instance.layer.kind == LayerKind::Tiles && !is_collision(instance) &&
        instance.layer.grid.is_orthogonal() && is_exposed(instance, rivals)) {
      context.question = "it is taken for solid, though it may be art, as " + context.doubt;
    }
    // An IntGrid is never art.
    if (hint == Hint::Platforms && instance.layer.kind == LayerKind::Values) return context.doubt.clear();
    if ((hint != Hint::Ground && hint != Hint::Platforms) || instance.layer.filled == 0) return;
    const Occupancy occupancy({&instance, 1});
    if (hint == Hint::Ground && occupancy.is_floor()) {
      if (rivals.empty() && instance.layer.kind != LayerKind::Values)
        context.doubt = "it is the floor, seen from above";
    } else if (!rivals.empty() && instance.layer.grid.is_orthogonal() && is_exposed(instance, rivals)) {
      if (!has_collision && (occupancy.is_mostly_air() || occupancy.cells == 0)) {
        context.doubt.clear();
        context.question = "it is taken for solid, though seen from above it would be the floor between the walls";
      } else if (!has_solids(instance)) {
        context.question = "it does not collide, as " + context.doubt + ", though that leaves most of it uncovered";
      }
    }
  }

  /// Seen from above, the values that objects stand in are the floor. So are all others beside one that is a wall.
  static void find_floors(const Instances& instances) {
    const Occupancy occupancy(instances);
    if (!occupancy.is_floor()) return;
    std::map<u32, Matter> values;
    for (const auto& [map, layer, context] : instances) {
      for (const Stamp& stamp : layer.stamps) values[stamp.tile->id] = matter_of(subject_of(map, layer, stamp));
    }
    const bool has_walls = std::ranges::any_of(values, [](const auto& value) { return value.second == Matter::Wall; });
    std::set<u32> floors;
    for (const auto& [id, matter] : values) {
      if (matter == Matter::Open || matter == Matter::Wall) continue;
      const auto inside = occupancy.inside_of.find(id);
      // A door or a torch can be in a wall.
      const bool is_inhabited =
          inside != occupancy.inside_of.end() && inside->second * 2 * values.size() >= occupancy.inside;
      if (is_inhabited || (matter != Matter::Rock && (has_walls || occupancy.inside == 0))) floors.insert(id);
    }
    for (const auto& [map, layer, context] : instances) {
      context.floors = floors;
      if (!has_walls && !floors.empty() && context.doubt.empty() && context.layer.hint != Hint::Scenery) {
        context.question = "it is taken for a floor that is seen from above, and none of its values is called a wall";
      }
    }
  }

  /// A slope is solid in the corner toward which its cells have the most solid neighbours.
  static void shape_slopes(const Instances& instances) {
    std::map<u32, Vec2> sums;
    for (const auto& [map, layer, context] : instances) {
      std::vector<bool> is_solid;
      for (const Stamp& stamp : layer.stamps) {
        const Subject value = subject_of(map, layer, stamp);
        is_solid.push_back(matter_of(value) != Matter::Open);
        if (is_called_slope(value)) sums.try_emplace(stamp.tile->id);
      }
      if (!sums.empty()) add_solid_sides(layer, is_solid, sums);
    }
    for (const auto& [id, sum] : sums) {
      const Vec2 corner{sum.x > 0 ? 1.f : 0.f, sum.y > 0 ? 1.f : 0.f};
      std::vector<Vec2> points{{1 - corner.x, corner.y}, corner, {corner.x, 1 - corner.y}};
      if (sum.x == 0 || sum.y == 0) points.clear();
      for (const Instance& instance : instances) instance.context.slopes[id] = points;
    }
  }

  [[nodiscard]] std::vector<const Instances*> candidates(LayerKind kind) const {
    std::vector<const Instances*> found;
    for (const auto& [key, instances] : by_name_) {
      const LayerHint& hint = instances[0].context.layer;
      // Ground that is not solid shows that the layers over it are seen from above.
      if (key.first == kind && kind == LayerKind::Tiles && hint.hint == Hint::Ground) return {};
      if (key.first != kind || (hint.hint != Hint::None && !hint.is_foreground) || hint.is_of_actors) continue;
      const bool fits = kind != LayerKind::Objects || std::ranges::any_of(instances, [](const Instance& each) {
                          return holds_anonymous_shapes(each.layer);
                        });
      if (fits) found.push_back(&instances);
    }
    // A foreground is the last resort, and a word of earth the first.
    const auto rank = [](const Instances* each) {
      const LayerHint& hint = (*each)[0].context.layer;
      return hint.is_earthy ? 0 : hint.is_foreground ? 2 : 1;
    };
    if (found.empty()) return found;
    const int best = rank(*std::ranges::min_element(found, {}, rank));
    std::erase_if(found, [&](const Instances* each) { return rank(each) != best; });
    return found;
  }

  static bool is_side_view(const Instances& instances) {
    const Occupancy occupancy(instances);
    return occupancy.cells > 0 && !occupancy.is_floor();
  }

  [[nodiscard]] bool any_layer(bool (*test)(const Instance&)) const {
    return std::ranges::any_of(by_name_, [&](const auto& each) { return std::ranges::any_of(each.second, test); });
  }

  void infer_ground(bool may_infer) {
    const auto take_grid = [&](const Instances& grid, const std::string& reason) {
      if (may_infer) return take(grid, reason, false);
      for (const Instance& each : grid) {
        const auto is_unmarked = [&](const Stamp& stamp) {
          return default_verdict(subject_of(each.map, each.layer, stamp), each.context).reason.empty();
        };
        if (std::ranges::any_of(each.layer.stamps, is_unmarked))
          each.context.question = "its unmarked values do not collide, as the rules name other ground";
      }
    };
    // An IntGrid that names some of its values as solid is the ground as a whole: grass and ice count beside dirt.
    const std::vector<const Instances*> grids = candidates(LayerKind::Values);
    for (const Instances* grid : grids) {
      if (std::ranges::any_of(*grid, has_solids)) take_grid(*grid, "an IntGrid with solid values");
    }
    if (any_layer(is_ground)) return;
    if (grids.size() == 1) return take_grid(*grids[0], "the only IntGrid");
    if (!may_infer) return;
    if (!grids.empty()) return ask(grids, "it does not collide, as several IntGrid layers could be the ground");
    if (any_layer(has_solids)) return;
    for (const auto& [kind, reason] : {std::pair(LayerKind::Objects, "the only layer of plain shapes"),
                                       {LayerKind::Tiles, "the only layer of tiles that could be the ground"}}) {
      const std::vector<const Instances*> found = candidates(kind);
      if (found.size() == 1 && (kind == LayerKind::Objects || is_side_view(*found[0])))
        return take(*found[0], reason, true);
      if (!found.empty()) return;
    }
  }

  static void take(const Instances& instances, const std::string& reason, bool is_guess) {
    for (const auto& [map, layer, context] : instances) {
      context.layer = {};
      if (!tiles_speak(layer)) context.inferred = reason;
      if (is_guess) context.question = "it is taken for solid, as " + reason;
    }
  }

  static void ask(const std::vector<const Instances*>& layers, const std::string& question) {
    for (const Instances* instances : layers) {
      for (const Instance& instance : *instances) instance.context.question = question;
    }
  }

  /// Without a collision layer, one that looks like those that are solid may be meant to be so too.
  static void question_omission(const Instance& instance, const Solids& solids) {
    const auto& [map, layer, context] = instance;
    if (context.layer.hint != Hint::None || context.layer.is_of_actors || !context.inferred.empty() ||
        !context.question.empty() || solids.has_collision || tiles_speak(layer)) {
      return;
    }
    const bool is_objects = layer.kind == LayerKind::Objects;
    if (is_objects ? !holds_anonymous_shapes(layer) : layer.kind == LayerKind::Values && has_solids(instance)) return;
    const bool has_ground = is_objects ? solids.has_ground_shapes : solids.has_ground;
    // Where nothing at all is solid, that is said once for the whole level.
    const bool is_suspect = is_objects
                                ? has_ground
                                : !solids.layers.empty() && (!has_ground || context.layer.is_earthy) &&
                                      !Occupancy({&instance, 1}).is_floor() && is_exposed(instance, solids.layers);
    if (is_suspect) context.question = "it does not collide, as nothing marks it, though it may be ground";
  }

  std::vector<Instances> by_map_;
  std::map<std::pair<LayerKind, std::string>, Instances> by_name_;
};

}  // namespace

bool has_shapes(const Tile& tile) {
  return std::ranges::any_of(tile.shapes, [](const Object& shape) { return outline_of(shape).has_value(); });
}

std::vector<std::vector<Context>> contexts_of(std::span<const Map> maps, bool may_infer) {
  std::vector<std::vector<Context>> contexts;
  contexts.reserve(maps.size());
  Judge(maps, contexts).judge(may_infer);
  return contexts;
}

}  // namespace carom::levels
