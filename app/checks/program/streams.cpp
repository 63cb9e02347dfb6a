// Work in two streams touches one element, one writes it, and nothing orders them.
#include <fmt/format.h>

#include <deque>

#include "app/checks/checks.hpp"
#include "app/checks/work_in_flight.hpp"

namespace gridscope::checks {
namespace {

void reportRace(WatchedProgram& program, const Flight& earlier, const Flight& later, u32 allocation, u64 byte,
                WatchedLaunch* launch) {
  const Footing& named = later.launch ? later.footings.at(allocation) : earlier.footings.at(allocation);
  const auto element = i64(byte / named.element_bytes);
  const std::string message = fmt::format(
      "Nothing orders {} with {} on line {}, which is in another stream. Both touch {}, and one writes it. "
      "Put them in one "
      "stream, or record an event after the first and make the second's stream wait for it.",
      later.what, earlier.what, earlier.where.line,
      named.name.empty() ? fmt::format("byte {} of one buffer", byte)
                         : fmt::format("{}[{}]", named.name, element));
  Finding* finding = launch == nullptr ? program.find(FindingKind::StreamRace, later.where, "")
                                       : launch->find(FindingKind::StreamRace, later.where, {}, named.name);
  if (finding == nullptr) return;
  finding->message = message;
  const auto titled = [](const Flight& flight) {
    return fmt::format("{}, line {}", flight.what, flight.where.line);
  };
  finding->sketch = {"time",
                     {{"one stream", titled(earlier), 0, 9}, {"another", titled(later), 3, 12, true}}};
  if (launch == nullptr) return;
  finding->witness.reset();
  finding->element = element;
  finding->elements = {{element, element + 1}};
}

void addFlight(WatchedProgram& program, std::deque<Flight>& flights, Flight flight,
               WatchedLaunch* launch = nullptr) {
  constexpr size_t kMostFlights = 256;
  for (const Flight& earlier : flights) {
    program.run.budget.work += 3;
    if (earlier.work.isIn(flight.work.after)) continue;
    for (const auto& [allocation, footing] : flight.footings) {
      program.run.budget.work += 7;
      const auto other = earlier.footings.find(allocation);
      // CUDA stages pageable memory before the call returns.
      if (other == earlier.footings.end() ||
          program.run.memory.find(pointerTo(allocation)).region == Region::Host)
        continue;
      program.run.budget.work += 20 * (footing.read.size() + footing.written.size());
      if (const auto byte = other->second.clashWith(footing))
        reportRace(program, earlier, flight, allocation, *byte, launch);
    }
  }
  if (flights.size() == kMostFlights) flights.pop_front();
  flights.push_back(std::move(flight));
}

}  // namespace

void checkStreams(WatchedProgram& program) {
  auto& flights = program.keep<std::deque<Flight>>();
  const auto has_streams = [&program] {
    return program.host != nullptr && program.host->streams().areSeveral();
  };
  // A stream made later can still overtake a copy, and those cost little to keep.
  program.events.on_transfer.listen(
      [&](const Transfer& transfer) { addFlight(program, flights, Flight(transfer)); });
  program.on_launch.listen([&, has_streams](WatchedLaunch& launch) {
    if (!has_streams()) return;
    launch.on_end.listen([&]() {
      if (!launch.plan.is_from_skipped)
        addFlight(program, flights, Flight(launch, [](const Allocation&) { return true; }), &launch);
    });
  });
  program.events.on_wait.listen([&]() {
    program.run.budget.work += 3 * flights.size();
    std::erase_if(flights,
                  [&](const Flight& flight) { return flight.work.isIn(program.host->streams().finished()); });
  });
}

}  // namespace gridscope::checks
