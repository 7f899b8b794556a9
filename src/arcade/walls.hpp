// To the solver a plain arcade body is a kinematic wall, which must not harm what it rides or has only just reached.
#pragma once

#include "arcade/movement.hpp"
#include "dynamics/islands/links.hpp"

namespace carom::core {

/// Spares a mount from being pinned by its rider, and a body that was only just reached from being kicked.
void release_contacts(const ArcadeJob& job, PairCache& pairs, Links& links);

/// Switches a contact off for this step. The caller drops its link.
void release_contact(PairCache& pairs, Links& links, const Link& link);

}  // namespace carom::core
