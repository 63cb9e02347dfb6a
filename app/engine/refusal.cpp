#include "app/engine/refusal.hpp"

namespace gridscope::trace {

LaunchRefusal::LaunchRefusal(Run& run, const LaunchPlan& plan)
    : is_over_bounds(plan.kernel->most_threads > 0 && volume(plan.block) > plan.kernel->most_threads) {
  Architecture arch = run.arch;
  arch.limits.shared_bytes = plan.most_shared_bytes > 0
                                 ? plan.most_shared_bytes
                                 : arch.limits.shared_bytes - run.factsOf(*plan.kernel).shared_bytes;
  problems = findProblems({plan.grid, plan.block, kOnes, Order::Row, plan.shared_bytes, 1, &arch});
}

}  // namespace gridscope::trace
