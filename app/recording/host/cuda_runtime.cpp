// The CUDA runtime's memory and errors. Which misuse gives which error was recorded on an H100.
#include <algorithm>

#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"
#include "app/recording/host/device_facts.hpp"
#include "app/recording/host/host.hpp"

namespace gridscope::trace {
namespace {

constexpr u64 kInvalidValue = 1;
constexpr u64 kOutOfMemory = 2;
constexpr u64 kInvalidPitch = 12;
constexpr u64 kInvalidSymbol = 13;
constexpr u64 kInvalidDirection = 21;

constexpr std::array kDirections{"cudaMemcpyHostToHost", "cudaMemcpyHostToDevice", "cudaMemcpyDeviceToHost",
                                 "cudaMemcpyDeviceToDevice"};

bool isOnlyOnDevice(const Allocation& allocation) {
  return allocation.region == Region::Device || allocation.region == Region::Constant;
}
bool isOnlyOnHost(const Allocation& allocation) { return allocation.region <= Region::Literal; }

}  // namespace

u64 Host::Extent::reach() const {
  return u64(std::min<Wide>(Wide(pitch) * (height - 1) + width, UINT64_MAX));
}

u64 Host::status(u64 error) {
  if (sticky_error_ != 0) error = sticky_error_;
  if (error != 0) last_error_ = error;
  return error;
}

u64 Host::synchronize() {
  for (const u32 id : std::exchange(run_.awaited, {})) run_.memory.find(pointerTo(id)).awaits_kernel = false;
  std::ranges::move(std::exchange(unflushed_, {}), std::back_inserter(run_.report.output));
  if (fault_ != 0) sticky_error_ = std::exchange(fault_, 0);
  return status(0);
}

u64 Host::cudaAllocate(Region region, u64 where_to, u64 size, Rows rows) {
  if (run_.memory.find(where_to).region == Region::Nowhere) {
    report(FindingKind::BadPointer, machine_.callSite(),
           fmt::format("{0} needs the address of the pointer, so that it can set it: {0}(&pointer, bytes).",
                       calling_));
    return status(kInvalidValue);
  }
  const bool fails = sticky_error_ != 0 || size > kDeviceBytes - device_bytes_;
  const u64 pointer = fails || size == 0 ? 0 : allocate(region, size);
  if (pointer == 0 && sticky_error_ == 0 && !machine_.isInDoubt()) {
    run_.note(fmt::format("{} on line {} is asked for {} bytes, so it gives a null pointer.", calling_,
                          machine_.callSite().line, grouped(size)));
  }
  put(where_to, 8, pointer);
  if (pointer != 0) {
    run_.memory.find(pointer).rows = rows;
    device_allocations_.insert(allocationOf(pointer));
    device_bytes_ += size;
  }
  return status(fails ? kOutOfMemory : 0);
}

u64 Host::cudaFree(u64 pointer, bool pinned) {
  if (pointer == 0 || synchronize() != 0) return status(0);
  Allocation& allocation = run_.memory.find(pointer);
  const bool is_cudas = device_allocations_.contains(allocation.id);
  if (is_cudas && offsetOf(pointer) == 0 && pinned == (allocation.region == Region::Pinned)) {
    if (machine_.isInDoubt()) return 0;
    log_.judge(allocation);
    device_allocations_.erase(allocation.id);
    device_bytes_ -= allocation.size;
    run_.memory.free(allocation);
    return 0;
  }
  if (allocation.region == Region::Host || (is_cudas && offsetOf(pointer) == 0)) {
    const char* right = !is_cudas ? "free or delete, if it came from malloc or new"
                        : pinned  ? "cudaFree"
                                  : "cudaFreeHost";
    report(FindingKind::WrongSide, machine_.callSite(),
           fmt::format("{} fails, since this is {} memory. Use {}.", calling_,
                       pinned && is_cudas ? "device" : "host", right));
  } else {
    report(FindingKind::BadPointer, machine_.callSite(),
           fmt::format(
               "{} fails, since this pointer {}.", calling_,
               allocation.region == Region::Freed ? "was already freed" : "is not one that cudaMalloc gave"));
  }
  return status(kInvalidValue);
}

u64 Host::reset() {
  synchronize();
  last_error_ = sticky_error_ = 0;
  for (const u32 id : std::set(device_allocations_))
    cudaFree(pointerTo(id), run_.memory.find(pointerTo(id)).region == Region::Pinned);
  return 0;
}

bool Host::fits(const Extent& extent, std::string_view role) {
  const Allocation& allocation = run_.memory.find(extent.pointer);
  if (allocation.region >= Region::Freed) {
    report(FindingKind::BadPointer, machine_.callSite(),
           fmt::format(
               "{} fails, since its {} {}.", calling_, role,
               allocation.region == Region::Freed ? "was already freed" : "is null or was never allocated"));
    return false;
  }
  const i64 offset = offsetOf(extent.pointer);
  if (allocation.holds(offset, extent.reach())) return true;
  Finding* finding = report(
      FindingKind::OutOfBounds, machine_.callSite(),
      fmt::format("{} is asked for {}{}, but {} has only {}. {}", calling_, counted(extent.reach(), "byte"),
                  offset == 0 ? "" : fmt::format(" from byte {} on", offset),
                  nameOf(allocation, fmt::format("its {}", role)), grouped(allocation.size),
                  isOnlyOnHost(allocation) ? "It runs past the end of host memory."
                                           : "CUDA refuses the call, and nothing is copied or set."));
  const u64 times = extent.reach() / std::max<u64>(allocation.size, 1);
  if (finding != nullptr && allocation.suspect_size)
    allocation.suspect_size->blame(*finding, times * allocation.size == extent.reach());
  return false;
}

// A count of elements or a pointer's size in the place of bytes, for a buffer that was sized properly.
void Host::judgeSize(const Extent& extent, const Allocation& other) {
  const Allocation& allocation = run_.memory.find(extent.pointer);
  if (extent.height != 1 || offsetOf(extent.pointer) != 0 || !allocation.is_dynamic ||
      allocation.suspect_size)
    return;
  const bool may_be_a_count =
      extent.width > 16 && (4 * extent.width == allocation.size || 8 * extent.width == allocation.size);
  // A pointer that is really being copied has a variable of its own on one side.
  const bool may_be_a_pointers =
      extent.width == kPointerBytes && std::min(allocation.size, other.size) > kPointerBytes;
  if (!may_be_a_count && !may_be_a_pointers) return;
  const std::optional<SuspectSize> size = origins_.suspectSize(calling_, machine_.callSite());
  if (!size || size->is_a_pointers != may_be_a_pointers ||
      run_.text(size->cause.where).find_first_not_of("0123456789") == std::string::npos)
    return;
  if (Finding* finding = report(FindingKind::ShortCopy, machine_.callSite(),
                                fmt::format("{} covers only {} of its buffer's {} bytes.", calling_,
                                            grouped(extent.width), grouped(allocation.size))))
    finding->causes.push_back(size->cause);
}

bool Host::isBareSymbol(const Allocation& allocation) const {
  return allocation.variable != nullptr && isOnlyOnDevice(allocation) &&
         !located_symbols_.contains(allocation.id);
}

u64 Host::cudaCopy(Extent to, Extent from, u64 kind, bool waits) {
  const bool by_symbol = std::exchange(copies_symbol_, false);
  if ((waits ? synchronize() : status(0)) != 0) return status(0);
  if (kind > kDirections.size()) return status(kInvalidDirection);
  if (to.width == 0 || to.height == 0) return 0;
  if (to.width > to.pitch || to.width > from.pitch) return status(kInvalidPitch);
  Allocation& target = run_.memory.find(to.pointer);
  Allocation& source = run_.memory.find(from.pointer);
  if (!by_symbol && (isBareSymbol(target) || isBareSymbol(source))) {
    report(FindingKind::WrongSide, machine_.callSite(),
           fmt::format("{} fails, since host code does not have the device's address of {}. Use {}.",
                       calling_, (isBareSymbol(target) ? target : source).variable->name,
                       isBareSymbol(target) ? "cudaMemcpyToSymbol" : "cudaMemcpyFromSymbol"));
    return status(kInvalidValue);
  }
  if (kind < kDirections.size()) {
    const bool to_device = kind % 2 == 1;
    const bool from_device = kind >= 2;
    // CUDA can tell a device pointer, so it fails only when a host pointer is called one.
    const bool fails = (to_device && isOnlyOnHost(target)) || (from_device && isOnlyOnHost(source));
    if (fails || (!to_device && isOnlyOnDevice(target)) || (!from_device && isOnlyOnDevice(source))) {
      const auto side = [](const Allocation& allocation) {
        return allocation.isOnHost() ? "host" : "device";
      };
      report(
          FindingKind::WrongSide, machine_.callSite(),
          fmt::format("This copy says {}, but its destination is on the {} and its source is on the {}{}. "
                      "{}",
                      kDirections[size_t(kind)], side(target), side(source), fails ? ", so it fails" : "",
                      target.isOnHost() == source.isOnHost()
                          ? "Check both pointers, and that neither has an & too many."
                          : fmt::format("The destination comes first: swap the two pointers, or else use {}.",
                                        kDirections[target.isOnHost() ? 2 : 1])));
    }
    if (fails) return status(kInvalidValue);
  }
  const bool target_fits = fits(to, "destination");
  const bool source_fits = fits(from, "source");
  if ((!target_fits && !isOnlyOnHost(target)) || (!source_fits && !isOnlyOnHost(source)))
    return status(kInvalidValue);
  if (!target_fits || !source_fits || target.region == Region::Literal) {
    target.coverage.setAll();  // with garbage
    return 0;
  }
  judgeSize(isOnlyOnHost(target) ? from : to, isOnlyOnHost(target) ? target : source);
  target.is_doubtful =
      machine_.isInDoubt() || source.is_doubtful || (target.is_doubtful && to.reach() < target.size);
  for (u64 row = 0; row < to.height; ++row) {
    const u64 offset = u64(offsetOf(to.pointer)) + row * to.pitch;
    target.bytes.copy(offset, source.bytes, u64(offsetOf(from.pointer)) + row * from.pitch, to.width);
    if (target.region != Region::Host) target.coverage.set(offset, to.width);
    run_.budget.isOverdue();
  }
  return 0;
}

u64 Host::cudaSet(Extent to, u8 value) {
  if (status(0) != 0 || to.width == 0 || to.height == 0) return status(0);
  Allocation& target = run_.memory.find(to.pointer);
  if (isOnlyOnHost(target)) {
    report(FindingKind::WrongSide, machine_.callSite(),
           fmt::format("{} fails, since this is host memory. Use memset.", calling_));
    return status(kInvalidValue);
  }
  if (to.width > to.pitch || !fits(to, "destination")) return status(kInvalidValue);
  judgeSize(to, target);
  target.is_doubtful = machine_.isInDoubt() || (target.is_doubtful && to.reach() < target.size);
  for (u64 row = 0; row < to.height; ++row) {
    target.bytes.fill(u64(offsetOf(to.pointer)) + row * to.pitch, to.width, value);
    target.coverage.set(u64(offsetOf(to.pointer)) + row * to.pitch, to.width);
  }
  return 0;
}

u64 Host::checkSymbol(u64 pointer, bool gives_address) {
  const Allocation& allocation = run_.memory.find(pointer);
  if (allocation.variable != nullptr && allocation.region >= Region::Managed) {
    if (gives_address) located_symbols_.insert(allocation.id);
    copies_symbol_ = !gives_address;
    return status(0);
  }
  report(FindingKind::WrongSide, machine_.callSite(),
         "This call fails, since it needs the name of a __device__ or __constant__ variable, with no & and "
         "no quotes.");
  return status(kInvalidSymbol);
}

// Registers are not known, so a kernel is taken to have the usual 32.
u64 Host::residentBlocks(Arguments arguments) {
  const u64 threads = arguments[2].bits;
  if (threads - 1 >= run_.arch.limits.block_threads) return status(kInvalidValue);
  const u64 shared = std::min<u64>(arguments[3].bits, UINT32_MAX) +
                     launcher_.factsOf(kernelAt(arguments[1].bits)).shared_bytes;
  const std::optional<Occupancy> occupancy =
      occupancyOf({.block = {threads, 1, 1}, .shared_bytes = shared, .arch = &run_.arch});
  put(arguments[0].bits, 4, occupancy ? occupancy->blocks() : 1);
  return status(0);
}

const Host::Handlers& Host::cudaFunctions() {
  static constexpr auto kLine = [](u64 pointer, u64 bytes) { return Extent{pointer, bytes, bytes}; };
  static constexpr auto kOnDevice = [](Host& host, Arguments a) {
    return host.cudaAllocate(Region::Device, a[0].bits, a[1].bits);
  };
  static constexpr auto kPinned = [](Host& host, Arguments a) {
    return host.cudaAllocate(Region::Pinned, a[0].bits, a[1].bits);
  };
  static constexpr auto kCopy = [](Host& host, Arguments a) {
    return host.cudaCopy(kLine(a[0].bits, a[2].bits), kLine(a[1].bits, a[2].bits), a[3].bits, a.size() == 4);
  };
  static constexpr auto kCopy2D = [](Host& host, Arguments a) {
    return host.cudaCopy({a[0].bits, a[1].bits, a[4].bits, a[5].bits},
                         {a[2].bits, a[3].bits, a[4].bits, a[5].bits}, a[6].bits, a.size() == 7);
  };
  static constexpr auto kSet = [](Host& host, Arguments a) {
    return host.cudaSet(kLine(a[0].bits, a[2].bits), u8(a[1].bits));
  };
  static const Handlers handlers{
      {"cudaGetLastError",
       [](Host& host, Arguments) { return std::exchange(host.last_error_, host.sticky_error_); }},
      {"cudaPeekAtLastError", [](Host& host, Arguments) { return host.last_error_; }},
      {"__status", [](Host& host, Arguments a) { return host.status(a[0].bits); }},
      {"cudaGetErrorString",
       [](Host& host, Arguments a) {
         return host.run_.addressOfText(std::string(errorWords(a[0].bits).text));
       }},
      {"cudaGetErrorName",
       [](Host& host, Arguments a) {
         return host.run_.addressOfText(std::string(errorWords(a[0].bits).name));
       }},
      {"cudaDeviceSynchronize", [](Host& host, Arguments) { return host.synchronize(); }},
      {"cudaDeviceReset", [](Host& host, Arguments) { return host.reset(); }},
      {"cudaMalloc", kOnDevice},
      {"cudaMallocAsync", kOnDevice},
      {"cudaMallocHost", kPinned},
      {"cudaHostAlloc", kPinned},
      {"cudaMallocManaged",
       [](Host& host, Arguments a) { return host.cudaAllocate(Region::Managed, a[0].bits, a[1].bits); }},
      {"cudaMallocPitch",
       [](Host& host, Arguments a) {
         const u64 pitch = ceilDiv(std::min(a[2].bits, kDeviceBytes), kPitchUnit) * kPitchUnit;
         host.put(a[1].bits, 8, pitch);
         return host.cudaAllocate(Region::Device, a[0].bits,
                                  u64(std::min<Wide>(Wide(pitch) * a[3].bits, UINT64_MAX)),
                                  {pitch, a[2].bits});
       }},
      {"cudaFree", [](Host& host, Arguments a) { return host.cudaFree(a[0].bits, false); }},
      {"cudaFreeHost", [](Host& host, Arguments a) { return host.cudaFree(a[0].bits, true); }},
      {"cudaHostRegister",
       [](Host& host, Arguments a) {
         return host.status(host.fits(kLine(a[0].bits, a[1].bits), "memory") ? 0 : kInvalidValue);
       }},
      {"cudaMemGetInfo",
       [](Host& host, Arguments a) {
         host.put(a[0].bits, 8, kDeviceBytes - host.device_bytes_);
         host.put(a[1].bits, 8, kDeviceBytes);
         return host.status(0);
       }},
      {"cudaMemcpy", kCopy},
      {"cudaMemcpyAsync", kCopy},
      {"cudaMemcpy2D", kCopy2D},
      {"cudaMemcpy2DAsync", kCopy2D},
      {"cudaMemset", kSet},
      {"cudaMemsetAsync", kSet},
      {"cudaMemset2D",
       [](Host& host, Arguments a) {
         return host.cudaSet({a[0].bits, a[1].bits, a[3].bits, a[4].bits}, u8(a[2].bits));
       }},
      {"__check_symbol", [](Host& host, Arguments a) { return host.checkSymbol(a[0].bits, a[1].bits != 0); }},
      {"__attribute",
       [](Host& host, Arguments a) {
         return deviceAttribute(host.run_.arch, a[0].bits, host.run_.request.sms);
       }},
      {"__device_name",
       [](Host& host, Arguments) {
         return host.run_.addressOfText(
             fmt::format("gridscope model of compute capability {}", host.run_.arch.name));
       }},
      {"cudaFuncSetAttribute",
       [](Host& host, Arguments a) {
         constexpr u64 kMaxDynamicShared = 8;
         if (a[1].bits != kMaxDynamicShared) return host.status(0);
         const u64 room = host.run_.arch.mostSharedBytes();
         if (a[2].bits > room ||
             host.launcher_.factsOf(host.kernelAt(a[0].bits)).shared_bytes > room - a[2].bits)
           return host.status(kInvalidValue);
         host.most_shared_bytes_[a[0].bits] = a[2].bits;
         return host.status(0);
       }},
      {"cudaOccupancyMaxActiveBlocksPerMultiprocessor",
       [](Host& host, Arguments a) { return host.residentBlocks(a); }}};
  return handlers;
}

}  // namespace gridscope::trace
