#include "dynamics/contacts/sweeps.hpp"

#include "base/sort.hpp"
#include "bodies/filters.hpp"
#include "collision/impact_time.hpp"
#include "dynamics/worker.hpp"

namespace carom::core {

namespace {

/// As shares of a piece's depth: how much farther it may sink in one step, and how deep it may ever be pressed.
constexpr float sinking_allowed = 0.25f;
constexpr float deepest_allowed = 0.6f;

/// The debt that testing one piece adds to a body that has left its predicted path.
constexpr u32 work_per_piece = 100;

struct Stop {
  float time = 1;
  u32 collider = none;
  /// Toward the obstacle.
  Vec2 normal{};

  [[nodiscard]] auto rank() const { return std::tuple(time, collider, normal.x, normal.y); }
};

template <class Test>
bool has_joint(const Objects& objects, u32 body, Test test) {
  if (objects.awake_joints.empty()) return false;
  bool any = false;
  for_each_joint(objects, body, [&](u32 index, u32) {
    const JointRecord& joint = objects.joints[index];
    any = any || (joint.active && test(joint));
  });
  return any;
}

bool is_jointed(const Objects& objects, u32 body) {
  return has_joint(objects, body, [](const JointRecord& joint) { return joint.type != JointType::Friction; });
}

// Whether an impact or a motor has sent the body so far from its predicted path that it may have hit something it has
// no contact with. Stopping a jointed body pulls its joints apart, so that is only done for one that a motor swings.
bool has_strayed(const Objects& objects, const AwakeBody& awake_body) {
  if (!is_solvent(awake_body)) return false;
  bool strayed = false;
  for_each_collider(objects, awake_body.body, [&](u32 collider) {
    const Proxy& proxy = objects.proxies[objects.colliders[collider].proxy];
    const float foreseen = proxy.tight.min.x - proxy.box.min.x;
    const float off =
        length(awake_body.travel.linear - proxy.travel) + abs(awake_body.travel.angular) * proxy.swing - foreseen;
    strayed = strayed || off > max(objects.tolerances.margin, 0.5f * awake_body.placement.depth);
  });
  return strayed && (!is_jointed(objects, awake_body.body) ||
                     has_joint(objects, awake_body.body, [](const JointRecord& joint) { return joint.is_running(); }));
}

class Sweeper {
 public:
  Sweeper(const Objects& objects, const PairCache& pairs, bool any_disabled, u32 awake_body)
      : objects_(objects),
        pairs_(pairs),
        any_disabled_(any_disabled),
        awake_body_(objects.awake_bodies[awake_body]),
        is_ccd_(awake_body_.flags.has(AwakeBodyFlag::Ccd)),
        strayed_(!is_ccd_ && has_strayed(objects, awake_body_)) {
    path_ = {awake_body_.previous, awake_body_.travel, awake_body_.placement.local_center};
  }

  Sweep run(const Crowds& crowds) {
    if ((is_ccd_ || strayed_) && !is_in(crowds)) stop_at_awake_bodies();
    const Stop stop = first_stop(false);
    bool turned_aside = false;
    if (stop.collider != none) {
      const Vec2 left = (1 - stop.time) * path_.travel.linear;
      cut(stop.time);
      // The body slides along the obstacle for the rest of the step, unless that would pull it out of its joints.
      turned_aside = !jointed();
      if (turned_aside)
        path_.travel.linear = path_.travel.linear + (left - max(dot(left, stop.normal), 0) * stop.normal);
    }
    // Once a body is pressed this deep, its centre goes no deeper. This holds even a body crushed against a thin wall.
    for (const Vec2 normal : {pressing_.first, pressing_.last}) {
      const float inward = pressing_.is_empty() ? 0 : dot(path_.travel.linear, normal);
      if (inward <= 0) continue;
      path_.travel.linear = path_.travel.linear - inward * normal;
      changed_ = turned_aside = true;
    }
    if (const Stop again = turned_aside ? first_stop(false) : Stop{}; again.collider != none) cut(again.time);
    return {changed_ ? std::optional(path_.travel) : std::nullopt, work_, stop.collider != none};
  }

 private:
  /// Two of the normals into which the body is pressed, chosen independently of the search order.
  struct Pressing {
    Vec2 first{huge, huge};
    Vec2 last{-huge, -huge};

    [[nodiscard]] bool is_empty() const { return first.x == huge; }
    void add(Vec2 normal) {
      if (std::pair(normal.x, normal.y) < std::pair(first.x, first.y)) first = normal;
      if (std::pair(normal.x, normal.y) > std::pair(last.x, last.y)) last = normal;
    }
  };

  [[nodiscard]] bool is_in(const Crowds& crowds) const {
    if (!crowds.any()) return false;
    bool found = false;
    for_each_collider(objects_, awake_body_.body,
                      [&](u32 own) { found |= crowds.holds(objects_.colliders[own].proxy); });
    return found;
  }

  // Most sweeps meet nothing, and never ask.
  bool jointed() {
    if (!jointed_) jointed_ = is_jointed(objects_, awake_body_.body);
    return *jointed_;
  }

