// Shape casts, and the slide that is made of them.
#include "bodies/filters.hpp"
#include "collision/queries/queries.hpp"
#include "collision/queries/search.hpp"
#include "geometry/cast.hpp"

namespace carom::core {

namespace {

/// A slide is deflected at each segment of a curved floor. The motion that is left after this many is dropped.
constexpr u32 most_deflections = 64;
/// A sine just above rounding error, so that a side that a shape has just slid along does not count as facing it.
constexpr double least_facing = 1e-4;

/// Finds what first blocks some shapes that move together.
class Sweep {
 public:
  /// `order` is the fraction by which hits are compared, and is never less than `CastHit::fraction`.
  Sweep(const Objects& objects, const Filter& filter, Point motion, double graze, double CastHit::* order)
      : objects_(objects), filter_(filter), motion_(motion), graze_(graze), order_(order) {}

  /// `blocking(record, part)` gives the sides on which a piece blocks this shape.
  using Blocking = FunctionRef<Sides(const ColliderRecord&, u32)>;

  void add(const Convex& shape, Blocking blocking) {
    const SweepGauge gauge(grown(shape.bounds(), narrow(graze_)), narrow(motion_));
    walk_colliders(
        objects_, filter_, gauge, limit_, [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
          u32 part = none;
          const auto hit = cast_at(shape, record, frame, blocking, part);
          if (!hit || !first_.is_beaten_by((*hit).*order_, collider) || !is_accepted(objects_, filter_, collider, part))
            return;
          first_ = {(*hit).*order_, collider};
          hit_ = *hit;
          part_ = part;
          limit_ = std::min(first_.key, 1.0);
        });
  }

  [[nodiscard]] bool is_blocked() const { return first_.index != none; }
  [[nodiscard]] const CastHit& hit() const { return hit_; }
  [[nodiscard]] Hit report(double fraction, double distance) const {
    return {party_of(objects_, first_.index, part_), narrow(hit_.point), narrow(hit_.normal), narrow(fraction),
            narrow(distance)};
  }

 private:
  // A point inside a one-way tile does not count as buried.
  [[nodiscard]] bool is_buried(const ColliderRecord& record, Point point, Blocking blocking) const {
    if (!is_inside(record.outline, point, graze_)) return false;
    bool buried = false;
    const auto gauge = [&] { return DistanceGauge({narrow(point), narrow(point)}); };
    walk_parts(record.outline, gauge, graze_, Tiles::Solid, [&](u32 part) {
      buried |= blocking(record, part) == side::all &&
                gap_between(Convex(point), Convex(piece_at(record.outline, part), {})).distance <= graze_;
    });
    return buried;
  }

  // Within one collider, hits are always compared by `firm_fraction`, so that no seam is hit.
  [[nodiscard]] std::optional<CastHit> cast_at(const Convex& shape, const ColliderRecord& record,
                                               const Transform& frame, Blocking blocking, u32& best_part) const {
    const Outline& outline = record.outline;
    std::optional<CastHit> best;
    Leader first;
    double limit = 1;
    const auto gauge = [&] {
      return SweepGauge(grown(bounds_in(frame, shape), narrow(graze_)), narrow(unrotate(frame.rotation, motion_)));
    };
    const auto starts_deep = [&] {
      return gap_to_outline(shape, outline, frame, 0, Tiles::Solid).gap.distance < -graze_;
    };
    walk_parts(outline, gauge, limit, tiles_seen(filter_), [&](u32 part) {
      const Sides sides = blocking(record, part);
      if (sides == 0) return;
      const auto hit = cast(shape, motion_, Convex(piece_at(outline, part), frame), graze_);
      if (!hit || !first.is_beaten_by(hit->firm_fraction, part)) return;
      if (sides != side::all &&
          (hit->depth > graze_ || !blocks_along(objects_, sides, record, part, frame.rotation, narrow(hit->normal))))
        return;
      if (is_inner_side(outline, part, hit->side) && starts_deep()) return;
      first = {hit->firm_fraction, part};
      best_part = part;
      best = hit;
      limit = std::min(first.key, 1.0);
    });
    if (!best || !outline.is_compound()) return best;
    // Inside a compound the way out is unknown, so no direction is blocked.
    if (is_buried(record, precise_unapply(frame, shape.origin), blocking)) return std::nullopt;
    // From outside, an inner side is met only at its end, by a tip that has run into a corner of the surface.
    if (is_inner_side(outline, first.index, best->side)) {
      const Point outward =
          rotate(frame.rotation, nearest_outer_side(outline, precise_unapply(frame, best->point), infinity).normal);
      const Point backward = -motion_ / length(motion_);
      best->normal = dot(outward, backward) > least_facing ? outward : backward;
      best->depth = 0;
    }
    return best;
  }

  const Objects& objects_;
  const Filter& filter_;
  Point motion_;
  double graze_;
  double CastHit::* order_;
  Leader first_;
  CastHit hit_;
  u32 part_ = none;
  double limit_ = 1;
};

/// The overlap depth that still counts as only touching, anywhere in a box.
double graze_within(const Tolerances& tolerances, const Bounds& box) {
  return wide(tolerances.overlap_at(max(max(-box.min, box.max), {})));
}

/// The solid pieces that go with a body, and what may block them.
class Slider {
 public:
  Slider(const Objects& objects, u32 body, const Filter& filter, OneWay one_way)
      : objects_(objects), filter_(filter), body_(body), one_way_(one_way) {
    walk_down(objects, body, [&](u32 member) {
      if (member != body && objects.bodies[member].has_body()) return false;
      for_each_held_collider(objects, member, [&](u32 collider) { add(objects.colliders[collider]); });
      return true;
    });
  }

