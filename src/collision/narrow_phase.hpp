// Contacts for solid pairs.
#pragma once

#include "collision/workspace.hpp"

namespace carom::core {

/// Makes a contact for each solid pair that is close or will be. Marks a pair as `Parted` if it had a contact and is no
/// longer close. With `first_proxy` above 0, handles only the pairs of the proxies from there on, which have just
/// woken.
void make_contacts(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace, u32 first_proxy);
/// Makes the contacts that the proxies in `workspace.redirected` lack on their new paths, and leaves the others.
void add_contacts(const Objects& objects, PairCache& pairs, CollisionWorkspace& workspace);

}  // namespace carom::core
