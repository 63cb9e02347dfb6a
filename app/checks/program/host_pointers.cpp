// Host code uses or frees a pointer or a handle that leads nowhere, or to what has gone.
#include <fmt/format.h>

#include "app/checks/checks.hpp"
#include "app/launch/numbers.hpp"

namespace gridscope::checks {
namespace {

// Empty if the misuse is of another kind.
std::string aboutPointer(const Misuse& misuse, const Allocation& allocation) {
  const std::string_view function = misuse.call.function;
  const bool is_freed = allocation.region == Region::Freed;
  if (misuse.kind == Misuse::Kind::NoPlaceForPointer)
    return fmt::format("{0} needs the address of the pointer, so that it can set it: {0}(&pointer, bytes).",
                       function);
  if (misuse.kind == Misuse::Kind::DoesNotFit && allocation.region >= Region::Freed)
    return fmt::format("{} fails, since its {} {}.", function, name(misuse.role),
                       is_freed ? "was already freed" : "is null or was never allocated");
  if (misuse.kind != Misuse::Kind::NotFreeable || needsAnotherFree(misuse, allocation)) return "";
  if (misuse.call.isCudas())
    return fmt::format("{} fails, since this pointer {}.", function,
                       is_freed ? "was already freed" : "is not one that cudaMalloc gave");
  return is_freed ? "This memory is freed twice, which crashes the program."
                  : "This pointer did not come from malloc or new, so freeing it crashes the program.";
}

std::string aboutHandle(const Misuse& misuse, const Streams& streams) {
  const bool is_stream = misuse.kind == Misuse::Kind::NotAStream;
  return fmt::format("This {} fails with cudaErrorInvalidResourceHandle, or crashes, since its {} {}.",
                     misuse.call.function.empty() ? "launch" : "call", is_stream ? "stream" : "event",
                     streams.wasDestroyed(misuse.extent.pointer)
                         ? "was already destroyed"
                         : fmt::format("was never created. Call {} first",
                                       is_stream ? "cudaStreamCreate" : "cudaEventCreate"));
}

}  // namespace

void checkHostPointers(WatchedProgram& program) {
  program.events.on_stray_access.listen([&program](const Access& access) {
    const Allocation& allocation = *access.allocation;
    std::string why;
    if (allocation.region == Region::Freed) why = " after that memory was freed.";
    if (allocation.region == Region::Literal && allocation.holds(access.offsets[0], access.bytes))
      why = ", which is part of a string literal, and crashes.";
    if (allocation.region == Region::Nowhere) {
      why = " through a pointer that is null or was never set, and crashes.";
      if (program.run.text(access.where).find("argv") != std::string::npos)
        why += " Does main need more arguments?";
    }
    if (!why.empty())
      program.find(FindingKind::BadPointer, access.where, describeHostAccess(program.run, access) + why);
  });
  program.events.on_watched_access.listen([&program](const Access& access) {
    if (!access.allocation->is_gone) return;
    const lang::Variable& variable = *access.allocation->variable;
    if (Finding* finding = program.find(FindingKind::BadPointer, access.where, "")) {
      finding->message = fmt::format(
          "{}, but that lies in {}, a variable of {}, which has returned. Allocate it with malloc "
          "or new, or let the caller own it.",
          describeHostAccess(program.run, access), variable.name, variable.owner->name);
    }
  });
  program.events.on_misuse.listen([&program](const Misuse& misuse) {
    const bool is_handle = misuse.kind == Misuse::Kind::NotAStream || misuse.kind == Misuse::Kind::NotAnEvent;
    std::string message = is_handle ? aboutHandle(misuse, program.host->streams())
                                    : aboutPointer(misuse, program.run.memory.find(misuse.extent.pointer));
    if (!message.empty()) program.find(FindingKind::BadPointer, misuse.call.where, std::move(message));
  });
  program.events.on_null_allocation.listen([&program](const Call& call, u64 size) {
    program.run.note(fmt::format("{} on line {} is asked for {} bytes, so it gives a null pointer.",
                                 call.function, call.where.line, grouped(size)));
  });
}

}  // namespace gridscope::checks
