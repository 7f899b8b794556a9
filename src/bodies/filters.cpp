#include "bodies/filters.hpp"

namespace carom::core {

namespace {

// Whether none of an owner's joints keeps it from `other`. Nothing if more than `budget` records have to be read.
std::optional<bool> joints_let_meet(const Objects& objects, u32 owner, u32 other, u32 budget) {
  for (u32 body = owner; body != none;) {
    const bool is_member = objects.bodies[body].owner == owner;
    for (u32 end = is_member ? objects.bodies[body].first_joint : none; end != none;) {
      const JointRecord& joint = objects.joints[end / 2];
      if (joint.ends[1 - end % 2].owner == other && !joint.flags.has(JointFlag::Collide)) return false;
      if (budget-- == 0) return {};
      end = joint.ends[end % 2].siblings.next;
    }
    if (budget-- == 0) return {};
    body = next_below(objects, owner, body, is_member);
  }
  return true;
}

}  // namespace

Vec2 front_of(const Objects& objects, const ColliderRecord& collider, const Piece& piece) {
  const Vec2 left{-piece.frame.rotation.s, piece.frame.rotation.c};
  return determinant(objects.bodies[collider.holder].stretch) < 0 ? -left : left;
}

bool is_solid_toward(const Objects& objects, const ColliderRecord& collider, u32 part, Vec2 normal) {
  const std::span<const Piece> pieces = collider.outline.pieces();
  const auto along = [&](std::size_t index) { return rotate(pieces[index].frame.rotation, Vec2{1, 0}); };
  const Vec2 front = front_of(objects, collider, pieces[part]);
  if (dot(normal, front) <= 0) return false;
  // A normal that leans this far is that of a segment's end, and not of a slightly tilted face that rests on it.
  constexpr float least_lean = 0.1f;
  const float lean = dot(normal, along(part));
  const bool is_last = lean > 0 ? part + 1 == pieces.size() : part == 0;
  if (abs(lean) < least_lean || pieces.size() == 1 || (is_last && !collider.source.loop)) return true;
  // An end in a hollow can be reached only from behind the next segment.
  const std::size_t next = (part + (lean > 0 ? 1 : pieces.size() - 1)) % pieces.size();
  return lean * dot(along(next), front) <= 0 ||
         dot(normal, front_of(objects, collider, pieces[next])) > 0.5f * abs(lean);
}

bool is_carried_by(const Objects& objects, u32 body, u32 carrier) {
  if (!objects.bodies[carrier].is_free() || objects.bodies[carrier].first_child == none) return false;
  while (is_follower(objects, objects.bodies[body])) body = objects.bodies[objects.bodies[body].parent].anchor;
  return body == carrier;
}

bool bodies_meet(const Objects& objects, u32 a, u32 b) {
  if (a == b || is_carried_by(objects, a, b) || is_carried_by(objects, b, a)) return false;
  if (objects.joints.count == 0) return true;
  // Either may have thousands of joints or children, so both are searched in turn, and the smaller one answers.
  for (u32 budget = 8;; budget += budget, std::swap(a, b)) {
    if (const std::optional<bool> meet = joints_let_meet(objects, a, b, budget)) return *meet;
  }
}

}  // namespace carom::core
