#include "app/scene/code_run.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "app/launch/launch_code.hpp"
#include "app/launch/problems.hpp"

namespace gridscope {
namespace {

// A long buffer's cells start at a multiple of this, so that most scrolling needs no new run.
constexpr u64 kCellStride = kMostCells / 8;

std::string startingKernel(const Scene& scene) {
  const int rank = std::max(scene.launch.rank(), 2);
  std::string text = fmt::format(
      "__global__ void twice(float* in, float* out,\n"
      "                      int width, int height{}) {{\n",
      rank == 3 ? ",\n                      int depth" : "");
  for (int axis = 0; axis < rank; ++axis)
    text += fmt::format("  int {0} = blockIdx.{0}*blockDim.{0} + threadIdx.{0};\n", "xyz"[axis]);
  const std::string body = fmt::format("{0}int i = {1};\n{0}out[i] = 2 * in[i];\n",
                                       scene.guard ? "    " : "  ", indexFormula(rank, scene.launch.order));
  return text + (scene.guard ? fmt::format("  if ({}) {{\n{}  }}\n", guardFormula(rank), body) : body) +
         "}\n";
}

template <class Site, class Matches>
const Site* nearest(const std::vector<Site>& sites, const SitePick& pick, Matches matches) {
  const auto distance = [&](const Site& site) { return std::abs(i64{site.where.line} - i64{pick.line}); };
  const Site* best = nullptr;
  for (const Site& site : sites) {
    if (!matches(site) || (!pick.text.empty() && site.text != pick.text)) continue;
    if (best == nullptr || distance(site) < distance(*best)) best = &site;
  }
  return best;
}

Focus focusOf(const Scene& scene, const CodeRun* last) {
  const CodeView& view = scene.code.view;
  Focus focus;
  const bool selected =
      scene.selection && hasLegalShape(scene.launch) && scene.launch.hasThread(*scene.selection);
  focus.thread = selected ? *scene.selection : Dim3{};
  if (view.element) {
    focus.buffer = view.element->buffer;
    focus.element = view.element->index;
  }
  if (last == nullptr || last->launch() == nullptr) return focus;
  if (const AccessReport* access = last->access(view.site)) focus.site = access->site;
  if (const BranchReport* branch = last->branch(view.site)) focus.site = branch->site;
  for (const BufferReport& buffer : last->launch()->buffers) {
    const auto camera = view.cameras.find(buffer.name);
    if (buffer.elements <= kMostCells || camera == view.cameras.end()) continue;
    const u64 first = std::min(camera->second.first, buffer.elements - 1) / kCellStride * kCellStride;
    if (first > 0) focus.first_elements[buffer.name] = first;
  }
  return focus;
}

HostLaunch shapeOf(const auto& launch) { return {launch.grid, launch.block, launch.shared_bytes}; }

void setSliders(Scene& scene, const HostLaunch& launch) {
  scene.launch.grid = launch.grid;
  scene.launch.block = launch.block;
  scene.launch.shared_bytes = std::min(launch.shared_bytes, kMaxDim3Component);
  scene.sizing = Sizing::DataFollows;
  applySizing(scene);
}

void adopt(Scene& scene, const LaunchReport& launch) {
  setSliders(scene, shapeOf(launch));
  scene.code.host_launch = shapeOf(scene.launch);
}

void lookAfresh(Scene& scene) {
  scene.code.view = {
      .pane = scene.code.view.pane == CodePane::Element ? CodePane::Verdict : scene.code.view.pane,
      .shows_values = scene.code.view.shows_values};
  scene.selection = Dim3{};
  scene.viewpoint.flat.reset();
}

}  // namespace

Request CodeQuery::whole() const {
  Request filled = request;
  filled.files = sources.files();
  return filled;
}

CodeRun::CodeRun(CodeQuery asked, Report answer) : query(std::move(asked)), report(std::move(answer)) {
  if (!report.detail) return;
  for (const BlockDetail& block : report.detail->blocks) {
    MarkSummary summary;
    for (const u8 thread : block.marks) {
      summary.any |= thread;
      summary.has_idle |= isIdle(thread);
      summary.has_unbranched |= (thread & (mark::kTaken | mark::kNotTaken)) == 0;
    }
    block_marks.push_back(summary);
    marks.any |= summary.any;
    marks.has_idle |= summary.has_idle;
    marks.has_unbranched |= summary.has_unbranched;
  }
}

bool CodeRun::answers(const CodeQuery& asked) const {
  return asked.sources == query.sources && sameRun(query.request, asked.request, ranMain()) &&
         asked.request.focus == query.request.focus &&
         asked.request.chosen_launch == query.request.chosen_launch;
}

const LaunchReport* CodeRun::launch() const {
  return launchIndex() < report.launches.size() ? &report.launches[launchIndex()] : nullptr;
}

bool CodeRun::hasThreads() const {
  const LaunchReport* chosen = launch();
  return report.detail && chosen != nullptr && chosen->valid &&
         report.detail->buffers.size() == chosen->buffers.size() &&
         hasLegalShape({.grid = chosen->grid, .block = chosen->block});
}

const AccessReport* CodeRun::access(const std::optional<SitePick>& pick) const {
  if (!pick || launch() == nullptr) return nullptr;
  return nearest(launch()->accesses, *pick, [&](const AccessReport& each) {
    return SiteKind(each.use) == pick->kind &&
           (pick->buffer.empty() || launch()->buffers[each.buffer].name == pick->buffer);
  });
}

const BranchReport* CodeRun::branch(const std::optional<SitePick>& pick) const {
  if (!pick || pick->kind != SiteKind::Branch || launch() == nullptr) return nullptr;
  return nearest(launch()->branches, *pick, [](const BranchReport&) { return true; });
}

Sources sourcesOf(const Scene& scene) {
  if (!scene.code.sources.empty()) return scene.code.sources;
  return Sources({SourceFile{"kernel.cu", startingKernel(scene)}});
}

CodeQuery queryFor(const Scene& scene, const CodeRun* last) {
  const Code& code = scene.code;
  const Launch& launch = scene.launch;
  return {sourcesOf(scene),
          {.arch = std::string(launch.arch->name),
           .sms = launch.smCount(),
           .grid = launch.grid,
           .block = launch.block,
           .data = launch.data,
           .shared_bytes = launch.shared_bytes,
           .runs_main = code.runs_main,
           .arguments = splitArguments(code.arguments),
           .chosen_launch = code.view.launch,
           .what_if = asksWhatIf(scene),
           .kernel = code.kernel,
           .values = code.values,
           .sizes = code.sizes,
           .fills = code.fills,
           .focus = focusOf(scene, last)}};
}

bool asksWhatIf(const Scene& scene) {
  return scene.code.host_launch && *scene.code.host_launch != shapeOf(scene.launch);
}

void endWhatIf(Scene& scene) {
  if (scene.code.host_launch) setSliders(scene, *scene.code.host_launch);
}

void followRun(Scene& scene, const CodeRun& run) {
  const Report& report = run.report;
  if (run.ranMain() && run.launch() != nullptr) {
    if (!asksWhatIf(scene)) adopt(scene, *run.launch());
  } else if (report.diagnostics.empty()) {  // else it may be back with the next keystroke
    scene.code.host_launch.reset();
    scene.code.view.launch = 0;
  }
}

void chooseLaunch(Scene& scene, const CodeRun& run, u32 launch) {
  if (!run.ranMain() || launch >= run.report.launches.size() || launch == scene.code.view.launch) return;
  lookAfresh(scene);
  scene.code.view.launch = launch;
  adopt(scene, run.report.launches[launch]);
}

void chooseKernel(Scene& scene, const KernelOffer& kernel) {
  Code& code = scene.code;
  lookAfresh(scene);
  code.runs_main = false;
  code.host_launch.reset();
  code.kernel = kernel.name;
  code.values = kernel.values;
  code.sizes = kernel.sizes;
  if (!kernel.grid && !kernel.block) return;
  setSliders(scene, {kernel.grid.value_or(scene.launch.grid), kernel.block.value_or(scene.launch.block),
                     kernel.shared_bytes});
  scene.sizing = Sizing::Free;
}

void foldLaunch(Scene& scene, u32 axes) {
  Launch& launch = scene.launch;
  for (int axis = int(axes); axis < 3; ++axis) {
    launch.block.x =
        u64(std::min<Wide>(Wide(launch.block.x) * std::exchange(launch.block[axis], 1), kMaxDim3Component));
    launch.data.x =
        u64(std::min<Wide>(Wide(launch.data.x) * std::exchange(launch.data[axis], 1), kMaxDataExtent));
  }
  launch.grid = fittedGrid(launch.data, launch.block);
  applySizing(scene);
  lookAfresh(scene);
}

Span kernelPlace(const CodeRun& run, const LaunchReport& launch) {
  const auto found = std::ranges::find_if(run.report.kernels, [&](const KernelOffer& kernel) {
    return ("::" + kernel.name.substr(0, kernel.name.find('<'))).ends_with("::" + launch.kernel);
  });
  return found == run.report.kernels.end() ? launch.where : found->where;
}

SitePick pickOf(const LaunchReport& launch, const AccessReport& access) {
  return {SiteKind(access.use), access.where.line, access.text, launch.buffers[access.buffer].name};
}

SitePick pickOf(const BranchReport& branch) { return {SiteKind::Branch, branch.where.line, branch.text}; }

Scene sceneOfSources(std::vector<SourceFile> files) {
  for (SourceFile& file : files) file.text = withPlainNewlines(file.text);
  Scene scene{.selection = Dim3{}, .tab = Tab::Code};
  if (std::ranges::none_of(files,
                           [](const SourceFile& file) { return file.text.find(".y") != std::string::npos; }))
    foldLaunch(scene, 1);
  scene.code.sources = Sources(std::move(files));
  return scene;
}

}  // namespace gridscope
