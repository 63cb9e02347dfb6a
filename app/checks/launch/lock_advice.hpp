// What to say of two accesses that nothing orders, in a kernel that has locks or flags.
#pragma once

#include "app/checks/thread_order.hpp"

namespace gridscope::checks {

// Null if no thread has waited on a flag or taken a lock.
inline const char* lockAdvice(const ThreadOrder& order) {
  if (!order.usesFlags()) return nullptr;
  return order.hasFences()
             ? "If a flag or a lock is meant to order them, each thread must wait for it before its access, "
               "and call __threadfence() after its access, before it sets or opens it."
             : "A flag or a lock orders nothing without a fence. If one is meant to, call __threadfence() "
               "after waiting for it, and again before it is set or opened.";
}

}  // namespace gridscope::checks
