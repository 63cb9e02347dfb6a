// Scripts rely on these keys: add to them, but never rename or remove one.
#include "app/cli/explanation.hpp"
#include "app/cli/json_numbers.hpp"
#include "app/launch/working.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

Json launchJson(const Launch& launch) {
  return {{"grid", jsonDim3(launch.grid)},
          {"block", jsonDim3(launch.block)},
          {"shared_bytes", launch.shared_bytes},
          {"registers", launch.registers}};
}

void addProblems(Json& json, const Explanation& explanation) {
  json["valid"] = explanation.problems.empty();
  json["problems"] = Json::array();
  if (explanation.problems.empty()) return;
  for (const Problem& problem : explanation.problems) {
    json["problems"].push_back({{"rule", problem.rule}, {"message", problem.message}});
  }
  for (const CudaError& error : cudaErrors(explanation.problems.front())) {
    json["cuda_errors"].push_back({{"name", error.name},
                                   {"text", error.text},
                                   {"versions", error.versions.empty() ? "all" : error.versions}});
  }
  if (explanation.nearest) json["nearest_legal"] = launchJson(*explanation.nearest);
  if (explanation.swapped) json["swapped"] = launchJson(*explanation.swapped);
}

void addCounts(Json& json, const Explanation& explanation) {
  const Counts& counts = *explanation.counts;
  json["blocks"] = jsonNumber(counts.blocks);
  json["threads"] = jsonNumber(counts.threads);
  json["warps"] = jsonNumber(counts.warps);
  if (!explanation.knows_work) return;
  json["active_threads"] = jsonNumber(counts.active_threads);
  json["idle_threads"] = jsonNumber(counts.idle_threads);
  if (explanation.damage) json["uncovered_elements"] = jsonNumber(counts.uncovered_elements);
  json["full_warps"] = jsonNumber(counts.full_warps);
  json["divergent_warps"] = jsonNumber(counts.divergent_warps);
  json["idle_warps"] = jsonNumber(counts.idle_warps);
  if (const auto& damage = explanation.damage)
    json["without_guard"] = {{"past_end", jsonNumber(damage->past_end)},
                             {"wrapped", jsonNumber(damage->wrapped)}};
}

Json occupancyJson(const Occupancy& occupancy) {
  Json limiters = Json::array();
  for (const Limiter limiter : occupancy.limitedBy()) limiters.push_back(name(limiter));
  return {{"blocks_per_sm", occupancy.blocks()},
          {"warps_per_sm", occupancy.warps()},
          {"limited_by", limiters},
          {"max_warps_per_sm", occupancy.sm.warps}};
}

void addThread(Json& json, const Explanation& explanation) {
  const Scene& scene = explanation.scene;
  const SelectedThread& thread = *explanation.thread;
  const ThreadRecord& record = thread.record;
  json["thread"] = {{"block_idx", jsonDim3(record.block_idx)},
                    {"thread_idx", jsonDim3(record.thread_idx)},
                    {"global", jsonDim3(record.global)},
                    {"active", record.active},
                    {"index", jsonNumber(record.index)},
                    {"thread_id", jsonNumber(threadId(scene.launch, record.block_idx, record.thread_idx))},
                    {"warp", thread.warp},
                    {"lane", record.lane}};
  Json& warp = json["selected_warp"] = {{"state", name(thread.warp_state)}, {"lanes", thread.warp_lanes}};
  if (!explanation.run || (thread.warp_use && !thread.warp_use->is_shared)) {
    const u32 bytes = thread.warp_use ? thread.warp_use->bytes : scene.element_bytes;
    warp["element_bytes"] = bytes;
    warp["elements"] = thread.pieces(bytes);
    warp["sectors"] = thread.pieces(kSectorBytes);
    warp["lines"] = thread.pieces(kLineBytes);
  }
  if (explanation.run) {
    if (thread.warp_use) json["selected_warp"]["access"] = thread.warp_use->what;
    json["thread"].erase("index");
    if (thread.touched)
      json["thread"].update({{"index", thread.touched->index}, {"array", thread.touched->buffer}});
    return;
  }
  json["overflows"] = Json::array();
  for (const Overflow& overflow : findOverflows(scene.launch, record)) {
    json["overflows"].push_back(
        {{"name", overflow.name}, {"type", overflow.type}, {"wrapped", overflow.wrapped}});
  }
}

}  // namespace

std::string explanationJson(const Explanation& explanation) {
  const Launch& launch = explanation.scene.launch;
  Json json = {{"grid", jsonDim3(launch.grid)},       {"block", jsonDim3(launch.block)},
               {"data", jsonDim3(launch.data)},       {"order", choiceOf(launch.order).name},
               {"shared_bytes", launch.shared_bytes}, {"registers", launch.registers},
               {"arch", launch.arch->name},           {"arch_confirmed", launch.arch->confirmed}};
  if (const CodeRun* run = explanation.run.get()) {
    if (run->ranMain()) json.erase("data");
    json.erase("order");
    if (launch.registers == 0) json.erase("registers");
    json["kernel"] = run->launch()->kernel;
    json["static_shared_bytes"] = launch.static_shared_bytes;
    json["complete"] = run->launch()->complete;
  }
  addProblems(json, explanation);
  if (explanation.counts) addCounts(json, explanation);
  if (explanation.occupancy) json["occupancy"] = occupancyJson(*explanation.occupancy);
  if (launch.gpu != nullptr) json["gpu"] = launch.gpu->name;
  if (const auto& waves = explanation.waves) {
    json["waves"] = {{"sms", waves->sms},
                     {"blocks_per_wave", waves->blocksPerWave()},
                     {"count", jsonNumber(waves->count)},
                     {"last_wave_blocks", waves->last_wave_blocks},
                     {"last_wave_idle_sms", waves->idleSmsInLastWave()}};
  }
  if (explanation.thread) addThread(json, explanation);

  // One key a line reads better than one number a line.
  std::string text;
  for (const auto& entry : json.items()) {
    text += (text.empty() ? "{\n  \"" : ",\n  \"") + entry.key() +
            "\": " + entry.value().dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  return text + "\n}\n";
}

}  // namespace gridscope
