#include "arcade/senses.hpp"

#include "arcade/characters/ladders.hpp"
#include "arcade/response.hpp"
#include "arcade/touches.hpp"
#include "base/platform.hpp"

namespace carom::core {

namespace {

/// A normal within 45 degrees of a wall's or a ceiling's counts as such.
constexpr double facing = 0.7;
/// In metres a second: rounding in a velocity that was turned along a slope.
constexpr float least_parting = 1e-3f;

class Senses {
 public:
  explicit Senses(Neighbourhood& around)
      : around_(around),
        objects_(around.job.objects),
        workspace_(around.job.workspace),
        movement_(around.movement),
        before_(around.arcade.status),
        status_(around.arcade.status) {}

  // Returns whether the body overlaps a solid.
  bool find_sweep_hits() {
    bool overlaps_solid = false;
    for (const Obstacle& obstacle : around_.cover(movement_.position, {0, 0})) {
      if (obstacle.kind == Obstacle::Kind::Pushing) continue;
      const Gap gap = around_.gap_to(obstacle, movement_.position);
      if (gap.distance > 2 * around_.graze) continue;
      if (obstacle.sides != 0 && around_.is_blocked(obstacle, gap.normal, -gap.distance)) {
        overlaps_solid |= gap.distance < -around_.graze;
        if (around_.is_firm(obstacle, gap.normal) && !is_about_to_bounce(obstacle, gap))
          workspace_.sweep_hits.push_made([&] { return around_.sweep_hit_at(obstacle, movement_.position, gap); });
      } else if (obstacle.reported && gap.distance < -around_.graze) {
        around_.note_touch(obstacle, gap.on_b, {0, 0}, 0);
      }
    }
    return overlaps_solid;
  }

  void take_in_sweep_hits() {
    const bool simulated = objects_.settings.mode == Mode::Simulate;
    if (simulated) stop_at_sweep_hits();
    status_.grounded = status_.on_ceiling = false;
    status_.wall = 0;
    around_.arcade.steep_face = {};
    for (const SweepHit& sweep_hit : workspace_.sweep_hits) feel(sweep_hit);
    if (ground_ == nullptr && !workspace_.sweep_hits.empty()) stand_in_notch();
    take_support();
    workspace_.sweep_hits.clear();
    status_.crushed = movement_.crush != none;
    if (status_.crushed && !before_.crushed) {
      const Crush& crush = workspace_.crushes[movement_.crush];
      report(EventType::Crush, crush.crusher, narrow(movement_.position), crush.normal);
    }
  }

 private:
  // Whether the next step's sweep will bounce the body.
  [[nodiscard]] bool is_about_to_bounce(const Obstacle& obstacle, const Gap& gap) const {
    return obstacle.kind == Obstacle::Kind::Solid && obstacle.restitution > 0 && gap.distance >= -around_.graze &&
           !obstacle.shared && rebounds(around_, obstacle, -dot(movement_.velocity.linear, narrow(gap.normal)));
  }

  // The body may have reached a surface exactly, or been placed there, without a sweep stopping it.
  void stop_at_sweep_hits() {
    Array<SweepHit>& sweep_hits = workspace_.sweep_hits;
    const auto is_met = [&](const SweepHit& sweep_hit) {
      if (speed_from(sweep_hit) >= -parting() || !is_surest(sweep_hit)) return false;
      // A walking character may still step over this obstacle.
      if (!sweep_hit.ground && around_.walks() && before_.grounded && sweep_hit.depth <= around_.graze) return false;
      return sweep_hit.ground || around_.stands_in_the_way(sweep_hit, wide(around_.job.dt * movement_.velocity.linear));
    };
    if (std::none_of(sweep_hits.begin(), sweep_hits.end(), is_met)) return;
    workspace_.spare_sweep_hits.clear();
    for (const SweepHit& sweep_hit : sweep_hits) {
      if (is_met(sweep_hit)) workspace_.spare_sweep_hits.push_back(sweep_hit);
    }
    sweep_hits.swap(workspace_.spare_sweep_hits);
    respond(around_);
    sweep_hits.swap(workspace_.spare_sweep_hits);
  }

  // Near a seam, a round body also touches the corner of the next piece, whose normal leans a little.
  [[nodiscard]] bool is_surest(const SweepHit& sweep_hit) const {
    const auto is_surer = [&](const SweepHit& other) {
      return other.depth > sweep_hit.depth && dot(other.normal, sweep_hit.normal) > 0.99;
    };
    return std::none_of(workspace_.sweep_hits.begin(), workspace_.sweep_hits.end(), is_surer);
  }

  [[nodiscard]] float parting() const {
    return least_parting * objects_.tolerances.meter +
           1e-5f * abs(dot(movement_.velocity.linear, movement_.bearing.right));
  }

