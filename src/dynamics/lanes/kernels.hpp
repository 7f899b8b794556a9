// The solver's kernels of one width.
#pragma once

#include "dynamics/contacts/contact_kernel.hpp"
#include "dynamics/joints/passes_kernel.hpp"
#include "dynamics/motion/motion_kernel.hpp"

CAROM_LANES_BEGIN

template <class... Joints>
struct KernelTable {
  static constexpr SolverKernels table{width,
                                       {sizeof(JointRow<Joints>)..., sizeof(ContactRow), sizeof(ContactRow)},
                                       {run_joints<Joints>..., run_contacts, run_contacts},
                                       begin_motion,
                                       finish_motion,
                                       advance_bodies};
};

// NOLINTNEXTLINE(misc-definitions-in-headers): one source file includes this for each width
const SolverKernels solver_kernels = JointTypes<KernelTable>::table;

CAROM_LANES_END