  [[nodiscard]] const Bounds& bounds() const { return bounds_; }

  /// How deep the body has sunk into a solid, as simulated bodies do at rest. An overlap too deep for that is ignored.
  [[nodiscard]] double sinking() const {
    double deepest = 0;
    for (const Part& part : parts_) {
      walk_colliders(objects_, filter_, DistanceGauge(part.shape.bounds()), 0.0,
                     [&](u32 collider, const ColliderRecord& record, const Transform& frame) {
                       if (!blocks(record, part)) return;
                       const PartGap found = gap_to_outline(part.shape, record.outline, frame, 0, Tiles::Solid);
                       const double depth = -found.gap.distance;
                       if (depth > deepest && depth <= wide(objects_.tolerances.margin) &&
                           is_accepted(objects_, filter_, collider, found.part)) {
                         deepest = depth;
                       }
                     });
    }
    return deepest;
  }

  [[nodiscard]] Sweep sweep(Point offset, Point motion, double graze) const {
    Sweep sweep(objects_, filter_, motion, graze, &CastHit::firm_fraction);
    for (const Part& part : parts_) {
      Convex shape = part.shape;
      shape.origin = shape.origin + offset;
      sweep.add(shape, [&](const ColliderRecord& record, u32 piece) {
        if (!blocks(record, part) || surface_of(record, piece).trigger) return Sides{0};
        const Sides sides = blocking_sides(objects_, *part.collider, 0, record, piece);
        return !is_one_way(sides) || one_way_ == OneWay::Blocks ? sides : Sides{0};
      });
    }
    return sweep;
  }

 private:
  struct Part {
    Convex shape;
    const ColliderRecord* collider;
  };

  void add(const ColliderRecord& collider) {
    if (collider.owner == none || collider.is_trigger() || tiles_of(collider.outline) != nullptr) return;
    for (const Piece& piece : collider.outline.pieces()) {
      parts_.push_back({Convex(piece, frame_of(objects_, collider)), &collider});
      bounds_ = merged(bounds_, parts_.back().shape.bounds());
    }
  }

  [[nodiscard]] bool blocks(const ColliderRecord& other, const Part& part) const {
    // The body's descendants move with it, so they do not block it.
    for (u32 above = other.holder; above != none; above = objects_.bodies[above].parent) {
      if (above == body_) return false;
    }
    if (objects_.bodies[body_].is_arcade()) {
      return (other.layer & part.collider->mask) != 0 && !other.is_trigger() && groups_meet(other, *part.collider) &&
             bodies_meet(objects_, other.owner, body_);
    }
    return block_each_other(objects_, *part.collider, other);
  }

  const Objects& objects_;
  const Filter& filter_;
  u32 body_;
  OneWay one_way_;
  std::vector<Part> parts_;
  Bounds bounds_ = empty_bounds;
};

}  // namespace

std::optional<Hit> first_cast_hit(const Objects& objects, const Probe& probe, Vec2 motion, const Filter& filter) {
  const double graze = graze_within(objects.tolerances, bounds_of(probe.outline.piece, probe.frame));
  Sweep sweep(objects, filter, wide(motion), graze, &CastHit::fraction);
  for (const Piece& piece : probe.outline.pieces()) {
    sweep.add(Convex(piece, probe.frame), [](const ColliderRecord& /*record*/, u32 /*part*/) { return side::all; });
  }
  if (!sweep.is_blocked()) return std::nullopt;
  return sweep.report(sweep.hit().fraction, sweep.hit().fraction * length(wide(motion)));
}

Slide plan_slide(const Objects& objects, u32 body, Vec2 motion, const Filter& filter, OneWay one_way) {
  const Slider slider(objects, body, filter, one_way);
  const double touching = graze_within(objects.tolerances, slider.bounds());
  // A body that has sunk a little into one tile must not meet the side of the next.
  const double graze = touching + slider.sinking();

  Slide slide;
  Point moved{0, 0};
  Point remaining = wide(motion);
  Point last_normal{0, 0};
  double share_left = 1;
  double travelled = 0;
  for (u32 deflection = 0; deflection < most_deflections; ++deflection) {
    const Sweep sweep = slider.sweep(moved, remaining, graze);
    if (!sweep.is_blocked()) {
      moved = moved + remaining;
      break;
    }
    const CastHit& hit = sweep.hit();
    const double advance = hit.fraction * length(remaining);
    moved = moved + hit.fraction * remaining;
    // Rounding the position after each slide would otherwise let a body creep into a slope.
    if (hit.depth > touching / 4 && hit.depth <= 4 * touching) moved = moved + hit.depth * hit.normal;
    travelled += advance;
    share_left *= 1 - hit.fraction;
    slide.hits.push_back(sweep.report(1 - share_left, travelled));

    const Point tangent = perpendicular(hit.normal);
    remaining = (1 - hit.fraction) * dot(remaining, tangent) * tangent;
    const double noise = float_spacing * length(wide(motion));
    const bool is_cornered = advance <= touching && dot(remaining, last_normal) < -noise;
    if (is_cornered || length(remaining) <= noise || dot(remaining, wide(motion)) <= 0) break;
    last_normal = hit.normal;
  }
  slide.moved = narrow(moved);
  return slide;
}

}  // namespace carom::core
