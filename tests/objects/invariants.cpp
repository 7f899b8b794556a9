#include "objects/invariants.hpp"

#include "bodies/filters.hpp"
#include "bodies/period.hpp"
#include "state/engine.hpp"

namespace carom::testing {

namespace {

/// In metres. Cases nearer than this to an edge may go either way.
constexpr double doubt = 0.003;

void require(bool holds, const char* what, std::uint32_t first = 0, std::uint32_t second = 0) {
  if (!holds) throw std::logic_error(what + (" (" + std::to_string(first) + ", " + std::to_string(second) + ")"));
}

void require(bool holds, const char* what, const Couple& couple) {
  require(holds, what, couple.first.index, couple.second.index);
}

Couple couple_of(ColliderId a, ColliderId b) { return a < b ? Couple{a, b} : Couple{b, a}; }
Couple couple_of(const Event& event) {
  Couple couple = couple_of(event.a.collider, event.b.collider);
  for (const Party& party : {event.a, event.b}) {
    if (party.collider_tag >= RandomEditor::first_tile_tag && party.cell)
      couple.cell = 1'000'000 + 1000 * party.cell->row + party.cell->column;
  }
  return couple;
}

const core::State& state_of(const World& world) { return core::Access::engine(world).state; }
double meter_of(const World& world) { return world.definition().units_per_meter; }
double size_of(Vec2 v) { return std::hypot(v.x, v.y); }

/// A collider that is in the world.
struct Placed {
  ColliderId id;
  const core::ColliderRecord* record;
  Bounds bounds;
  std::vector<Figure> pieces;
  bool is_map = false;

