#include "dynamics/contacts/front.hpp"

namespace carom::core {

void Front::connect(const Objects& objects, const Links& links) {
  if (std::exchange(links_, &links) != nullptr) return;
  const u32 count = links.contacts.size() + links.joints.size();
  first_links_.fill(objects.awake_bodies.size(), none);
  places_.fill(objects.awake_bodies.size(), none);
  next_links_.resize(2 * count);
  included_.fill(count, 0);
  system.clear();
  ends_.clear();
  u32 index = 2 * count;
  for (const Array<Link>* list : {&links.joints, &links.contacts}) {
    for (u32 i = list->size(); i-- > 0;) {
      for (const u32 end : {(*list)[i].b, (*list)[i].a}) {
        --index;
        if ((end & immovable) == 0) next_links_[index] = std::exchange(first_links_[end], index);
      }
    }
  }
}

void Front::clear() {
  for (const RowContact& contact : system.contacts) included_[contact.link] = 0;
  for (const RowJoint& joint : system.joints) included_[joint.link] = 0;
  for (const u32 end : ends_) {
    if ((end & immovable) == 0) places_[end] = none;
  }
  system.clear();
  ends_.clear();
  closed_.clear();
  noted_contacts_ = noted_joints_ = work = 0;
}

u32 Front::include(const Objects& objects, u32 end, const Triple& velocity) {
  if ((end & immovable) == 0) {
    if (places_[end] != none) return places_[end];
    closed_.push_back(places_[end] = ends_.size());
  }
  const AwakeBody& awake_body = awake_body_at(objects, end);
  const double yields = (end & immovable) == 0 ? 1 : 0;
  system.bodies.push_made([&] {
    return RowBody{velocity, velocity, yields * wide(awake_body.inverse_mass),
                   yields * wide(awake_body.inverse_inertia), velocity};
  });
  ends_.push_back(end);
  return ends_.size() - 1;
}

void Front::note_included() {
  for (; noted_contacts_ < system.contacts.size(); ++noted_contacts_)
    included_[system.contacts[noted_contacts_].link] = 1;
  for (; noted_joints_ < system.joints.size(); ++noted_joints_) included_[system.joints[noted_joints_].link] = 1;
}

}  // namespace carom::core
