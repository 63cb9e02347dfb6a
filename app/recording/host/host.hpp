// Runs main, against a model of the C library and the CUDA runtime.
#pragma once

#include <set>

#include "app/recording/device/launch_log.hpp"
#include "app/recording/host/origins.hpp"

namespace gridscope::trace {

// The same source as the host and the device see it, which differ only by __CUDA_ARCH__.
struct Programs {
  const lang::Program& host;
  const lang::Program& device;
};

class Host : Surroundings {
 public:
  // A survey runs no kernel, and only fills in the report's offers.
  Host(Run& run, Programs programs, Launcher& launcher, bool is_survey);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host() override = default;

  // Both throw CodeError.
  void initializeGlobals();
  void runMain();

 private:
  struct Exit : std::exception {
    std::optional<int> status;
    explicit Exit(std::optional<int> code) : status(code) {}
  };

  using Handler = u64 (*)(Host&, Arguments);
  using Handlers = std::map<std::string_view, Handler>;

  // Rows of bytes, of which a plain copy has one.
  struct Extent {
    u64 pointer = 0;
    u64 pitch = 0;
    u64 width = 0;
    u64 height = 1;

    [[nodiscard]] u64 reach() const;
  };

  // host.cpp
  u64 addressOf(const lang::Variable& variable) override { return run_.addressOf(variable); }
  void accessing(const Access& access) override;
  u64 call(const lang::Function& function, Arguments arguments, u32 lane) override;
  void cutShort(Span loop) override;
  void readUnset(const lang::Variable& variable, u32 lane) override;
  void readTooSoon(Span where) override;
  void noted(const lang::Definition& definition, u64 bits, bool left_remainder) override {
    origins_.record(definition, bits, left_remainder);
  }
  void launch(const lang::Node& node, Arguments arguments) override;
  const lang::Function& kernelAt(u64 pointer);
  void offer(const LaunchPlan& plan, Arguments shape);
  void finish(std::optional<int> status);
  Finding* report(FindingKind kind, Span where, std::string message);
  [[noreturn]] void crash(FindingKind kind, Span where, std::string message);
  void print(std::string text);
  static std::string nameOf(const Allocation& allocation, std::string_view otherwise);

  // c_library.cpp
  static const Handlers& cFunctions();
  // Null, with a finding, if those bytes are not all there for the host.
  Allocation* onHost(u64 pointer, u64 bytes, Use use);
  void put(u64 pointer, u32 size, u64 bits);
  u64 putText(u64 pointer, u64 room, const std::string& text);
  std::string textAt(u64 pointer);
  u64 allocate(Region region, u64 size);
  u64 reallocate(u64 pointer, u64 size);
  void freeOnHost(u64 pointer);
  u64 copyOnHost(u64 to, u64 from, u64 size);
  u64 repeat(Arguments arguments);
  u64 compare(Arguments arguments);
  u64 parseNumber(Arguments arguments, bool floating);
  void seed(u32 value);
  u32 random();

  // cuda_runtime.cpp
  static const Handlers& cudaFunctions();
  u64 status(u64 error);
  u64 synchronize();
  u64 cudaAllocate(Region region, u64 where_to, u64 size, Rows rows = {});
  u64 cudaFree(u64 pointer, bool pinned);
  u64 reset();
  bool fits(const Extent& extent, std::string_view role);
  u64 cudaCopy(Extent to, Extent from, u64 kind, bool waits);
  u64 cudaSet(Extent to, u8 value);
  u64 checkSymbol(u64 pointer, bool gives_address);
  bool isBareSymbol(const Allocation& allocation) const;
  void judgeSize(const Extent& extent, const Allocation& other);
  u64 residentBlocks(Arguments arguments);

  Run& run_;
  Programs programs_;
  Launcher& launcher_;
  bool is_survey_;
  Machine machine_;
  LaunchLog log_;
  Origins origins_;
  std::map<u32, LaunchOrigins> launch_origins_;
  std::vector<Handler> handlers_;  // by function
  std::string_view calling_;

  std::array<u32, 31> random_{};
  u32 random_at_ = 0;

  u64 last_error_ = 0;
  u64 fault_ = 0;         // a kernel's, until a synchronization shows it
  u64 sticky_error_ = 0;  // then every call gives it
  u64 device_bytes_ = 0;
  std::set<u32> device_allocations_;
  std::set<u32> located_symbols_;  // by cudaGetSymbolAddress
  bool copies_symbol_ = false;
  std::vector<Printed> unflushed_;
  std::map<u64, u64> most_shared_bytes_;  // by kernel
};

}  // namespace gridscope::trace