  [[nodiscard]] double separation_from(const Figure& figure) const {
    double least = core::infinity;
    for (const Figure& piece : pieces) least = std::min(least, separation(piece, figure));
    return least;
  }
};

std::vector<Placed> placed_colliders(const World& world, core::Tiles tiles = core::Tiles::All) {
  const core::Objects& objects = state_of(world).objects;
  std::vector<Placed> result;
  for (std::uint32_t index = 0; index < objects.colliders.end(); ++index) {
    const core::ColliderRecord& record = objects.colliders[index];
    if (!record.slot.occupied() || record.owner == core::none) continue;
    const ColliderId id = objects.colliders.id_of(index);
    Placed& placed = result.emplace_back(Placed{id, &record, world.collider(id).bounds(), {}});
    placed.is_map = tiles_of(record.outline) != nullptr;
    search_parts(record.outline, {{-1e9f, -1e9f}, {1e9f, 1e9f}}, tiles, [&](std::uint32_t part) {
      placed.pieces.push_back(figure_of(piece_at(record.outline, part)).placed(frame_of(objects, record)));
    });
  }
  return result;
}

/// Calls `visit(a, b, separation)` for every two colliders. The separation is infinite for two that do not meet.
template <class Visit>
void for_all_pairs(const World& world, Visit visit) {
  const std::vector<Placed> all = placed_colliders(world);
  for (auto a = all.begin(); a != all.end(); ++a) {
    for (auto b = a + 1; b != all.end(); ++b) {
      double least = core::infinity;
      if (core::overlaps(core::grown(a->bounds, static_cast<float>(doubt * meter_of(world))), b->bounds) &&
          colliders_meet(*a->record, *b->record) &&
          bodies_meet(state_of(world).objects, a->record->owner, b->record->owner)) {
        for (const Figure& piece : b->pieces) least = std::min(least, a->separation_from(piece));
      }
      visit(*a, *b, least / meter_of(world));
    }
  }
}

void check_fields(const Event& event) {
  const double length = size_of(event.normal);
  require(std::isfinite(size_of(event.point) + event.speed + event.impulse), "an event is not finite",
          couple_of(event));
  require(length == 0 || std::fabs(length - 1) < 1e-3, "a normal is not a unit", couple_of(event));
}

/// A hit shatters at the end of its step, after the contacts.
bool may_have_shattered(const World& world) {
  return !world.events(EventType::Hit).empty() &&
         !(world.events(EventType::Split).empty() && world.events(EventType::Dust).empty());
}

void check_shape(const Body& holder, const Collider& collider, double tolerance) {
  const ColliderDef definition = collider.definition();
  if (std::holds_alternative<Tilemap>(definition.shape)) return;
  Chain corners;
  const auto* region = std::get_if<Region>(&definition.shape);
  for (const Contour& outline : region != nullptr ? region->outlines : std::vector<Contour>())
    corners.points.insert(corners.points.end(), outline.points.begin(), outline.points.end());
  if (region != nullptr && corners.points.empty()) return;
  const Figure figure =
      figure_of(region != nullptr ? corners : definition.shape).placed(Pose{definition.offset, definition.angle});
  if (figure.radius > 0 || definition.radius > 0) return;
  Bounds expected = core::empty_bounds;
  for (const Point corner : figure.points) {
    const Vec2 point = holder.to_world(core::narrow(corner));
    expected = core::merged(expected, {point, point});
  }
  const Bounds actual = collider.bounds();
  require(size_of(actual.min - expected.min) + size_of(actual.max - expected.max) < tolerance,
          "a shape is not where its holder is", collider.id().index, holder.id().index);
}

}  // namespace

void Invariants::check_events() {
  entered_.clear();
  for (const Event& event : world_.events()) {
    require(event.step == world_.step_count(), "an event has another step's number");
    const Couple couple = couple_of(event);
    check_fields(event);
    for (const Party& party : {event.a, event.b}) {
      // A piece that has come off a tile keeps its tag, but has no cell.
      if (party.collider_tag < RandomEditor::first_tile_tag || party.cell || event.type > EventType::Hit) continue;
      const Collider collider = world_.collider(party.collider);
      require(!collider.exists() || collider.tag() == party.collider_tag ||
                  !std::holds_alternative<Tilemap>(collider.shape()),
              "a tile has no cell", couple);
    }
    if (event.type == EventType::Enter) {
      require(touching_.emplace(couple, event).second, "entered twice", couple);
      entered_.insert(couple);
    } else if (event.type == EventType::Exit) {
      const auto found = touching_.find(couple);
      require(found != touching_.end(), "an exit has no enter", couple);
      const Event& enter = found->second;
      require(enter.a.collider == event.a.collider && enter.a.body == event.a.body && enter.b.body == event.b.body,
              "an exit names others than its enter", couple);
      touching_.erase(found);
    } else if (event.type < EventType::Impact) {
      require(event.type == EventType::JointBreak && !world_.joint(event.joint).exists(), "a broken joint remains");
    }
  }

  std::set<Couple> listed = entered_;
  for (const Event& stay : world_.events(EventType::Stay)) {
    check_fields(stay);
    require(listed.insert(couple_of(stay)).second, "stays twice, or stays and enters", couple_of(stay));
    require(touching_.contains(couple_of(stay)), "a stay has no enter", couple_of(stay));
  }
  for (const Couple& couple : std::exchange(due_exits_, {}))
    require(!touching_.contains(couple) || entered_.contains(couple), "what was set aside gave no exit", couple);
  undecided_.clear();
  const bool any_set_aside = !world_.events(EventType::OutOfRange).empty();
  const bool any_shattered = may_have_shattered(world_);
  for (const auto& [couple, enter] : touching_) {
    // A body is set aside, or shattered by a hit, once its step's contacts are reported, so its exits are the next
    // step's.
    const bool is_gone = !world_.collider(couple.first).exists() || !world_.collider(couple.second).exists();
    if ((any_shattered && is_gone) || (any_set_aside && !world_.is_touching(couple.first, couple.second))) {
      due_exits_.insert(couple);
      continue;
    }
    // Where only a tile has shattered, the next step tells whether others touch in its place.
    if (any_shattered &&
        !(listed.contains(couple) && !entered_.contains(couple) && world_.is_touching(couple.first, couple.second))) {
      undecided_.insert(couple);
      continue;
    }
    require(listed.contains(couple), "an enter has neither a stay nor an exit", couple);
    require(world_.is_touching(couple.second, couple.first) && world_.is_touching(enter.a.body, enter.b.body) &&
                world_.is_touching(enter.a.collider, enter.b.body),
            "is_touching denies an enter", couple);
  }
}

void Invariants::check_objects() const {
  for (const Body& body : world_.bodies()) {
    const std::uint32_t index = body.id().index;
    require(std::isfinite(size_of(body.position()) + body.angle() + size_of(body.velocity()) + body.angular_velocity() +
                          body.mass() + body.inertia()),
            "a body is not finite", index);
    const double tolerance = doubt * meter_of(world_) + 1e-5 * size_of(body.position());
    if (const Body parent = body.parent(); parent.exists()) {
      require(size_of(parent.to_world(body.local_pose().position) - body.position()) <
                  tolerance + 1e-5 * size_of(parent.position()),
              "a child is not where its parent says", index, parent.id().index);
    }
    for (const Collider& collider : body.colliders()) check_shape(body, collider, tolerance);
  }
  for (const Joint& joint : world_.joints()) {
    require(std::isfinite(joint.coordinate() + size_of(joint.reaction_force()) + joint.reaction_torque()),
            "a joint is not finite", joint.id().index);
  }
}

void Invariants::check_queries(Random& random) const {
  const double margin = doubt * meter_of(world_);
  const auto reach = static_cast<float>(RandomEditor::arena * meter_of(world_));
  const Vec2 from = random.point(reach);
  const Vec2 to = random.point(reach);
  const Filter filter{.mask = 1 + random.below(7), .triggers = random.one_in(2)};
  const Bounds box{from, from + Vec2{0.3f * reach, 0.2f * reach}};
  const Figure point{widened({from})};
  const Figure ray{widened({from, to})};
  const Figure area{widened({box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}})};
  const std::vector<Party> at_point = world_.overlap_point(from, filter);
  const std::vector<Party> in_box = world_.overlap_bounds(box, filter);
  const std::vector<Hit> hits = world_.cast_ray_all(from, to, filter);