  void cut(float time) {
    path_.travel = {time * path_.travel.linear, time * path_.travel.angular};
    changed_ = true;
  }

  // The body moves with the body that it hit for the rest of the step, unless that body is stopped too.
  void stop_at_awake_bodies() {
    const Stop stop = first_stop(true);
    if (stop.collider == none) return;
    cut(stop.time);
    const BodyRecord& other = objects_.bodies[objects_.colliders[stop.collider].owner];
    const bool stops_too = other.is_dynamic() && (other.flags.has(BodyFlag::Ccd) ||
                                                  has_strayed(objects_, objects_.awake_bodies[other.awake_body]));
    if (stops_too || (strayed_ && jointed())) return;
    path_.travel.linear = path_.travel.linear + (1 - stop.time) * objects_.awake_bodies[other.awake_body].travel.linear;
  }

  [[nodiscard]] Bounds around_path() const {
    const Vec2 start = path_.start.position;
    return grown(swept({start, start}, path_.travel.linear), awake_body_.placement.reach);
  }

  // An early out, which reads no collider.
  [[nodiscard]] bool is_in_the_open() const {
    return objects_.awake_fixed == 0 && !objects_.settings.wrap_x &&
           !objects_.resting.any_of(around_path(), [](u32) { return true; });
  }

  Stop first_stop(bool moving) {
    Stop stop;
    if (!moving && is_in_the_open()) return stop;
    for_each_collider(objects_, awake_body_.body, [&](u32 own) { sweep_own(own, moving, stop); });
    return stop;
  }

  void sweep_own(u32 own_index, bool moving, Stop& stop) {
    const ColliderRecord& own = objects_.colliders[own_index];
    if (own.is_trigger() || tiles_of(own.outline) != nullptr) return;
    const Bounds around = around_path();
    const Bounds along = reach_along(own.outline.piece, path_);
    const Bounds reach{max(around.min, along.min), min(around.max, along.max)};
    for_each_image(objects_, awake_body_.body, reach, [&](int image, const Bounds& box) {
      const auto consider = [&](u32 collider) {
        const u32 index = objects_.colliders[collider].owner;
        const BodyRecord& owner = objects_.bodies[index];
        const bool stands = owner.awake_body == none || owner.is_fixed();
        if (image != 0 && !repeats(objects_, index)) return;
        if (stands == moving || dominates(objects_.bodies[awake_body_.body], owner)) return;
        const bool is_extra = !is_ccd_ && (moving || owner.is_dynamic());
        if (is_extra && !strayed_) return;
        sweep_collider(own_index, collider, image, box, is_extra, stop);
      };
      if (!moving) objects_.resting.search(box, consider);
      if (!moving && objects_.awake_fixed == 0) return;
      search_moving(objects_, box, {own.layer, own.mask, own.group}, [&](u32 index) {
        // Test the proxy's own box, since its fat box is not the same in every run.
        const Proxy& proxy = objects_.proxies[index];
        if (overlaps(swept(proxy.box, proxy.travel), box)) consider(proxy.collider);
      });
    });
  }

  [[nodiscard]] Bounds reach_along(const Piece& piece, const Path& path) const {
    const Bounds box = bounds_of(piece, Placement{path.start, path.local_center}.origin());
    const float turning = abs(path.travel.angular) * swing_of(piece, path.local_center);
    return grown(swept(box, path.travel.linear), turning + objects_.tolerances.margin);
  }

  // `is_extra` means that this collider is tested only because the body has left its predicted path.
  void sweep_collider(u32 own_index, u32 index, int image, const Bounds& box, bool is_extra, Stop& stop) {
    const ColliderRecord& other = objects_.colliders[index];
    const Path other_path = path_of(objects_, other.owner, image);
    const float turning = abs(other_path.travel.angular) * swing_of(other.outline.piece, other_path.local_center);
    const Bounds seen = seen_from(frame_of(objects_, other), grown(swept(box, other_path.travel.linear), turning));
    const ColliderRecord& own = objects_.colliders[own_index];
    if (!block_each_other(objects_, own, other)) return;
    const auto is_settled = [&](const Pair& pair) {
      return pair.flags.has(PairFlag::Disabled) || (is_extra && pair.contact != none);
    };
    if ((any_disabled_ || is_extra) && any_pair_of(pairs_, own_index, index, is_settled)) return;
    search_parts(other.outline, seen, Tiles::Solid, [&](u32 part) {
      const Sides sides = blocking_sides(objects_, own, 0, other, part);
      if (sides == 0) return;
      const Piece obstacle = piece_at(other.outline, part);
      const bool has_many = own.outline.pieces().size() > 1;
      const Bounds reach = has_many ? reach_along(obstacle, other_path) : Bounds{};
      for (const Piece& piece : own.outline.pieces()) {
        work_ += is_extra ? work_per_piece : 0;
        if (has_many && !overlaps(reach, reach_along(piece, path_))) continue;
        Stop found = sweep_piece(piece, obstacle, other_path, sides, is_extra);
        found.collider = index;
        const auto own_part = static_cast<u32>(&piece - own.outline.pieces().data());
        if (found.time < 1 && sides != side::all &&
            !(blocks_along(objects_, sides, other, part, other_path.start.rotation, -found.normal) &&
              blocks_along(objects_, side::all, own, own_part, path_.start.rotation, found.normal)))
          continue;
        if (found.time < 1 && found.rank() < stop.rank()) stop = found;
      }
    });
  }

