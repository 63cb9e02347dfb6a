// Host code takes the device's memory for its own, or its own for the device's.
#include <fmt/format.h>

#include "app/checks/checks.hpp"

namespace gridscope::checks {
namespace {

std::string aboutDirection(const Misuse& misuse, const Allocation& target, const Allocation& source) {
  constexpr std::array kDirections{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                   "cudaMemcpyDeviceToDevice"};
  const auto side = [](const Allocation& allocation) { return allocation.isOnHost() ? "host" : "device"; };
  return fmt::format("This copy says {}, but its destination is on the {} and its source is on the {}{}. {}",
                     kDirections[size_t(misuse.direction)], side(target), side(source),
                     misuse.fails ? ", so it fails" : "",
                     target.isOnHost() == source.isOnHost()
                         ? "Check both pointers, and that neither has an & too many."
                         : fmt::format("The destination comes first: swap the two pointers, or else use {}.",
                                       kDirections[target.isOnHost() ? 2 : 1]));
}

std::string aboutFreeing(const Misuse& misuse, const Allocation& allocation) {
  const char* right = allocation.region == Region::Host     ? "free or delete, if it came from malloc or new"
                      : allocation.region == Region::Pinned ? "cudaFreeHost"
                                                            : "cudaFree";
  if (!misuse.call.isCudas())
    return fmt::format("This memory came from CUDA, so free or delete crashes on it. Use {}.", right);
  return fmt::format("{} fails, since this is {} memory. Use {}.", misuse.call.function,
                     allocation.region <= Region::Pinned ? "host" : "device", right);
}

// Empty if the misuse is of another kind.
std::string aboutSide(const Misuse& misuse, Memory& memory) {
  using enum Misuse::Kind;
  const Allocation& allocation = memory.find(misuse.extent.pointer);
  const std::string_view function = misuse.call.function;
  switch (misuse.kind) {
    case NotFreeable: return needsAnotherFree(misuse, allocation) ? aboutFreeing(misuse, allocation) : "";
    case WrongDirection: return aboutDirection(misuse, allocation, memory.find(misuse.source));
    case NotOnDevice: return fmt::format("{} fails, since this is host memory. Use memset.", function);
    case NotASymbol:
      return "This call fails, since it needs the name of a __device__ or __constant__ variable, with no & "
             "and no quotes.";
    case BareSymbol:
      if (function.empty()) {
        return fmt::format(
            "Host code does not have the device's address of {0}, so it cannot pass it. Use {0} in the "
            "kernel "
            "by name, or ask cudaGetSymbolAddress.",
            allocation.variable->name);
      }
      return fmt::format(
          "{} fails, since host code does not have the device's address of {}. Use {}.", function,
          allocation.variable->name,
          misuse.role == Misuse::Role::Destination ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol");
    default: return "";
  }
}

}  // namespace

void checkSides(WatchedProgram& program) {
  program.events.on_stray_access.listen([&program](const Access& access) {
    if (access.allocation->isOnHost() || !access.allocation->isOnDevice()) return;
    program.find(FindingKind::WrongSide, access.where,
                 describeHostAccess(program.run, access) +
                     (access.allocation->variable != nullptr
                          ? ", which is on the device. Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol."
                          : ", which is on the device, and crashes. Use a host array and cudaMemcpy, or "
                            "allocate with cudaMallocManaged."));
  });
  program.events.on_misuse.listen([&program](const Misuse& misuse) {
    if (std::string message = aboutSide(misuse, program.run.memory); !message.empty())
      program.find(FindingKind::WrongSide, misuse.call.where, std::move(message));
  });
}

}  // namespace gridscope::checks