  [[nodiscard]] float speed_from(const SweepHit& sweep_hit) const {
    const Vec2 velocity = movement_.velocity.linear;
    const float along_normal = dot(velocity, narrow(sweep_hit.normal));
    if (around_.character == nullptr || !sweep_hit.ground) return along_normal;
    const float rise = dot(velocity, movement_.bearing.up);
    return rise > 0 ? max(min(rise, along_normal), 0) : rise;
  }

  void feel(const SweepHit& sweep_hit) {
    const bool given =
        around_.arcade.support_given && objects_.bodies.id_of(sweep_hit.obstacle.owner) == before_.support.body;
    if (given && given_ == nullptr) given_ = &sweep_hit;
    const float speed = speed_from(sweep_hit);
    if (speed > parting() && is_surest(sweep_hit)) return;
    const double rise = dot(sweep_hit.normal, wide(movement_.bearing.up));
    // A weightless body has no floor, but still reports the level below it, as a lander game needs.
    const bool is_floor = sweep_hit.ground || (movement_.bearing.weightless && rise >= around_.least_rise() &&
                                               !objects_.bodies[sweep_hit.obstacle.owner].is_arcade());
    const bool stands = is_floor && speed <= parting();
    Array<ArcadeTouch>& touches = workspace_.touches;
    const ArcadeTouch& touch = around_.note_touch(sweep_hit.obstacle, sweep_hit.point, sweep_hit.normal, 0);
    const bool is_repeat = touches.size() > 1 && is_same_contact(touches[touches.size() - 2], touch);
    if (is_repeat || !(stands || given || sweep_hit.depth > around_.graze || was_touching(objects_, touch)))
      touches.pop_back();
    if (stands && (ground_ == nullptr || off_center(sweep_hit) < off_center(*ground_))) ground_ = &sweep_hit;
    if (is_floor) return;
    const double lean = dot(sweep_hit.normal, wide(movement_.bearing.right));
    if (rise < -facing) status_.on_ceiling = true;
    if (std::fabs(lean) > facing) status_.wall = lean < 0 ? 1 : -1;
    if (around_.walks() && rise > least_steep_rise) around_.arcade.steep_face = narrow(sweep_hit.normal);
  }

  // Two faces that are each too steep to stand on support the body together, if they form a notch below it.
  void stand_in_notch() {
    if (movement_.bearing.weightless ||
        (dot(movement_.velocity.linear, movement_.bearing.up) > parting() && !movement_.wedged))
      return;
    std::array<double, 2> holds{-infinity, -infinity};
    const SweepHit* flattest = nullptr;
    const auto rise_of = [&](const SweepHit& sweep_hit) { return dot(sweep_hit.normal, wide(movement_.bearing.up)); };
    for (const SweepHit& sweep_hit : workspace_.sweep_hits) {
      const double lean = dot(sweep_hit.normal, wide(movement_.bearing.right));
      if (sweep_hit.ground || lean == 0 || !is_surest(sweep_hit)) continue;
      double& hold = holds[lean < 0 ? 0 : 1];
      hold = std::max(hold, rise_of(sweep_hit) / std::fabs(lean));
      if (flattest == nullptr || rise_of(sweep_hit) > rise_of(*flattest)) flattest = &sweep_hit;
    }
    if (flattest == nullptr || !(holds[0] + holds[1] > least_steep_rise || movement_.wedged)) return;
    notch_ = *flattest;
    notch_->normal = wide(movement_.bearing.up);
    ground_ = &*notch_;
    around_.note_touch(flattest->obstacle, flattest->point, flattest->normal, 0);
    if (objects_.settings.mode == Mode::Simulate && !flattest->obstacle.shared &&
        !around_.arcade.settings.keep_wall_speed)
      movement_.velocity.linear = {};
  }

  // Of several ground surfaces, the one under the body's middle becomes its support.
  [[nodiscard]] double off_center(const SweepHit& sweep_hit) const {
    const Point right = wide(movement_.bearing.right);
    const Point middle = movement_.position + around_.pieces()[sweep_hit.obstacle.own].shape.origin;
    const Point size = sweep_hit.obstacle.high - sweep_hit.obstacle.low;
    const double apart = dot(between(sweep_hit.obstacle.low, sweep_hit.obstacle.high, 0.5) - middle, right);
    return std::max(std::fabs(apart) - 0.5 * (std::fabs(right.x) * size.x + std::fabs(right.y) * size.y), 0.0);
  }

  [[nodiscard]] Party party_at(const SweepHit& sweep_hit) const {
    return party_of(objects_, sweep_hit.obstacle.collider, sweep_hit.obstacle.part);
  }

