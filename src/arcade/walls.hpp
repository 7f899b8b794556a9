// To the solver a plain arcade body is a kinematic wall, which must not disturb a body that it rides or has only just
// reached.
#pragma once

#include "arcade/movement.hpp"
#include "dynamics/islands/links.hpp"

namespace carom::core {

/// Switches off contacts by which a rider would pin its mount, or would kick a body that it has only just reached.
void release_contacts(const ArcadeJob& job, PairCache& pairs, Links& links);

/// Switches a contact off for this step. The caller drops its link.
void release_contact(PairCache& pairs, Links& links, const Link& link);

}  // namespace carom::core
