// A character that touches a dynamic body, or has a joint, is a body of that island for the step.
//
// It cannot turn. Its feet are contacts along its own up, whatever their shape, and their friction is its traction: a
// conveyor at its desired speed, with a bounded force. The level around it is given to the solver as contacts that last
// for one step. Afterwards the character is swept again, along the displacement that the solver found.
#pragma once

#include "dynamics/islands/links.hpp"

namespace carom::core {

/// One of a coupled character's contacts.
struct Hold {
  u32 contact;
  /// The other end of its link, and the piece there. A tilemap's `part` is `none`.
  u32 end;
  u32 collider;
  u32 part;
  /// Toward the character.
  Vec2 normal;
  Vec2 point;
  bool ground;
  /// The solver has kept the two apart, so the sweep afterwards leaves the piece out.
  bool is_passed = false;
};

struct Coupling {
  enum class Stance : u8 { Air, Ground, Ladder };

  /// In `Objects::arcade`.
  u32 index;
  Stance stance = Stance::Air;
  /// Whether the solver moves the character's support.
  bool rides = false;
  /// Whether another character's contact has pushed it.
  bool struck = false;
  u32 first_hold = 0;
  u32 end_hold = 0;
  /// The velocity of the support, and the character's speed along it if its feet do not slip.
  Vec2 frame{};
  float pace = 0;
  /// Its velocity in the world at the end of the step, if nothing acts on it.
  Vec2 unhindered{};

  /// What rounding dropped from its last step.
  Vec2 carry{};

  /// From the solver: its displacement, and the `Hold` that it ends up standing on, or `none`.
  Vec2 travel{};
  u32 floor = none;
  /// Where its first sweep took it.
  Point foreseen{};
};

struct Couplings {
  Heap heap;
  Array<Coupling> list{heap};
  Array<Hold> holds{heap};
  /// The links of the contacts that last for one step, and the numbers of pairs and contacts without those.
  Array<Link> links{heap};
  u32 lasting_pairs = 0;
  u32 lasting_contacts = 0;

  [[nodiscard]] std::span<Hold> holds_of(const Coupling& coupling) {
    return {holds.data() + coupling.first_hold, coupling.end_hold - coupling.first_hold};
  }
};

struct ArcadeJob;
class Front;
class Neighbourhood;

/// Just before the islands are made.
void couple_characters(const ArcadeJob& job, Links& links, Front& front);
/// Just after the solver: copies its results into the movements, and makes the characters arcade bodies again.
void uncouple_characters(const ArcadeJob& job, Links& links);
/// Sweeps a coupled character again, once everything else has moved.
void walk_again(Neighbourhood& around);

}  // namespace carom::core
