#include "arcade/sweeps/slide.hpp"

namespace carom::core {

namespace {

/// A slide is deflected at each segment of a curved floor. The motion that is left after this many is dropped.
constexpr u32 most_turns = 48;

/// A motion `u` over the step is allowed where `dot(normal, u) >= least`.
struct Plane {
  Point normal;
  double least;
  bool ground;
  bool fixed;
  /// The obstacle's body, if it is a peer.
  u32 peer;
};

class Planes {
 public:
  /// `feet` is null unless the body walks.
  Planes(Point wanted, const Bearing* feet, double rounding) : wanted_(wanted), feet_(feet), rounding_(rounding) {}

  void add(const Plane& plane, Point motion) {
    planes_[next_++ % planes_.size()] = plane;
    count_ = std::min<std::size_t>(count_ + 1, planes_.size());
    // A thin wedge would otherwise shoot a body out at any speed.
    constexpr double steepest_wedge = 12;
    fastest_ = std::max(fastest_, steepest_wedge * (length(wanted_) + length(motion)));
  }

  template <class Which>
  void drop(Which which) {
    next_ = count_ =
        static_cast<std::size_t>(std::remove_if(planes_.begin(), planes_.begin() + count_, which) - planes_.begin());
  }

  /// The allowed motion that is nearest to the wanted one: the wanted motion itself, a slide along a plane, or a move
  /// into a corner.
  [[nodiscard]] std::optional<Point> nearest() const {
    std::optional<Point> best;
    const auto offer = [&](Point motion) {
      const auto allows = [&](const Plane& plane) { return dot(plane.normal, motion) >= plane.least - rounding_; };
      if (!std::all_of(planes_.begin(), planes_.begin() + count_, allows) || dot(motion, motion) > fastest_ * fastest_)
        return;
      if (!best || dot(motion - wanted_, motion - wanted_) < dot(*best - wanted_, *best - wanted_)) best = motion;
    };
    for (std::size_t i = 0; i < count_; ++i) offer(along(planes_[i]));
    if (best || count_ == 0) return count_ == 0 ? wanted_ : best;
    for (std::size_t i = 0; i < count_; ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Plane& x = planes_[i];
        const Plane& y = planes_[j];
        const double sine = cross(x.normal, y.normal);
        if (std::fabs(sine) > 1e-9)
          offer((y.least * perpendicular(x.normal) - x.least * perpendicular(y.normal)) / sine);
      }
    }
    return best;
  }

 private:
  // A character goes up and down ground at its own horizontal speed, and is not lifted by steeper faces.
  [[nodiscard]] Point along(const Plane& plane) const {
    const double lack = std::max(plane.least - dot(plane.normal, wanted_), 0.0);
    const Point slid = wanted_ + lack * plane.normal;
    if (feet_ == nullptr) return slid;
    const Point up = wide(feet_->up);
    const Point right = wide(feet_->right);
    const double rise = dot(plane.normal, up);
    const double lean = dot(plane.normal, right);
    if (plane.ground) return wanted_ + (lack / rise) * up;
    const double height = std::max(dot(wanted_, up), 0.0);
    if (rise <= 0 || dot(slid, up) <= height || std::fabs(lean) < 1e-9) return slid;
    return ((plane.least - rise * height) / lean) * right + height * up;
  }

  std::array<Plane, 4> planes_;
  std::size_t count_ = 0;
  std::size_t next_ = 0;
  Point wanted_;
  const Bearing* feet_;
  double rounding_;
  double fastest_ = 0;
};

// For a body that is pushed and has no space: its peers give way, or else it is crushed.
std::optional<Point> force_a_way(Neighbourhood& around, Planes& planes, const SweepHit& pusher) {
  planes.drop([&](const Plane& plane) {
    const auto free = std::ranges::find(around.yielding, none);
    if (plane.peer == none || free == around.yielding.end()) return false;
    around.job.workspace.shoves.push_back({around.arcade.body, *free = plane.peer});
    return true;
  });
  if (const std::optional<Point> allowed = planes.nearest()) return allowed;
  around.note_crush(pusher);
  around.only_fixed = true;
  planes.drop([](const Plane& plane) { return !plane.fixed; });
  return planes.nearest();
}

}  // namespace

void slide(Neighbourhood& around, Point wanted, Obstacles obstacles) {
  Point& position = around.movement.position;
  if (around.cover(position, wanted).empty()) {
    position = position + wanted;
    return;
  }
  const bool moving = obstacles == Obstacles::Moving;
  const bool was_only_fixed = around.only_fixed;
  Planes planes(wanted, around.walks() ? &around.movement.bearing : nullptr,
                1e-9 * length(wanted) + 1e-8 * around.graze);
  Array<SweepHit>& sweep_hits = around.job.workspace.sweep_hits;
  Point motion = wanted;
  double time = 0;
  for (u32 turn = 0; turn < most_turns; ++turn) {
    const Point rest = (1 - time) * motion;
    const SweepHit* sweep_hit = around.strike(position, rest, moving ? time : 1);
    const double fraction = sweep_hit != nullptr ? sweep_hit->fraction : 1;
    if (moving) around.note_crossings(position, rest, time, fraction);
    position = position + fraction * rest;
    if (sweep_hit == nullptr) break;
    time += sweep_hit->fraction * (1 - time);
    // Rounding the position after each step would otherwise let a body creep into a slope.
    if (sweep_hit->depth > around.graze / 4 && sweep_hit->depth <= 4 * around.graze)
      position = position + sweep_hit->depth * sweep_hit->normal;

    const Point push = moving ? sweep_hit->obstacle.motion : Point{0, 0};
    const bool yields = sweep_hit->obstacle.peer && dot(sweep_hit->normal, push) <= 0;
    planes.add({sweep_hit->normal, dot(sweep_hit->normal, push), sweep_hit->ground, sweep_hit->obstacle.fixed,
                yields ? sweep_hit->obstacle.owner : none},
               push);
    std::optional<Point> allowed = planes.nearest();
    const auto is_pushing = [](const SweepHit& each) { return dot(each.normal, each.obstacle.motion) > 0; };
    if (const SweepHit* pusher = std::find_if(sweep_hits.begin(), sweep_hits.end(), is_pushing);
        !allowed && moving && pusher != sweep_hits.end()) {
      allowed = force_a_way(around, planes, *pusher);
    }
    if (!allowed) break;
    motion = *allowed;
  }
  around.only_fixed = was_only_fixed;
}

void nudge(Neighbourhood& around, Point shift) {
  Array<SweepHit>& sweep_hits = around.job.workspace.sweep_hits;
  const u32 count = sweep_hits.size();
  slide(around, shift, Obstacles::Still);
  sweep_hits.resize(count);
}

}  // namespace carom::core
