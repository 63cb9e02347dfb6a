#include "app/layout/code/traced.hpp"

#include <fmt/format.h>

#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

Scene asRun(Scene scene, const LaunchReport& launch) {
  scene.launch.grid = launch.grid;
  scene.launch.block = launch.block;
  scene.launch.data = scene.launch.extent();  // the code has its own idea of the data
  scene.guard = true;
  scene.view = View::Flat;
  scene.scope = Scope::Thread;
  scene.label = Label::Index;
  scene.color_by = codeColoring(scene);
  return scene;
}

}  // namespace

Paint paintOf(Trouble trouble, const Theme& theme) {
  const auto like = [&](Mark mark, Stripes stripes) {
    const MarkStyle style = styleOf(mark, theme);
    return Paint{style.fill, style.hatch, stripes};
  };
  switch (trouble) {
    case Trouble::OutOfBounds: return like(Mark::PastEnd, Stripes::Crossed);
    case Trouble::Contested: return {rgb(0xffdf4d), rgb(0xdba400), Stripes::Upright};
    case Trouble::Faulty: return {rgb(0x8f2497), rgb(0xb659bd), Stripes::Level};
    case Trouble::Unwritten: return like(Mark::Uncovered, Stripes::Crossed);
    case Trouble::Idle: return like(Mark::Stopped, Stripes::Rising);
    case Trouble::Skipped: break;
  }
  return {theme.line, theme.paper, Stripes::Falling};
}

Legend::Entry legendEntry(const Paint& paint, std::string text) {
  return {{paint.fill}, std::move(text), paint.hatch, paint.stripes};
}

std::optional<Trouble> errorIn(u8 marks) {
  if ((marks & mark::kOutOfBounds) != 0) return Trouble::OutOfBounds;
  if ((marks & mark::kContested) != 0) return Trouble::Contested;
  if ((marks & mark::kFaulty) != 0) return Trouble::Faulty;
  return std::nullopt;
}

Paint branchPaint(u8 marks, const Theme& theme) {
  const auto tinted = [&](u32 hue, double more) {
    return mix(theme.paper, hueColor(hue), theme.tint + more);
  };
  switch (marks & (mark::kTaken | mark::kNotTaken)) {
    case mark::kTaken: return {tinted(3, 0.12)};
    case mark::kNotTaken: return {tinted(1, 0), tinted(1, 0.35), Stripes::Level};
    case mark::kTaken | mark::kNotTaken: return {tinted(0, 0), tinted(0, 0.25), Stripes::Upright};
    default: return paintOf(Trouble::Idle, theme);
  }
}

Traced::Traced(const Scene& shown, const CodeRun& its_run)
    : run(its_run),
      launch(*run.launch()),
      detail(*run.report.detail),
      scene(asRun(shown, launch)),
      theme(themeOf(scene.theme)),
      palette(scene, nullptr),
      focus(run.query.request.focus->thread.value_or(Dim3{})),
      access(run.access(scene.code.view.site)),
      branch(run.branch(scene.code.view.site)) {
  if (!scene.launch.hasThread(focus)) focus = {};
  if (branch != nullptr && branch->site != run.query.request.focus->site) branch = nullptr;  // not marked yet
  scene.outline_warps |= branch != nullptr;
}

const BlockDetail* Traced::block(Dim3 block_idx) const {
  const auto number = flatten<u64>(block_idx, launch.grid);
  const auto found = std::ranges::lower_bound(detail.blocks, number, {}, &BlockDetail::block);
  return found != detail.blocks.end() && found->block == number ? &*found : nullptr;
}

Dim3 Traced::globalOf(ThreadPlace thread) const {
  return globalPosition(unflatten(thread.block, launch.grid), launch.block,
                        unflatten(thread.place, launch.block));
}

Color Traced::colorOf(Dim3 global) const {
  const Dim3 thread_idx = global % launch.block;
  return palette.fillOfWorker({.block_idx = global / launch.block,
                               .thread_idx = thread_idx,
                               .lane = flatten<u32>(thread_idx, launch.block) % kWarpSize});
}

std::optional<size_t> Traced::bufferNamed(std::string_view name) const {
  const auto found = std::ranges::find(launch.buffers, name, &BufferReport::name);
  return found == launch.buffers.end() ? std::nullopt : std::optional(size_t(found - launch.buffers.begin()));
}

std::string Traced::nameOf(Dim3 global) const {
  return fmt::format("thread {} of block {}", coordinates(scene, global % launch.block),
                     coordinates(scene, global / launch.block));
}

ColorBy codeColoring(const Scene& scene) {
  return std::ranges::count(kCodeColorings, scene.color_by) > 0 ? scene.color_by : ColorBy::Block;
}

std::string briefValue(double value) {
  const bool whole = std::abs(value) < 1e7 && value == std::floor(value);
  return whole ? std::to_string(i64(value)) : fmt::format("{:.3g}", value);
}

std::string fitted(std::string_view text, double width, Face face, double size, const MeasureText& measure) {
  if (text.empty() || measure(text, face, size) <= width) return std::string(text);
  return wrapText(text.substr(0, 400), width - size, face, size, measure).front() + "…";
}

}  // namespace gridscope
