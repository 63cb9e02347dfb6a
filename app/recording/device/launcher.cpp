#include "app/recording/device/launcher.hpp"

#include "app/engine/refusal.hpp"
#include "app/launch/numbers.hpp"
#include "app/recording/device/launch_starts.hpp"
#include "app/recording/device/monitor.hpp"
#include "app/recording/device/sampling.hpp"

namespace gridscope::trace {
namespace {

using namespace lang;

// With no sampling. A block of a sampled launch gets the share that a sample has.
void runAgain(const PartialRun& part, Budget& budget, const std::function<bool(u64)>& run_block) {
  const u64 count = part.blocks ? part.blocks->size() : volume<u64>(part.original->grid);
  const u64 allowance = part.original->complete ? 2 * budget.allowance() : budget.allowance() / 12;
  for (u64 i = 0; i < count; ++i) {
    budget.setDeadline(budget.work + allowance);
    run_block(part.blocks ? (*part.blocks)[size_t(i)] : i);
    budget.isOverdue();  // which also hears of a cancellation
  }
}

// Each block runs up to a barrier of the grid before any goes past it.
void runTogether(const LaunchPlan& plan, Arguments arguments, bool backward, Monitor& monitor,
                 Machine& machine, Budget& budget) {
  if (volume(plan.grid) > 8192)
    overLimit(plan.where, "no GPU can hold this many blocks at once, as a barrier of the grid needs");
  struct Waiting {
    u64 block = 0;
    std::shared_ptr<Machine::Pause> threads;
    std::unique_ptr<Monitor::Pause> watching;
  };
  std::vector<Waiting> blocks(volume<size_t>(plan.grid));
  for (size_t i = 0; i < blocks.size(); ++i) blocks[i].block = backward ? blocks.size() - 1 - i : i;
  budget.renewDeadline();
  while (!blocks.empty()) {
    for (auto& [block, threads, watching] : blocks) {
      const std::optional<u32> watched = monitor.startBlock(block, watching.get());
      threads = machine.runToGridBarrier(*plan.kernel, arguments, unflatten(block, plan.grid), watched,
                                         threads.get());
      if (threads)
        watching = monitor.pauseBlock();
      else
        monitor.endBlock();
      budget.isOverdue();
    }
    monitor.passGridBarrier();
    std::erase_if(blocks, [](const Waiting& waiting) { return !waiting.threads; });
  }
}

}  // namespace

std::vector<Parameter> Launcher::describe(const LaunchPlan& plan, std::vector<Binding>& bindings) {
  std::vector<Parameter> parameters;
  for (size_t i = 0; i < plan.arguments.size(); ++i) {
    const Variable& variable = *plan.kernel->parameters[i];
    const Argument& argument = plan.arguments[i];
    const auto add = [&](const std::string& name, const Type* type, u64 bits) {
      Parameter parameter{name, type->plain->name, type->is(Kind::Pointer) || type->is(Kind::Reference)};
      if (parameter.is_buffer) {
        bindings.push_back(
            {name, bits, type->element, variable.type->is(Kind::Struct) ? nullptr : &variable});
        bits = run_.memory.find(bits).size / scalarIn(type->element)->size();
      }
      if (!argument.is_doubtful)
        parameter.value = parameter.is_buffer ? std::to_string(bits) : valueText(bits, *type);
      parameters.push_back(std::move(parameter));
    };
    const std::string name =
        variable.name.empty() ? fmt::format("argument{}", i + 1) : std::string(variable.name);
    if (!variable.type->is(Kind::Struct)) {
      add(name, variable.type, argument.bits);
      continue;
    }
    Allocation& object = run_.memory.find(argument.bits);
    forEachScalar(name, variable.type, [&](const std::string& member, const Type* type, u64 offset) {
      const i64 at = offsetOf(argument.bits) + i64(offset);
      if (object.holds(at, type->size())) add(member, type, object.bytes.load(u64(at), type->scalar));
    });
  }
  return parameters;
}

LaunchOutcome Launcher::launch(const LaunchPlan& plan, const PartialRun* again) {
  const Function& kernel = *plan.kernel;
  Budget& budget = run_.budget;
  budget.work += 20'000;
  std::vector<Binding> bindings;
  LaunchReport report{std::string(kernel.name), plan.where, plan.grid, plan.block, plan.shared_bytes};
  report.parameters = describe(plan, bindings);
  report.axes = u32(run_.factsOf(kernel).axes);
  report.static_shared_bytes = run_.factsOf(kernel).shared_bytes;
  report.shared_opt_in = plan.most_shared_bytes > 0;
  if (LaunchRefusal(run_, plan).isRefused()) {
    report.valid = false;
    if (watched_ != nullptr) watched_->on_refused_launch(plan, report);
    return {std::move(report)};
  }

  const auto index = u32(run_.report.launches.size());
  if (run_.starts != nullptr) run_.starts->keep(index, plan, run_);
  std::vector<Argument> arguments = plan.arguments;
  std::vector<Allocation*> copies;
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Type* type = kernel.parameters[i]->type;
    if (!type->is(Kind::Struct)) continue;
    Allocation& object = run_.memory.find(arguments[i].bits);
    Allocation& copy = *copies.emplace_back(&run_.memory.allocate(Region::Argument, type->size()));
    if (object.holds(offsetOf(arguments[i].bits), copy.size))
      copy.bytes.copy(0, object.bytes, u64(offsetOf(arguments[i].bits)), copy.size);
    copy.is_doubtful = object.is_doubtful;
    arguments[i].bits = pointerTo(copy.id);
  }

  Monitor monitor(run_, machine_, plan, again, std::move(report), bindings, watched_);
  machine_.prepare(monitor, plan.grid, plan.block, again != nullptr ? again->onlooker : nullptr,
                   run_.request.turns);
  const u64 deadline = budget.deadline();
  const bool backward =
      run_.request.turns == Turns::WarpsBackward || run_.request.turns == Turns::ThreadsBackward;
  const auto runBlock = [&](u64 block) {
    if (backward) block = volume<u64>(plan.grid) - 1 - block;
    const std::optional<u32> watched = monitor.startBlock(block);
    machine_.run(kernel, arguments, unflatten(block, plan.grid), watched);
    return monitor.endBlock();
  };
  std::optional<Diagnostic> obstacle;
  try {
    if (plan.is_cooperative && run_.factsOf(kernel).syncs_grid)
      runTogether(plan, arguments, backward, monitor, machine_, budget);
    else if (again != nullptr && (again->blocks || again->original->complete))
      runAgain(*again, budget, runBlock);
    else
      runOrSample(plan.grid, monitor.focusedBlock(), budget, runBlock);
  } catch (const KernelFault&) {
    monitor.endBlock();
  } catch (const CodeError& error) {
    if (again != nullptr || budget.isShortOfMemory()) throw;
    obstacle = error.diagnostic;
  }
  budget.setDeadline(deadline);
  LaunchOutcome outcome = monitor.finish(obstacle.has_value());
  outcome.obstacle = std::move(obstacle);
  for (Allocation* copy : copies) run_.memory.free(*copy);
  if (LaunchStart* start = run_.starts != nullptr ? run_.starts->find(index) : nullptr)
    start->footprints = std::move(outcome.footprints);
  return outcome;
}

}  // namespace gridscope::trace
