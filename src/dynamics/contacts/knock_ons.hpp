// Finds the contacts that a blow will lead to within its own step.
//
// Contacts are made along each body's predicted path. A hard blow sends a body along another, where it would pass into
// things that it has no contact with. So before the solver runs, such a body is given a guess of its new path, and gets
// the contacts along that too. A wrong guess costs only contacts that never close.
#pragma once

#include "collision/workspace.hpp"

namespace carom::core {

struct KnockOns {
  struct Guess {
    u32 awake_body;
    /// Its predicted travel, and what is about to be added to its guess.
    Vec2 own;
    Vec2 push;
  };
  struct Body {
    /// Its place among the guesses.
    u32 guess = none;
    u32 neighbours = 0;
  };

  Heap heap;
  Array<Guess> guesses{heap};
  /// By awake body, once the step needs it.
  Array<Body> bodies{heap};
  /// The bodies that are joined to one that is struck.
  Array<u32> members{heap};

  void clear() {
    guesses.clear();
    bodies.clear();
  }
};

/// Guesses the paths of the bodies in `violent` pairs and of those that they push, and marks their proxies in
/// `collision.redirected`. Returns whether one may now meet something that it has no contact with.
bool guess_knock_ons(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, KnockOns& knock_ons);

/// Gives the bodies their predicted paths back.
void forget_knock_ons(Objects& objects, PairCache& pairs, CollisionWorkspace& collision, KnockOns& knock_ons);

}  // namespace carom::core
