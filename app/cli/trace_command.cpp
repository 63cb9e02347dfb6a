#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "app/cli/commands.hpp"
#include "app/cli/deck_flags.hpp"
#include "app/cli/json_numbers.hpp"
#include "app/cli/output.hpp"
#include "app/cli/program_flags.hpp"
#include "app/launch/parse_numbers.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

// Null for what is not a finite number.
Json valueJson(double value) {
  return value == std::floor(value) && std::abs(value) < 0x1p53 ? Json(i64(value)) : Json(value);
}

Json phasesJson(const LaunchReport& launch, const Timeline& timeline) {
  std::map<u32, std::vector<double>> shared;
  for (u32 i = 0; i < launch.buffers.size(); ++i) {
    if (launch.buffers[i].space == Space::Shared) shared[i].resize(size_t(launch.buffers[i].elements), NAN);
  }
  Json phases = Json::array();
  for (size_t phase = 0; phase < timeline.phases.size(); ++phase) {
    const Timeline::Summary summary = timeline.summaryOf(timeline.stepsOf(phase));
    Json json{{"active_threads", countLanes(summary.active)},
              {"reads", Json::object()},
              {"writes", Json::object()},
              {"shared", Json::object()}};
    for (const auto& [buffer, elements] : summary.reads)
      json["reads"][launch.buffers[buffer].name] = elements;
    for (const auto& [buffer, elements] : summary.writes)
      json["writes"][launch.buffers[buffer].name] = elements;
    timeline.forEachTouch(timeline.stepsOf(phase), [&](const Timeline::Touched& touch) {
      const auto array = shared.find(touch.buffer);
      if (array != shared.end() && u64(touch.element) < array->second.size())
        array->second[size_t(touch.element)] = touch.value;
    });
    for (const auto& [buffer, values] : shared) {
      Json& list = json["shared"][launch.buffers[buffer].name] = Json::array();
      for (const double value : values) list.push_back(valueJson(value));
    }
    phases.push_back(std::move(json));
  }
  return phases;
}

Json traceJson(const LaunchReport& launch, const Detail& detail) {
  Json json{
      {"kernel", launch.kernel},
      {"block_idx", jsonDim3(unflatten(detail.timeline->block, launch.grid))},
      {"complete", launch.complete && !detail.timeline->is_cut && (!detail.flow || detail.flow->is_complete)},
      {"phases", phasesJson(launch, *detail.timeline)}};
  if (!detail.flow) return json;
  json["value"] = valueJson(detail.flow->value);
  json["sources"] = json["lost"] = Json::object();
  for (size_t i = 0; i < launch.buffers.size(); ++i) {
    const Flow::Part& part = detail.flow->parts[i];
    if (!part.sources.empty()) json["sources"][launch.buffers[i].name] = part.sources;
    if (!part.lost.empty()) json["lost"][launch.buffers[i].name] = part.lost;
  }
  return json;
}

// "A[0-3, 8-11], B[4]"
std::string elementsText(const Json& arrays) {
  constexpr size_t kMostRuns = 8;
  std::vector<std::string> parts;
  for (const auto& [name, list] : arrays.items()) {
    const auto elements = list.get<std::vector<i64>>();
    std::vector<std::string> runs;
    for (size_t first = 0, end = 0; first < elements.size() && runs.size() <= kMostRuns; first = end) {
      for (end = first + 1; end < elements.size() && elements[end] == elements[end - 1] + 1;) ++end;
      runs.push_back(runs.size() == kMostRuns ? fmt::format("and {} more", grouped(elements.size() - first))
                     : end == first + 1       ? std::to_string(elements[first])
                                              : fmt::format("{}..{}", elements[first], elements[end - 1]));
    }
    parts.push_back(fmt::format("{}[{}]", name, fmt::join(runs, ", ")));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string traceText(const Json& trace, const LaunchReport& launch, const Timeline& timeline,
                      const Focus& focus) {
  std::string text =
      fmt::format("{}, block {}: {}\n", launch.kernel, tuple(unflatten(timeline.block, launch.grid)),
                  counted(trace["phases"].size(), "phase"));
  size_t number = 0;
  for (const Json& phase : trace["phases"]) {
    text += fmt::format("phase {}: {} of {} threads touch memory\n", ++number,
                        phase["active_threads"].get<u32>(), volume<u32>(launch.block));
    for (const char* use : {"reads", "writes"}) {
      if (!phase[use].empty()) text += fmt::format("  {} {}\n", use, elementsText(phase[use]));
    }
  }
  if (trace.contains("value")) {
    text += fmt::format("{}[{}] ends as {}, and comes from {}\n", focus.buffer, *focus.element,
                        trace["value"].dump(),
                        trace["sources"].empty() ? "no element of memory" : elementsText(trace["sources"]));
    if (!trace["lost"].empty())
      text += fmt::format("  read, but never reaching it: {}\n", elementsText(trace["lost"]));
  }
  if (!trace["complete"].get<bool>())
    text += "note: The launch is too large to follow whole, so this is only part.\n";
  return forTerminal(text);
}

int runTrace(const Arguments& arguments) {
  if (!arguments.file) throw InputError("trace needs a .cu file; see gridscope trace --help");
  // The thread is judged against the launch that runs, not the flags' own.
  Arguments unplaced = arguments;
  unplaced.given.erase("--at");
  std::vector<std::string> notes;
  const std::vector<Request> requests = readRequests(unplaced, notes);
  if (requests.size() > 1) throw InputError("the file has several kernels; pick one with --kernel");
  Request request = requests[0];
  request.chosen_launch = arguments.read("--launch", parseLaunchNumber).value_or(0);
  const Dim3 thread =
      arguments.read("--at", [](std::string_view text) { return parseDim3(text, 0, kMaxDataExtent); })
          .value_or(Dim3{});
  const std::optional<ElementPick> element = arguments.read("--element", parseElement);
  request.focus = {thread, element ? element->buffer : "",
                   element ? std::optional(element->index) : std::nullopt};
  const Report report = runRequest(arguments, request);
  if (!report.diagnostics.empty())
    throw InputError(whyStopped(request, report, fileNames(arguments, request)));
  if (request.chosen_launch >= report.launches.size()) {
    throw InputError(fmt::format("there is no launch {}; the program makes {}", request.chosen_launch + 1,
                                 report.launches.size()));
  }
  const LaunchReport& launch = report.launches[request.chosen_launch];
  if (!launch.valid) {
    writeError("CUDA refuses this launch, so no thread runs; gridscope check says why");
    return kExitFinding;
  }
  if (!inside(thread, launch.grid * launch.block))
    throw InputError(fmt::format("--at: {} is outside the launch's {} threads", tuple(thread),
                                 tuple(launch.grid * launch.block)));
  if (element) requireElement(launch, *element);
  if (!report.detail || !report.detail->timeline)
    throw InputError("this launch is too large to record, or its block runs too long");
  const Json trace = traceJson(launch, *report.detail);
  writeOut(arguments.has("--json") ? trace.dump(-1, ' ', true, Json::error_handler_t::replace) + "\n"
                                   : traceText(trace, launch, *report.detail->timeline, *request.focus));
  return kExitSuccess;
}

}  // namespace

Command traceCommand() {
  return {"trace",
          "Follow one block of a .cu file from barrier to barrier, and one value back to its sources",
          withProgramFlags({{"--launch", "N", "Which of main's launches, from 1"},
                            {"--element", "NAME[INDEX]", "Say where this element's value came from"}}),
          {"trace multiply.cu --at 4,0", "trace multiply.cu --element 'C[21]' --json"},
          runTrace,
          true,
          true};
}

}  // namespace gridscope
