// The CUDA runtime's memory and errors. Which misuse gives which error was recorded on an H100.
#include <algorithm>

#include "app/engine/host/device_facts.hpp"
#include "app/engine/host/host.hpp"
#include "app/launch/numbers.hpp"
#include "app/launch/occupancy.hpp"

namespace gridscope::trace {
namespace {

using lang::Native;

constexpr u64 kInvalidValue = 1;
constexpr u64 kOutOfMemory = 2;
constexpr u64 kInvalidPitch = 12;
constexpr u64 kInvalidSymbol = 13;
constexpr u64 kInvalidDirection = 21;

constexpr u64 kAnyDirection = 4;  // cudaMemcpyDefault

bool isOnlyOnDevice(const Allocation& allocation) {
  return allocation.region == Region::Device || allocation.region == Region::Constant;
}
bool isOnlyOnHost(const Allocation& allocation) { return allocation.region <= Region::Literal; }

}  // namespace

u64 Host::status(u64 error) {
  if (sticky_error_ != 0) error = sticky_error_;
  if (error != 0) last_error_ = error;
  return error;
}

u64 Host::synchronize() {
  streams_.waitForAll();
  return waited();
}

u64 Host::waited() {
  run_.budget.work += 10 * streams_.count();
  events_.on_wait();
  flush();
  if (fault_ != 0) sticky_error_ = std::exchange(fault_, 0);
  return status(0);
}

u64 Host::cudaAllocate(Region region, u64 where_to, u64 size, Rows rows) {
  if (run_.memory.find(where_to).region == Region::Nowhere) {
    misused(Misuse::Kind::NoPlaceForPointer, {where_to});
    return status(kInvalidValue);
  }
  const bool fails = sticky_error_ != 0 || size > kDeviceBytes - device_bytes_;
  const u64 pointer = fails || size == 0 ? 0 : allocate(region, size);
  if (pointer == 0 && sticky_error_ == 0 && !machine_.isInDoubt())
    events_.on_null_allocation(thisCall(), size);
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
    events_.on_device_free(allocation);
    device_allocations_.erase(allocation.id);
    device_bytes_ -= allocation.size;
    run_.memory.free(allocation);
    return 0;
  }
  misused(Misuse::Kind::NotFreeable, {pointer});
  return status(kInvalidValue);
}

u64 Host::reset() {
  synchronize();
  last_error_ = sticky_error_ = 0;
  for (const u32 id : std::set(device_allocations_))
    cudaFree(pointerTo(id), run_.memory.find(pointerTo(id)).region == Region::Pinned);
  return 0;
}

bool Host::fits(const Extent& extent, Misuse::Role role) {
  const Allocation& allocation = run_.memory.find(extent.pointer);
  if (allocation.region < Region::Freed && allocation.holds(offsetOf(extent.pointer), extent.reach()))
    return true;
  misused(Misuse::Kind::DoesNotFit, extent, role);
  return false;
}

bool Host::isBareSymbol(const Allocation& allocation) const {
  return allocation.variable != nullptr && isOnlyOnDevice(allocation) &&
         !located_symbols_.contains(allocation.id);
}