  for (const Placed& each : placed_colliders(world_, filter.triggers ? core::Tiles::All : core::Tiles::Solid)) {
    if (repeats(state_of(world_).objects, each.record->owner)) continue;
    const bool seen = (each.record->layer & filter.mask) != 0 && (filter.triggers || !each.record->is_trigger());
    const auto compare = [&](const auto& found, double gap, const char* what) {
      const auto times = std::count_if(found.begin(), found.end(), [&](auto& x) { return x.collider == each.id; });
      require((each.is_map ? std::min<std::ptrdiff_t>(times, 1) : times) == (seen && gap < 0 ? 1 : 0) ||
                  (seen && std::fabs(gap) < margin),
              what, each.id.index);
    };
    const double from_start = each.separation_from(point);
    compare(at_point, from_start, "overlap_point differs from brute force");
    compare(in_box, each.separation_from(area), "overlap_bounds differs from brute force");
    if (from_start > margin) compare(hits, each.separation_from(ray), "cast_ray_all differs from brute force");
    for (const Hit& hit : hits) {
      // Tiles may overlap, and a ray that starts in one may hit another there.
      const double gap = hit.collider == each.id ? each.separation_from({widened({hit.point})}) : 0;
      require(gap < margin && (gap > -margin || each.is_map), "a hit is not on its collider", each.id.index);
    }
  }
  const std::optional<Hit> first = world_.cast_ray(from, to, filter);
  require(first ? !hits.empty() && first->fraction == hits[0].fraction : hits.empty(), "cast_ray is not the first hit");
}

void Invariants::note_overlaps() {
  overlapped_.clear();
  for_all_pairs(world_, [&](const Placed& a, const Placed& b, double gap) {
    if (gap < -doubt) overlapped_.insert(couple_of(a.id, b.id));
  });
}

