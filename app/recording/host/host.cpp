// main from start to end, its launches, and what it gets wrong by itself.
#include "app/recording/host/host.hpp"

#include <algorithm>

#include "app/launch/numbers.hpp"

namespace gridscope::trace {

using namespace lang;

Host::Host(Run& run, Programs programs, Launcher& launcher, bool is_survey)
    : run_(run),
      programs_(programs),
      launcher_(launcher),
      is_survey_(is_survey),
      machine_(programs.host, run.memory, run.budget, false),
      log_(run),
      origins_(run),
      handlers_(programs.host.functions.size() + 1) {
  machine_.prepare(*this);
  seed(1);
}

void Host::initializeGlobals() {
  try {
    machine_.run(*programs_.host.startup, {});
  } catch (const Crash& crash) {
    mistake(crash.where, "this divides by zero, which crashes the program");
  } catch (const Exit&) {
    mistake({}, "the program ends while its global variables are initialized");
  }
}

void Host::runMain() {
  std::vector<std::string> words = run_.request.arguments;
  const std::string& file = run_.request.files[0].name;
  words.insert(words.begin(), "./" + file.substr(0, file.rfind('.')));
  const u64 argv = allocate(Region::Host, 8 * (words.size() + 1));
  for (size_t i = 0; i < words.size(); ++i) {
    const u64 word = allocate(Region::Host, words[i].size() + 1);
    putText(word, SIZE_MAX, words[i]);
    put(argv + 8 * i, 8, word);
  }
  try {
    const std::array arguments{Argument{words.size()}, Argument{argv}};
    const auto status = i32(machine_.run(*programs_.host.main, arguments));
    finish(status);
    if (machine_.hasBranchedInDoubt()) run_.report.exit_status.reset();
  } catch (const Exit& exit) {
    const bool is_doubtful = machine_.isInDoubt() || machine_.hasBranchedInDoubt();
    if (is_doubtful) run_.note("The program ended early, perhaps only because work was skipped.");
    finish(is_doubtful ? std::nullopt : exit.status);
  } catch (const Crash& crash) {
    report(FindingKind::DivisionByZero, crash.where, "Host code divides by zero here, and crashes.");
    finish(std::nullopt);
  }
}

void Host::finish(std::optional<int> status) {
  run_.report.exit_status = status;
  if (!status) log_.forgetGaps();
  log_.judgeAll();
  for (const auto& [index, origins] : launch_origins_) origins_.explain(run_.report.launches[index], origins);
  if (run_.report.launches.empty() && !run_.report.kernels.empty())
    run_.note("The program launched no kernel.");
  if (!unflushed_.empty() && status) {
    run_.note(
        "The program ends before its kernel's printf output is shown, so that output is lost. Call "
        "cudaDeviceSynchronize() after the launch.");
  }
}

Finding* Host::report(FindingKind kind, Span where, std::string message) {
  std::vector<Finding>& findings = run_.report.findings;
  if (where.line == 0 && programs_.host.main != nullptr) where = programs_.host.main->where;
  const auto is_same = [&](const Finding& known) {
    return known.kind == kind && known.where.line == where.line && known.where.file == where.file;
  };
  if (machine_.isInDoubt() || findings.size() >= 100 || std::ranges::any_of(findings, is_same))
    return nullptr;
  return &findings.emplace_back(Finding{kind, where, std::move(message)});
}

void Host::crash(FindingKind kind, Span where, std::string message) {
  report(kind, where, std::move(message));
  throw Exit(std::nullopt);
}

std::string Host::nameOf(const Allocation& allocation, std::string_view otherwise) {
  return std::string(allocation.variable != nullptr && !allocation.variable->name.empty()
                         ? allocation.variable->name
                         : otherwise);
}

void Host::accessing(const Access& access) {
  const Allocation& allocation = *access.allocation;
  run_.budget.work += 300;
  if (machine_.isInDoubt() || is_survey_) return machine_.addDoubt(true);
  const std::string text = run_.text(access.where);
  const char* verb = access.use == Use::Load ? "reads" : "writes";
  const std::string what = text.empty()             ? fmt::format("Host code {} memory", verb)
                           : access.type == nullptr ? fmt::format("{} {} memory", text, verb)
                                                    : fmt::format("Host code {} {}", verb, text);
  if (allocation.region == Region::Nowhere)
    crash(FindingKind::BadPointer, access.where,
          what + " through a pointer that is null or was never set, and crashes." +
              (text.find("argv") == std::string::npos ? "" : " Does main need more arguments?"));
  if (allocation.region == Region::Freed) {
    report(FindingKind::BadPointer, access.where, what + " after that memory was freed.");
  } else if (!allocation.isOnHost()) {
    const bool is_symbol = allocation.variable != nullptr;
    std::string message =
        what + (is_symbol ? ", which is on the device. Use cudaMemcpyToSymbol or cudaMemcpyFromSymbol."
                          : ", which is on the device, and crashes. Use a host array and cudaMemcpy, or "
                            "allocate with cudaMallocManaged.");
    if (!is_symbol) crash(FindingKind::WrongSide, access.where, std::move(message));
    report(FindingKind::WrongSide, access.where, std::move(message));
  } else if (allocation.holds(access.offsets[0], access.bytes)) {
    crash(FindingKind::BadPointer, access.where, what + ", which is part of a string literal, and crashes.");
  } else {
    const u64 size = access.type != nullptr ? std::max<u64>(access.bytes, 1) : 1;
    const std::string_view unit = access.type != nullptr ? "element" : "byte";
    const i64 place =
        access.type != nullptr
            ? access.offsets[0] / i64(size)
            : std::max(access.offsets[0], access.offsets[0] < 0 ? access.offsets[0] : i64(allocation.size));
    Finding* finding =
        report(FindingKind::OutOfBounds, access.where,
               fmt::format("{} at {} {}, but {} has only {}.", what, unit, place,
                           nameOf(allocation, "its allocation"), counted(allocation.size / size, unit)));
    if (finding != nullptr && allocation.suspect_size && place >= 0)
      allocation.suspect_size->blame(*finding, size > 1 && std::cmp_less(place, allocation.size));
  }
}

u64 Host::call(const Function& function, Arguments arguments, u32 /*lane*/) {
  Handler& handler = handlers_[function.id];
  if (handler == nullptr) {
    const Handlers& handlers = cFunctions().contains(function.name) ? cFunctions() : cudaFunctions();
    if (!handlers.contains(function.name)) unsupported(machine_.callSite(), function.name);
    handler = handlers.at(function.name);
  }
  calling_ = function.name;
  return handler(*this, arguments);
}

void Host::cutShort(Span loop) {
  run_.report.complete = false;
  log_.forgetGaps();
  if (loop.line != 0)
    run_.note(
        fmt::format("The host loop on line {} is too long to run whole, so it was cut short.", loop.line));
}

void Host::readUnset(const Variable& variable, u32 /*lane*/) {
  run_.budget.work += 20;
  if (Finding* finding = report(FindingKind::UnsetVariable, variable.where, ""))
    finding->message = "Host code " + readsUnset(variable);
}

void Host::readTooSoon(Span where) {
  report(FindingKind::MissingSync, where,
         fmt::format("Host code reads {} while the kernel that writes it may still be running, since a "
                     "launch returns at once. Call cudaDeviceSynchronize() first.",
                     run_.text(where)));
}

void Host::print(std::string text) {
  if (text.empty() || !run_.mayPrint(text.size())) return;
  std::vector<Printed>& output = run_.report.output;
  const bool doubtful = machine_.isInDoubt() || machine_.hasBranchedInDoubt();
  // A line that is printed in pieces is doubtful as a whole.
  if (output.empty() || output.back().thread ||
      (output.back().doubtful != doubtful && output.back().text.ends_with('\n'))) {
    output.push_back({std::move(text), std::nullopt, 0, doubtful});
    return;
  }
  std::string& last = output.back().text;
  if (const size_t line_end = doubtful && !output.back().doubtful ? last.rfind('\n') : std::string::npos;
      line_end != std::string::npos) {
    text.insert(0, last, line_end + 1);
    last.resize(line_end + 1);
    output.push_back({std::move(text), std::nullopt, 0, true});
    return;
  }
  last += text;
  output.back().doubtful |= doubtful;
}

const Function& Host::kernelAt(u64 pointer) {
  const auto& functions = programs_.host.functions;
  if (pointer - 1 >= functions.size() || !functions[size_t(pointer - 1)].is_kernel)
    mistake(machine_.callSite(), "this pointer does not lead to a kernel");
  const Function& kernel = functions[size_t(pointer - 1)];
  if (&programs_.host == &programs_.device) return kernel;
  for (const Function& twin : programs_.device.functions) {
    if (twin.is_kernel && twin.full_name == kernel.full_name && twin.type->name == kernel.type->name)
      return twin;
  }
  mistake(kernel.where, "the kernel {} is missing when __CUDA_ARCH__ is defined", kernel.name);
}

void Host::offer(const LaunchPlan& plan, Arguments shape) {
  const auto found = std::ranges::find(run_.report.kernels, plan.kernel->full_name, &KernelOffer::name);
  if (found == run_.report.kernels.end() || found->grid || found->block) return;
  const auto known = [&](const Argument& argument, Dim3 value) {
    const bool is_doubtful = argument.is_doubtful || run_.memory.find(argument.bits).is_doubtful;
    return is_doubtful || (is_survey_ && volume(value) == 0) ? std::nullopt : std::optional(value);
  };
  found->grid = known(shape[0], plan.grid);
  found->block = known(shape[1], plan.block);
  found->shared_bytes = plan.shared_bytes;
  std::vector<Binding> bindings;
  for (const Parameter& parameter : launcher_.describe(plan, bindings)) {
    if (parameter.value.empty() ||
        (parameter.value == "0" && (parameter.is_buffer || !run_.report.diagnostics.empty())))
      continue;
    if (parameter.is_buffer)
      found->sizes[parameter.name] = std::stoull(parameter.value);
    else
      found->values[parameter.name] = parameter.value;
  }
}

void Host::launch(const Node& node, Arguments arguments) {
  const Arguments shape = arguments.subspan(1, 4);
  const Function& kernel = kernelAt(arguments[0].bits);
  if (kernel.body == nullptr) return;
  LaunchPlan plan{&kernel,
                  node.where,
                  readDim3(run_.memory, shape[0].bits),
                  readDim3(run_.memory, shape[1].bits),
                  shape[2].bits,
                  most_shared_bytes_[arguments[0].bits]};
  plan.arguments.assign(arguments.begin() + 5, arguments.end());
  if (plan.arguments.size() != kernel.parameters.size()) plan.arguments.clear();
  for (const Argument& part : shape.first(3))
    plan.is_doubtful |= part.is_doubtful || run_.memory.find(part.bits).is_doubtful;
  offer(plan, shape);
  if (is_survey_) {
    for (const Argument& argument : plan.arguments)
      run_.memory.find(argument.bits).is_doubtful |= run_.memory.find(argument.bits).is_dynamic;
    return;
  }
  if (sticky_error_ != 0 || fault_ != 0) {
    return run_.note(
        fmt::format("The launch on line {} does not run, since an earlier kernel faulted.", node.where.line));
  }
  for (size_t i = 0; i < plan.arguments.size(); ++i) {
    const Allocation& given = run_.memory.find(plan.arguments[i].bits);
    if (!kernel.parameters[i]->type->is(Kind::Pointer) || !isBareSymbol(given)) continue;
    report(FindingKind::WrongSide, node.where,
           fmt::format("Host code does not have the device's address of {0}, so it cannot pass it. Use {0} "
                       "in the kernel by name, or ask cudaGetSymbolAddress.",
                       given.variable->name));
  }
  const Request& request = run_.request;
  plan.is_chosen = run_.report.launches.size() == request.chosen_launch;
  const bool is_what_if = plan.is_chosen && request.what_if;
  if (is_what_if) {
    plan.grid = request.grid;
    plan.block = request.block;
    plan.shared_bytes = request.shared_bytes;
  }
  if (!machine_.isRepeating()) run_.budget.renewDeadline();
  LaunchOutcome outcome = launcher_.launch(plan);
  if (!machine_.isRepeating()) run_.budget.renewDeadline();
  if (!outcome.report.valid) status(1);
  fault_ = outcome.error;
  if (fault_ != 0) log_.forgetGaps();
  if (const std::optional<u32> index = log_.add(outcome)) {
    LaunchOrigins origins = origins_.ofLaunch();
    run_.report.launches[*index].derivations = origins_.derivations(origins);
    if (!is_what_if) launch_origins_[*index] = std::move(origins);
  }
  std::ranges::move(outcome.output, std::back_inserter(unflushed_));
}

}  // namespace gridscope::trace