  void take_support() {
    ArcadeBody& arcade = around_.arcade;
    const std::optional<Grip> ladder =
        ground_ == nullptr && arcade.settings.platformer ? ladder_top(around_) : std::nullopt;
    status_.grounded = ground_ != nullptr || ladder;
    if (status_.grounded) arcade.steep_face = {};
    const bool lost = (before_.grounded && !status_.grounded) || (arcade.support_given && given_ == nullptr);
    const bool keeps_speed =
        movement_.keeps_ground || (movement_.support != none && keeps_speed_of_support(objects_, arcade));
    arcade.support_given = given_ != nullptr;
    status_.support = {};
    status_.support_point = status_.support_normal = arcade.belt = {};
    arcade.ground_velocity = status_.climbing ? movement_.ground : Vec2{};
    if (given_ != nullptr || (ground_ != nullptr && !movement_.bearing.weightless)) {
      rest_on(given_ != nullptr ? *given_ : *ground_);
    } else if (ladder) {
      status_.support = party_of(objects_, ladder->collider, ladder->part);
      status_.support_point = ladder->point;
      status_.support_normal = movement_.bearing.up;
      arcade.ground_velocity = movement_.ground;
    } else if (!status_.climbing && movement_.ground != Vec2{}) {
      leave_ground(keeps_speed);
    }
    if (status_.grounded && !before_.grounded) {
      if (ladder) report(EventType::Land, status_.support, status_.support_point, status_.support_normal);
      if (!ladder) report(EventType::Land, party_at(*ground_), narrow(ground_->point), narrow(ground_->normal));
    }
    if (lost) report(EventType::LoseSupport, before_.support, before_.support_point, before_.support_normal);
  }

  void rest_on(const SweepHit& support) {
    ArcadeBody& arcade = around_.arcade;
    status_.support = party_at(support);
    status_.support_point = narrow(support.point) - shift_of(objects_, support.obstacle.image);
    status_.support_normal = narrow(support.normal);
    const float belt = support.obstacle.belt;
    if (belt != 0) arcade.belt = (-up_of(objects_) * belt) * perpendicular(status_.support_normal);
    const BodyRecord& owner = objects_.bodies[support.obstacle.owner];
    // On a support that the solver moves, the character keeps its ground velocity, and traction does the rest.
    if (support.obstacle.shared || (movement_.coupling != none && owner.is_arcade())) {
      arcade.ground_velocity = movement_.ground;
    } else {
      const bool carries = owner.awake_body != none && !owner.flags.has(BodyFlag::LeavesRiders);
      arcade.ground_velocity = arcade.belt + (carries ? velocity_of(around_.job, support) : Vec2{});
    }
    if (arcade.platformer.inherited != 0) hand_back_speed();
  }

  // The new support carries the body, so the speed inherited from the last support must not count twice.
  void hand_back_speed() {
    ArcadeBody& arcade = around_.arcade;
    const Vec2 right = movement_.bearing.right;
    const float inherited = std::exchange(arcade.platformer.inherited, 0);
    const float carried = within(dot(arcade.ground_velocity - movement_.ground, right), inherited);
    movement_.velocity.linear = movement_.velocity.linear - carried * right;
    if (arcade.is_character() && !arcade.settings.platformer && !arcade.settings.keep_platform_speed)
      arcade.note_impact((inherited - carried) * right, right);
  }

  // The controller's jump always adds to the ground's rising speed.
  void leave_ground(bool keeps_speed) {
    ArcadeBody& arcade = around_.arcade;
    const auto& [up, right, weightless, rounding] = movement_.bearing;
    const bool jumps = arcade.settings.platformer && arcade.platformer.jumping;
    arcade.platformer.inherited = keeps_speed ? dot(movement_.ground, right) : 0;
    const float rise = keeps_speed || jumps ? dot(movement_.ground, up) : 0;
    arcade.platformer.inherited_rise = jumps ? rise : 0;
    movement_.velocity.linear = movement_.velocity.linear + (arcade.platformer.inherited * right + rise * up);
    movement_.ground = {};
  }

  void report(EventType type, const Party& other, Vec2 point, Vec2 normal) {
    const u32 body = around_.arcade.body;
    const Party own = around_.pieces().empty() ? Party{objects_.bodies.id_of(body), {}, objects_.bodies[body].tag}
                                               : party_of(objects_, around_.pieces()[0].collider);
    workspace_.events.push_back({.type = type, .a = own, .b = other, .point = point, .normal = normal});
  }

  Neighbourhood& around_;
  const Objects& objects_;
  ArcadeWorkspace& workspace_;
  Movement& movement_;
  const ArcadeStatus before_;
  ArcadeStatus& status_;
  const SweepHit* ground_ = nullptr;
  const SweepHit* given_ = nullptr;
  std::optional<SweepHit> notch_;
};

}  // namespace

void sense(Neighbourhood& around) {
  Senses senses(around);
  senses.find_sweep_hits();
  senses.take_in_sweep_hits();
}

CAROM_FLATTEN bool sense_if_clear(Neighbourhood& around) {
  ArcadeWorkspace& workspace = around.job.workspace;
  const u32 touches = workspace.touches.size();
  Senses senses(around);
  if (senses.find_sweep_hits()) {
    workspace.touches.resize(touches);
    workspace.sweep_hits.clear();
    return false;
  }
  senses.take_in_sweep_hits();
  return true;
}

}  // namespace carom::core