void Invariants::check_overlaps() const {
  const core::State& state = state_of(world_);
  const bool simulated = world_.definition().mode == Mode::Simulate;
  const auto is_pushed = [&](const Placed& x) {
    return simulated && state.objects.bodies[x.record->owner].is_dynamic();
  };
  const auto is_seamless = [&](const Placed& x) { return is_pushed(x) && x.pieces.size() == 1; };
  for (std::uint32_t proxy = 0; proxy < state.objects.proxies.size(); ++proxy) {
    const core::ColliderRecord& record = state.objects.colliders[state.objects.proxies[proxy].collider];
    const auto& [material, piece] = state.objects.shapes[proxy];
    const core::Piece& own = record.outline.piece;
    require(piece.frame == own.frame && piece.half == own.half && piece.radius == own.radius &&
                piece.hull == own.hull && material.friction == record.material.friction &&
                material.restitution == record.material.restitution,
            "a proxy's shape is not its collider's", state.objects.proxies[proxy].collider);
  }
  // Wrapping comes after the events, and takes a body's children along.
  const bool any_wrapped =
      std::any_of(state.objects.proxies.begin(), state.objects.proxies.end(),
                  [](const core::Proxy& proxy) { return proxy.flags.has(core::ProxyFlag::Changed); }) &&
      (state.objects.settings.wrap_x || !state.objects.area_wraps.empty());
  // A broken joint lets its bodies meet from the next step on, and shards meet others from then on too.
  const bool any_broke = !world_.events(EventType::JointBreak).empty() || may_have_shattered(world_);
  for_all_pairs(world_, [&](const Placed& a, const Placed& b, double gap) {
    const Couple couple = couple_of(a.id, b.id);
    const bool reported = touching_.contains(couple);
    // Their rules have tests of their own.
    const auto is_designed = [&](const Placed& x) {
      const core::BodyRecord& body = state.objects.bodies[x.record->owner];
      return x.is_map || x.record->sides.is_partial() || body.is_arcade() ||
             world_.body(state.objects.bodies.id_of(x.record->owner)).definition().wrap.mode != WrapMode::None;
    };
    if ((gap < doubt || reported) && (is_designed(a) || is_designed(b) || any_wrapped)) return;
    if (gap < 0) require(world_.is_touching(a.id, b.id) == reported, "is_touching differs from the events", couple);
    if (any_broke || size_of(a.bounds.min) > 100 * meter_of(world_)) return;
    if (a.record->is_trigger() || b.record->is_trigger() || !(is_pushed(a) || is_pushed(b))) {
      require(reported || gap > -doubt, "an overlap with a sensor was missed", couple);
      require(!reported || gap < doubt || entered_.contains(couple), "an exit from a sensor was missed", couple);
    } else if (!reported && gap < -doubt && overlapped_.contains(couple)) {
      // A face that a neighbour covers makes no contact, but the broad phase must still have offered the pair.
      const bool needs_contact = is_seamless(a) && is_seamless(b);
      const auto stands_for_it = [&](const core::Pair& pair) {
        return pair.a == a.id.index && pair.b == b.id.index && (pair.contact != core::none || !needs_contact);
      };
      bool is_known = std::any_of(state.pairs.awake.begin(), state.pairs.awake.end(), stands_for_it);
      core::for_each_resting_pair(state.objects, state.pairs, a.id.index,
                                  [&](const core::RestingPair& each) { is_known |= stands_for_it(each.pair); });
      require((a.record->proxy == core::none && b.record->proxy == core::none && !needs_contact) || is_known,
              "an overlap of solids was missed", couple);
    }
  });

  std::map<Couple, int> sides;
  for (const Body& body : world_.bodies()) {
    for (const Event& contact : body.contacts()) {
      require(touching_.contains(couple_of(contact)), "a contact has no enter", couple_of(contact));
      sides[couple_of(contact)] += contact.a.body == body.id() ? 1 : 0;
    }
  }
  for (const auto& [couple, enter] : touching_) {
    const int expected = due_exits_.contains(couple) ? 0 : 2;
    require(sides[couple] == expected || undecided_.contains(couple), "contacts() misses a touch", couple);
  }
}

}  // namespace carom::testing