u64 Host::cudaCopy(Extent to, Extent from, u64 kind, std::optional<u64> stream) {
  using enum Misuse::Role;
  const bool by_symbol = std::exchange(copies_symbol_, false);
  if (!stream) streams_.waitForStream(0);
  if ((stream ? status(0) : waited()) != 0) return status(0);
  if (kind > kAnyDirection) return status(kInvalidDirection);
  if (to.width == 0 || to.height == 0) return 0;
  if (to.width > to.pitch || to.width > from.pitch) return status(kInvalidPitch);
  Allocation& target = run_.memory.find(to.pointer);
  Allocation& source = run_.memory.find(from.pointer);
  if (!by_symbol && (isBareSymbol(target) || isBareSymbol(source))) {
    misused(Misuse::Kind::BareSymbol, isBareSymbol(target) ? to : from,
            isBareSymbol(target) ? Destination : Source);
    return status(kInvalidValue);
  }
  if (kind < kAnyDirection) {
    const bool to_device = kind % 2 == 1;
    const bool from_device = kind >= 2;
    // CUDA can tell a device pointer, so it fails only when a host pointer is called one.
    const bool fails = (to_device && isOnlyOnHost(target)) || (from_device && isOnlyOnHost(source));
    if (fails || (!to_device && isOnlyOnDevice(target)) || (!from_device && isOnlyOnDevice(source)))
      events_.on_misuse(
          {Misuse::Kind::WrongDirection, thisCall(), to, Destination, from.pointer, kind, fails});
    if (fails) return status(kInvalidValue);
  }
  const bool target_fits = fits(to, Destination);
  const bool source_fits = fits(from, Source);
  if ((!target_fits && !isOnlyOnHost(target)) || (!source_fits && !isOnlyOnHost(source)))
    return status(kInvalidValue);
  if (!target_fits || !source_fits || target.region == Region::Literal) {
    target.coverage.setAll();  // with garbage
    return 0;
  }
  events_.on_transfer({thisCall(), to, from, streams_.issue(stream.value_or(0))});
  target.is_doubtful.replace(machine_.isInDoubt() || source.is_doubtful, to.reach() == target.size);
  constexpr u64 kAlwaysCopied = u64{1} << 20;
  const bool is_cut = to.width > kAlwaysCopied &&
                      !run_.budget.canSpare(std::min(to.width, source.bytes.taken()) -
                                            std::min({to.width, source.bytes.taken(), target.bytes.taken()}));
  if (is_cut) {
    target.is_doubtful |= true;
    run_.report.complete = false;
    run_.note("The program uses too much memory to run whole, so large copies were cut short.");
  }
  for (u64 row = 0; row < to.height; ++row) {
    const u64 offset = u64(offsetOf(to.pointer)) + row * to.pitch;
    const u64 origin = u64(offsetOf(from.pointer)) + row * from.pitch;
    target.bytes.copy(offset, source.bytes, origin, is_cut ? kAlwaysCopied : to.width);
    if (source.is_stained || target.is_stained) target.copyStains(offset, source, origin, to.width);
    if (target.region != Region::Host) target.coverage.set(offset, to.width);
    run_.budget.isOverdue();
  }
  // Only pinned memory can be filled behind the host's back.
  if (stream && target.region != Region::Host) return 0;
  streams_.waitForStream(stream.value_or(0));
  return waited();
}