  Stop sweep_piece(const Piece& piece, const Piece& other, const Path& other_path, Sides sides, bool is_extra) {
    const Tolerances& tolerances = objects_.tolerances;
    const Manifold start = collide_at(piece, path_, other, other_path, 0, tolerances);
    const bool sided = sides != side::all;
    if (sided && start.gap < -tolerances.slop) return {};
    if (!sided && start.gap < -deepest_allowed * piece.depth && start.gap > -piece.depth &&
        other_path.travel.is_zero()) {
      pressing_.add(start.normal);
    }
    // Two segments must stop before they cross.
    const float skin = piece.depth + other.depth == 0 ? clamp(start.gap, 0, tolerances.release) : 0;
    // Sinking into another body would change the direction of the impact that follows.
    float sinking = min(sinking_allowed * piece.depth, is_extra ? 2 * tolerances.slop : huge);
    // Stopping a jointed body pulls its joints apart, so it may sink further into a piece too thick to tunnel through.
    if (jointed() && !is_extra && !sided)
      sinking = max(sinking, min(sinking_allowed * other.depth, awake_body_.placement.reach));
    const float allowed = skin > tolerances.overlap
                              ? 0.75f * skin
                              : max(sinking, min(tolerances.slop, 0.5f * piece.depth + tolerances.overlap));
    const auto impact =
        impact_time(piece, path_, other, other_path, start, min(start.gap, skin) - allowed, 0.5f * allowed, tolerances);
    if (!impact) return {};
    return {impact->time, none, collide_at(piece, path_, other, other_path, impact->time, tolerances).normal};
  }

  const Objects& objects_;
  const PairCache& pairs_;
  bool any_disabled_;
  const AwakeBody& awake_body_;
  bool is_ccd_;
  bool strayed_;
  std::optional<bool> jointed_;
  Path path_;
  Pressing pressing_;
  bool changed_ = false;
  u32 work_ = 0;
};

}  // namespace

void sweep_fast_bodies(Objects& objects, PairCache& pairs, const Crowds& crowds, SolverWorkspace& workspace) {
  Array<u32>& fast = workspace.links.pressed;
  const bool any_pressed = !fast.empty();
  for (const SolverWorker& worker : workspace.workers) fast.append(worker.fast);
  if (fast.empty()) return;
  // A body is listed for each contact that presses into it.
  if (any_pressed) {
    sort_items(fast);
    fast.resize(static_cast<u32>(std::unique(fast.begin(), fast.end()) - fast.begin()));
  }
  Array<Sweep>& sweeps = workspace.sweeps;
  sweeps.resize(fast.size());
  constexpr u32 sweeps_per_task = 64;
  workspace.team.for_each(fast.size(), sweeps_per_task, [&](u32 begin, u32 end, u32) {
    for (u32 i = begin; i < end; ++i)
      sweeps[i] = Sweeper(objects, pairs, workspace.links.any_disabled, fast[i]).run(crowds);
  });

  bool any_stopped = false;
  for (u32 i = 0; i < fast.size(); ++i) {
    add_debt(objects.awake_bodies[fast[i]], sweeps[i].work);
    const std::optional<Twist> travel = sweeps[i].travel;
    if (!travel) continue;
    if (!std::exchange(any_stopped, true)) workspace.solver_bodies.fill(objects.awake_bodies.size(), 0);
    workspace.solver_bodies[fast[i]] = 1;
    AwakeBody& awake_body = objects.awake_bodies[fast[i]];
    // The sweep cut the body's fall short, so remove the speed that it gained over the lost distance.
    Vec2& velocity = awake_body.velocity.linear;
    const float fall =
        2 * awake_body.gravity_scale * dot(objects.settings.gravity, awake_body.travel.linear - travel->linear);
    if (fall > 0 && dot(velocity, velocity) > 0) velocity = sqrt(max(1 - fall / dot(velocity, velocity), 0)) * velocity;
    awake_body.travel = *travel;
    awake_body.placement.pose = Path{awake_body.previous, awake_body.travel}.pose_at(1);
    awake_body.carry = {};
    // In a stirred pile the work of parting would never end.
    if (sweeps[i].sunk && is_solvent(awake_body)) awake_body.flags.set(AwakeBodyFlag::Placed);
  }
  if (!any_stopped) return;
  const auto was_stopped = [&](u32 end) { return (end & immovable) == 0 && workspace.solver_bodies[end] != 0; };
  for (const Link& link : workspace.links.contacts) {
    if (was_stopped(link.a) || was_stopped(link.b)) pairs.awake[link.detail].flags.clear(PairFlag::Kept);
  }
}

}  // namespace carom::core
