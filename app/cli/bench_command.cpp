#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/flag_values.hpp"
#include "app/cli/json_numbers.hpp"
#include "app/cli/output.hpp"
#include "app/cli/pick_bench.hpp"
#include "app/launch/numbers.hpp"
#include "app/recording/bench.hpp"
#include "app/recording/host_bench.hpp"
#include "app/ui/bench.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kDefaultSteps = 30;

int parseSteps(std::string_view text) {
  const auto steps = int(parseWhole(text, 1'000'000));
  if (steps == 0) throw InputError("0 is too small; the least is 1");
  return steps;
}

double rounded(double value) { return std::round(value * 1000) / 1000; }

Json kernelsJson(const std::vector<KernelTiming>& kernels) {
  Json list;
  for (const KernelTiming& kernel : kernels) {
    list.push_back({{"kernel", kernel.name},
                    {"threads", kernel.threads},
                    {"accesses", kernel.accesses},
                    {"check_ms", rounded(kernel.median_ms)},
                    {"threads_per_second", std::round(kernel.threadsPerSecond())}});
  }
  return list;
}

std::string kernelsText(const std::vector<KernelTiming>& kernels) {
  std::string text = fmt::format("{:14}  {:>10}  {:>11}  {:>9}  {:>16}\n", "checked kernel", "threads",
                                 "accesses", "median ms", "threads a second");
  for (const KernelTiming& kernel : kernels) {
    text +=
        fmt::format("{:14}  {:>10}  {:>11}  {:9.1f}  {:>16}\n", kernel.name, grouped(kernel.threads),
                    grouped(kernel.accesses), kernel.median_ms, grouped(toWide(kernel.threadsPerSecond())));
  }
  return text;
}

Json hostJson(const std::vector<HostTiming>& loops) {
  Json list;
  for (const HostTiming& loop : loops)
    list.push_back({{"loop", loop.name},
                    {"check_ms", rounded(loop.interpreted_ms)},
                    {"compiled_ms", rounded(loop.compiled_ms)}});
  return list;
}

std::string hostText(const std::vector<HostTiming>& loops) {
  std::string text =
      fmt::format("\n{:24}  {:>10}  {:>8}  {:>13}\n", "host loop", "checked ms", "-O2 ms", "times as long");
  for (const HostTiming& loop : loops)
    text += fmt::format("{:24}  {:10.1f}  {:8.1f}  {:13.1f}\n", loop.name, loop.interpreted_ms,
                        loop.compiled_ms, loop.interpreted_ms / loop.compiled_ms);
  return text;
}

Json picksJson(const std::vector<PickTiming>& picks) {
  Json list;
  for (const PickTiming& pick : picks) {
    list.push_back({{"program", pick.program},
                    {"run_ms", rounded(pick.run_ms)},
                    {"thread_ms", rounded(pick.thread_ms)},
                    {"element_ms", rounded(pick.element_ms)},
                    {"step_ms", rounded(pick.step_ms)},
                    {"scroll_ms", rounded(pick.scroll_ms)}});
  }
  return list;
}

std::string picksText(const std::vector<PickTiming>& picks) {
  std::string text = fmt::format("\n{:18}  {:>8}  {:>9}  {:>10}  {:>7}  {:>9}\n", "recorded program",
                                 "run ms", "thread ms", "element ms", "step ms", "scroll ms");
  for (const PickTiming& pick : picks)
    text += fmt::format("{:18}  {:8.0f}  {:9.1f}  {:10.1f}  {:7.1f}  {:9.1f}\n", pick.program, pick.run_ms,
                        pick.thread_ms, pick.element_ms, pick.step_ms, pick.scroll_ms);
  return text;
}