u64 Host::cudaSet(Extent to, Arguments pointer_and_value, u64 stream) {
  if (status(0) != 0 || to.width == 0 || to.height == 0) return status(0);
  Allocation& target = run_.memory.find(to.pointer);
  if (isOnlyOnHost(target)) {
    misused(Misuse::Kind::NotOnDevice, to);
    return status(kInvalidValue);
  }
  if (to.width > to.pitch || !fits(to, Misuse::Role::Destination)) return status(kInvalidValue);
  const auto value = i32(pointer_and_value.back().bits);
  events_.on_memset(thisCall(), *pointer_and_value[0].type, value);
  events_.on_transfer({thisCall(), to, std::nullopt, streams_.issue(stream)});
  target.is_doubtful.replace(machine_.isInDoubt(), to.reach() == target.size);
  for (u64 row = 0; row < to.height; ++row) {
    const u64 offset = u64(offsetOf(to.pointer)) + row * to.pitch;
    target.bytes.fill(offset, to.width, u8(value));
    target.setStain(offset, to.width, 0);
    target.coverage.set(offset, to.width);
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
  misused(Misuse::Kind::NotASymbol, {pointer});
  return status(kInvalidSymbol);
}

// Registers are not known, so a kernel is taken to have the usual 32.
u64 Host::residentBlocks(Arguments arguments) {
  const u64 threads = arguments[2].bits;
  if (threads - 1 >= run_.arch.limits.block_threads) return status(kInvalidValue);
  const u64 shared =
      std::min<u64>(arguments[3].bits, UINT32_MAX) + run_.factsOf(kernelAt(arguments[1].bits)).shared_bytes;
  const std::optional<Occupancy> occupancy =
      occupancyOf({.block = {threads, 1, 1}, .shared_bytes = shared, .arch = &run_.arch});
  put(arguments[0].bits, 4, occupancy ? occupancy->blocks() : 1);
  return status(0);
}

const Host::Handlers& Host::cudaFunctions() {
  static constexpr auto kLine = [](u64 pointer, u64 bytes) { return Extent{pointer, bytes, bytes}; };
  static constexpr auto kStreamAt = [](Arguments a, size_t place) {
    return place < a.size() ? std::optional(a[place].bits) : std::nullopt;
  };
  static constexpr auto kOnDevice = [](Host& host, Arguments a) {
    return host.cudaAllocate(Region::Device, a[0].bits, a[1].bits);
  };
  static constexpr auto kPinned = [](Host& host, Arguments a) {
    return host.cudaAllocate(Region::Pinned, a[0].bits, a[1].bits);
  };
  static constexpr auto kCopy = [](Host& host, Arguments a) {
    return host.cudaCopy(kLine(a[0].bits, a[2].bits), kLine(a[1].bits, a[2].bits), a[3].bits,
                         kStreamAt(a, 4));
  };
  static constexpr auto kCopy2D = [](Host& host, Arguments a) {
    return host.cudaCopy({a[0].bits, a[1].bits, a[4].bits, a[5].bits},
                         {a[2].bits, a[3].bits, a[4].bits, a[5].bits}, a[6].bits, kStreamAt(a, 7));
  };
  static constexpr auto kSet = [](Host& host, Arguments a) {
    return host.cudaSet(kLine(a[0].bits, a[2].bits), a.first(2), kStreamAt(a, 3).value_or(0));
  };
  static const Handlers handlers{
      {Native::CudaGetLastError,
       [](Host& host, Arguments) { return std::exchange(host.last_error_, host.sticky_error_); }},
      {Native::CudaPeekAtLastError, [](Host& host, Arguments) { return host.last_error_; }},
      {Native::Status, [](Host& host, Arguments a) { return host.status(a[0].bits); }},
      {Native::Remark,
       [](Host& host, Arguments a) {
         host.run_.note(host.textAt(a[0].bits));
         return u64{0};
       }},
      {Native::CudaGetErrorString,
       [](Host& host, Arguments a) {
         return host.run_.addressOfText(std::string(errorWords(a[0].bits).text));
       }},
      {Native::CudaGetErrorName,
       [](Host& host, Arguments a) {
         return host.run_.addressOfText(std::string(errorWords(a[0].bits).name));
       }},
      {Native::CudaDeviceSynchronize, [](Host& host, Arguments) { return host.synchronize(); }},
      {Native::NewStream, [](Host& host, Arguments a) { return host.streams_.create(a[0].bits != 0); }},
      {Native::CudaStreamSynchronize,
       [](Host& host, Arguments a) { return host.streams_.waitForStream(a[0].bits), host.waited(); }},
      {Native::CudaStreamWaitEvent,
       [](Host& host, Arguments a) { return host.streams_.makeWait(a[0].bits, a[1].bits), host.status(0); }},
      {Native::RecordEvent,
       [](Host& host, Arguments a) {
         host.streams_.record(a[0].bits, a[1].bits);
         host.events_.on_event_record();
         return host.readClock();
       }},
      {Native::CudaEventSynchronize,
       [](Host& host, Arguments a) { return host.streams_.waitForEvent(a[0].bits), host.waited(); }},
      {Native::CudaDeviceReset, [](Host& host, Arguments) { return host.reset(); }},
      {Native::CudaMalloc, kOnDevice},
      {Native::CudaMallocAsync, kOnDevice},
      {Native::CudaMallocHost, kPinned},
      {Native::CudaHostAlloc, kPinned},
      {Native::CudaMallocManaged,
       [](Host& host, Arguments a) { return host.cudaAllocate(Region::Managed, a[0].bits, a[1].bits); }},
      {Native::CudaMallocPitch,
       [](Host& host, Arguments a) {
         const u64 pitch = ceilDiv(std::min(a[2].bits, kDeviceBytes), kPitchUnit) * kPitchUnit;
         host.put(a[1].bits, 8, pitch);
         return host.cudaAllocate(Region::Device, a[0].bits,
                                  u64(std::min<Wide>(Wide(pitch) * a[3].bits, UINT64_MAX)),
                                  {pitch, a[2].bits});
       }},
      {Native::CudaFree, [](Host& host, Arguments a) { return host.cudaFree(a[0].bits, false); }},
      {Native::CudaFreeHost, [](Host& host, Arguments a) { return host.cudaFree(a[0].bits, true); }},
      {Native::CudaHostRegister,
       [](Host& host, Arguments a) {
         return host.status(host.fits(kLine(a[0].bits, a[1].bits), Misuse::Role::Memory) ? 0 : kInvalidValue);
       }},
      {Native::CudaMemGetInfo,
       [](Host& host, Arguments a) {
         host.put(a[0].bits, 8, kDeviceBytes - host.device_bytes_);
         host.put(a[1].bits, 8, kDeviceBytes);
         return host.status(0);
       }},
      {Native::CudaMemcpy, kCopy},
      {Native::CudaMemcpyAsync, kCopy},
      {Native::CudaMemcpy2D, kCopy2D},
      {Native::CudaMemcpy2DAsync, kCopy2D},
      {Native::CudaMemset, kSet},
      {Native::CudaMemsetAsync, kSet},
      {Native::CudaMemset2D,
       [](Host& host, Arguments a) {
         return host.cudaSet({a[0].bits, a[1].bits, a[3].bits, a[4].bits}, a.first(3), 0);
       }},
      {Native::CheckSymbol,
       [](Host& host, Arguments a) { return host.checkSymbol(a[0].bits, a[1].bits != 0); }},
      {Native::Attribute,
       [](Host& host, Arguments a) {
         return deviceAttribute(host.run_.arch, a[0].bits, host.run_.request.sms);
       }},
      {Native::DeviceName,
       [](Host& host, Arguments) {
         return host.run_.addressOfText(
             fmt::format("gridscope model of compute capability {}", host.run_.arch.name));
       }},
      {Native::CudaFuncSetAttribute,
       [](Host& host, Arguments a) {
         constexpr u64 kMaxDynamicShared = 8;
         if (a[1].bits != kMaxDynamicShared) return host.status(0);
         const u64 room = host.run_.arch.mostSharedBytes();
         if (a[2].bits > room || host.run_.factsOf(host.kernelAt(a[0].bits)).shared_bytes > room - a[2].bits)
           return host.status(kInvalidValue);
         host.most_shared_bytes_[a[0].bits] = a[2].bits;
         return host.status(0);
       }},
      {Native::Launch, [](Host& host, Arguments a) { return host.launchByCall(a); }},
      {Native::StaticSharedBytes,
       [](Host& host, Arguments a) { return host.run_.factsOf(host.kernelAt(a[0].bits)).shared_bytes; }},
      {Native::MostThreads, [](Host& host, Arguments a) { return host.kernelAt(a[0].bits).most_threads; }},
      {Native::MemoryType,
       [](Host& host, Arguments a) -> u64 {
         const Region region = host.run_.memory.find(a[0].bits).region;
         return region == Region::Pinned    ? 1
                : region == Region::Device  ? 2
                : region == Region::Managed ? 3
                                            : 0;
       }},
      {Native::CudaOccupancyMaxActiveBlocksPerMultiprocessor,
       [](Host& host, Arguments a) { return host.residentBlocks(a); }}};
  return handlers;
}

}  // namespace gridscope::trace
