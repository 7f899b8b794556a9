#include "step/breaking.hpp"

#include "base/sort.hpp"
#include "edit/structure.hpp"

namespace carom::core {

void break_joints(Edit& edit, const Links& links) {
  if (!links.any_breakable) return;
  const Objects& objects = edit.objects;
  edit.list.clear();
  for (const Link& link : links.joints) {
    const JointRecord& joint = objects.joints[link.record];
    if ((joint.break_force > 0 && length(joint.reaction.linear) > joint.break_force) ||
        (joint.break_torque > 0 && abs(joint.reaction.angular) > joint.break_torque)) {
      edit.list.push_back(link.record);
    }
  }
  sort_items(edit.list);
  for (const u32 index : edit.list) {
    const JointRecord& joint = objects.joints[index];
    edit.state.events.push_back(
        break_event_of(objects, index, apply(placement_of(objects, joint.ends[1].owner).pose, joint.arm_b)));
    remove_joint(edit, index);
  }
}

}  // namespace carom::core
