// Resolves impacts at the moment they happen, before the lane solver runs. Its contacts are springs, and would rebound.
//
// Impacts are taken in the order of their times, and each spreads as far as it has an effect. A struck body starts the
// step displaced by -dv t, so that it ends where the broken path would have taken it.
//
// In a stirred pile impacts never stop, so the work on each is shared out among its bodies as a debt, which they repay
// over time. An impact does not spread through a body that owes too much. An impact between two such bodies is left to
// the lane solver or, if it bounces, moves those two alone.
#pragma once

#include "collision/impact_time.hpp"
#include "dynamics/contacts/front.hpp"
#include "dynamics/islands/batches.hpp"

namespace carom::core {

struct Impacts {
  struct Pending {
    float time;
    u32 pair;
    u32 link;
  };
  struct Struck {
    u32 pair;
    float speed;
    float impulse;
  };
  /// What an impact adds to a joint's reaction over the step.
  struct Jolt {
    u32 joint;
    Twist reaction;
  };
  struct Body {
    /// The time of the body's last impact.
    float time = 0;
    /// Whether something supports the body against its acceleration. Empty until that is known.
    std::optional<bool> held{};
  };

  Heap heap;
  Array<Struck> struck{heap};
  Array<Jolt> jolts{heap};
  /// Only in a world with triggers.
  Array<PathTurn> turns{heap};

  /// The contacts that close fast enough for an impact as the step starts.
  Array<u32> closing{heap};
  Array<Pending> pending{heap};
  /// By awake body.
  Array<Body> bodies{heap};
  /// By contact: how often it has been struck, and when it is next to be judged.
  Array<u8> impacts{heap};
  Array<float> due{heap};
};

/// The links must have been through `make_batches`. The first of these two fills `closing`, and the second starts from
/// it.
void list_impacts(const Objects& objects, const PairCache& pairs, const Links& links, const Survey& survey,
                  const Batches& batches, float dt, Team& team, Impacts& impacts);
void resolve_impacts(Objects& objects, PairCache& pairs, Links& links, const Batches& batches, float dt, Front& front,
                     Impacts& impacts);

/// After the solver, adds the impacts to what their contacts and joints report.
void report_impacts(Objects& objects, PairCache& pairs, const Impacts& impacts);

}  // namespace carom::core