Json resultsJson(const BenchResults& results) {
  Json json{{"renderer", results.renderer},
            {"backend", name(results.backend)},
            {"floor_ms", rounded(results.floor.median_ms)}};
  for (const StepTiming& step : results.steps) {
    json[step.zoomed_in ? "zoomed_steps" : "steps"].push_back({{"view", choiceOf(step.view).name},
                                                               {"threads", jsonNumber(step.threads)},
                                                               {"step_ms", rounded(step.timing.median_ms)},
                                                               {"p99_ms", rounded(step.timing.p99_ms)}});
  }
  for (const RecorderTiming& recorder : results.recorders) {
    json["recorders"].push_back({{"backend", name(recorder.backend)},
                                 {"threads", recorder.threads},
                                 {"record_ms", rounded(recorder.timing.median_ms)}});
  }
  if (results.memory_before && results.memory_after) {
    json["resident_mb"] = {{"before", rounded(results.memory_before->resident_mb)},
                           {"after", rounded(results.memory_after->resident_mb)},
                           {"peak", rounded(results.memory_after->peak_mb)}};
  }
  return json;
}

std::string resultsText(const BenchResults& results) {
  std::string text =
      fmt::format("{}, {} recorder, 1920x1080\nfloor: {:.2f} ms\n\n{:4}  {:9}  {:>29}  {:>9}  {:>8}  {:>6}\n",
                  results.renderer, name(results.backend), results.floor.median_ms, "view", "camera",
                  "threads", "median ms", "p99 ms", "floors");
  for (const StepTiming& step : results.steps) {
    text += fmt::format("{:4}  {:9}  {:>29}  {:9.2f}  {:8.2f}  {:6.1f}\n", choiceOf(step.view).name,
                        step.zoomed_in ? "zoomed in" : "fitted", grouped(step.threads), step.timing.median_ms,
                        step.timing.p99_ms, step.timing.median_ms / results.floor.median_ms);
  }
  text += fmt::format("\n{:8}  {:>10}  {:>9}\n", "recorder", "threads", "median ms");
  for (const RecorderTiming& recorder : results.recorders) {
    text += fmt::format("{:8}  {:>10}  {:9.2f}\n", name(recorder.backend), grouped(recorder.threads),
                        recorder.timing.median_ms);
  }
  if (results.memory_before && results.memory_after) {
    text += fmt::format(
        "\nresident: {:.0f} MB before the timed steps, {:.0f} MB after, {:.0f} MB at the peak\n",
        results.memory_before->resident_mb, results.memory_after->resident_mb, results.memory_after->peak_mb);
  }
  return text;
}

int runBench(const Arguments& arguments) {
  const int steps = arguments.read("--steps", parseSteps).value_or(kDefaultSteps);
  const std::optional<Backend> backend = readBackend(arguments);
  // The window comes first, so that its memory is measured alone.
  const auto window = arguments.has("--kernels") ? std::nullopt : std::optional(measureSteps(backend, steps));
  const std::vector<KernelTiming> kernels = measureKernels(std::min(steps, 5));
  const std::vector<PickTiming> picks = measurePicks(std::min(steps, 5));
  const std::vector<HostTiming> loops = measureHostLoops(std::min(steps, 3));
  if (arguments.has("--json")) {
    Json json = window ? resultsJson(*window) : Json::object();
    json["kernels"] = kernelsJson(kernels);
    json["picks"] = picksJson(picks);
    json["host_loops"] = hostJson(loops);
    writeOut(json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
  } else {
    writeOut((window ? resultsText(*window) + "\n" : "") + kernelsText(kernels) + hostText(loops) +
             picksText(picks));
  }
  return kExitSuccess;
}

}  // namespace

Command benchCommand() {
  return {"bench",
          "Time slider steps at several launch sizes, and the checking of kernels",
          {{"--json", "", "Print JSON"},
           {"--steps", "N", "How many slider steps to time at each size"},
           {"--kernels", "", "Time only the checking of code, which needs no display"},
           backendFlag()},
          {"bench", "bench --backend cpu --json"},
          runBench};
}

}  // namespace gridscope
