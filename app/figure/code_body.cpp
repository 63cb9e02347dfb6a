// The figure of the Code tab: the source over its verdict, and beside them what the threads did.
#include <fmt/format.h>

#include <set>

#include "app/figure/bodies.hpp"
#include "app/figure/shapes.hpp"
#include "app/figure/typeset.hpp"
#include "app/launch/numbers.hpp"
#include "app/layout/code/arrangement.hpp"
#include "app/layout/code/buffers_drawing.hpp"
#include "app/layout/code/flow_view.hpp"
#include "app/layout/code/lanes_drawing.hpp"
#include "app/layout/code/phase_bar.hpp"
#include "app/layout/code/source_drawing.hpp"
#include "app/layout/code/threads_view.hpp"
#include "app/layout/code/time_view.hpp"
#include "app/layout/code/traffic_table.hpp"
#include "app/layout/code/wrapped_source.hpp"
#include "app/scene/code_verdict.hpp"

namespace gridscope {
namespace {

constexpr double kCodeGap = 18;
constexpr double kWrappedSize = 10;  // lines are broken, rather than set smaller than this

struct Excerpt {
  double size = 15;
  size_t first = 0;
  size_t lines = 0;
};

// The lines around `line` that fit, from the kernel's `head` if that is near, in the largest type that cuts
// none off.
Excerpt excerptOf(const SourceText& text, size_t line, size_t head, Vec2 most) {
  constexpr double kLeast = 8;
  constexpr double kLeastToShowAll = 11;
  const size_t lines = text.lines() - (text.text().ends_with('\n') ? 1 : 0);
  for (Excerpt excerpt;; --excerpt.size) {
    const SourceFrame frame(text, {}, excerpt.size);
    excerpt.lines = std::min(lines, size_t((most.y - 10) / frame.pitch.y));
    const size_t before =
        head <= line && line - head + 4 <= excerpt.lines ? line - head + 1 : excerpt.lines / 3;
    excerpt.first = std::min(line - std::min(line, before), lines - excerpt.lines);
    size_t widest = 0;
    for (size_t i = 0; i < excerpt.lines; ++i)
      widest = std::max(widest, columnAfter(text.line(excerpt.first + i)));
    const bool fits = frame.gutter + frame.pitch.x * double(widest) + 8 <= most.x;
    if (excerpt.size <= kLeast || (fits && (excerpt.lines == lines || excerpt.size <= kLeastToShowAll)))
      return excerpt;
  }
}

// Just the kernel's lines that the block runs, in as large a type as holds them.
std::optional<Excerpt> excerptInTime(const SourceText& text, size_t first, size_t last, Vec2 most) {
  size_t widest = 0;
  for (size_t line = first; line <= last; ++line) widest = std::max(widest, columnAfter(text.line(line)));
  for (int points = 16; points >= int(kWrappedSize); --points) {
    const double size = points;
    const SourceFrame frame(text, {}, size);
    if (frame.gutter + frame.pitch.x * double(widest) + 8 <= most.x &&
        frame.pitch.y * double(last + 1 - first) + 10 <= most.y)
      return Excerpt{size, first, last + 1 - first};
  }
  return std::nullopt;
}

// Returns its frame.
Rect addSource(Drawing& drawing, const Scene& scene, const CodeRun& run, Vec2 most) {
  const Span interest = spanOfInterest(scene, run);
  const size_t file = interest.file < run.query.sources.files().size() ? interest.file : 0;
  const SourceText source(run.query.sources.files()[file].text);
  const SourceFrame smallest(source, {}, kWrappedSize);
  // A column is kept for line numbers that grow by a digit.
  const WrappedSource wrapped(source,
                              size_t(std::max((most.x - smallest.gutter - 8) / smallest.pitch.x - 1, 20.0)));
  const SourceText text(wrapped.text());
  const SourceNotes notes = wrapped.moved(notesOn(scene, run, file, source.text()));
  const auto rowOf = [&](const Span& where) {
    const bool is_here = where.file == file && where.line > 0;
    return is_here ? size_t(std::ranges::find(wrapped.numbers(), where.line) - wrapped.numbers().begin()) : 0;
  };
  const size_t head = run.launch() == nullptr ? 0 : rowOf(kernelPlace(run, *run.launch()));
  std::set<size_t> run_lines;
  if (scene.code.view.time && run.timeline() != nullptr) {
    std::map<u32, Span> places;
    for (const Timeline::Step& step : run.timeline()->steps) {
      if (step.where.file == file && step.where.line > 0) places.emplace(step.where.line, step.where);
    }
    for (const auto& [line, where] : places) run_lines.insert(rowOf(where));
  }
  const auto in_time =
      run_lines.empty() ? std::nullopt : excerptInTime(text, *run_lines.begin(), *run_lines.rbegin(), most);
  const auto [size, first, shown] = in_time.value_or(excerptOf(text, rowOf(interest), head, most));
  const SourceFrame whole(text, {}, size);
  const Rect frame{Vec2(0), {most.x, whole.pitch.y * double(shown) + 10}};
  const Theme& theme = themeOf(scene.theme);
  drawing.add(Box{frame, {}, theme.line, 1, 6});
  const Rect area{frame.min + 1.0, frame.max - Vec2(1, 5)};
  append(drawing,
         drawSource({text, area, size, {0, whole.pitch.y * double(first)}}, notes, theme, wrapped.numbers()));
  return frame;
}

// "scale<<<(3, 2), (4, 3)>>>(out[55], n = 55)"
std::string launchLine(const LaunchReport& launch) {
  const int rank = Launch{launch.grid, launch.block, kOnes}.rank();
  const auto size = [&](Dim3 value) { return rank == 1 ? decimal(value.x) : "dim3" + tuple(value, rank); };
  std::string given;
  for (const Parameter& parameter : launch.parameters) {
    given += (given.empty() ? "" : ", ") + parameter.name +
             (parameter.is_buffer ? "[" + parameter.value + "]" : " = " + parameter.value);
  }
  return fmt::format("{}<<<{}, {}{}>>>({})", launch.kernel, size(launch.grid), size(launch.block),
                     launch.shared_bytes > 0 ? ", " + decimal(launch.shared_bytes) : "", given);
}

Drawing drawMoment(const Traced& traced, Vec2 room) {
  const Rect bar{{0, room.y - kPhaseBarHeight}, room};
  const Rect left{Vec2(0), {0.52 * room.x, bar.min.y - 6}};
  const double lower =
      std::min(std::max(BlockAtWork::heightFor(traced, left.size().x / 2), trafficHeight(traced)),
               0.42 * left.size().y);
  Drawing drawing = PhaseBar(traced, bar).draw(measureText);
  const double top = addSource(drawing, traced.scene, traced.run, left.size() - Vec2(0, lower + 4)).max.y + 4;
  const TimeArrangement parts =
      arrangeTime(traced, {{left.max.x + kCodeGap, -6}, {room.x, left.max.y}}, Rect{{0, top}, left.max});
  append(drawing, drawTime(traced, parts, measureText));
  return drawing;
}

}  // namespace

Body drawCode(const Subject& subject, Vec2 room) {
  const Scene& scene = subject.scene;
  const CodeRun& run = *subject.run;
  const Theme& theme = themeOf(scene.theme);
  if (run.hasThreads()) {
    const Traced traced(scene, run);
    if (const Flow* flow = scene.code.view.shows_flow ? flowOf(traced) : nullptr)
      return {drawFlow(traced, *flow, {Vec2(0), room}, measureText)};
    if (scene.code.view.time && run.timeline() != nullptr) return {drawMoment(traced, room)};
  }
  Drawing drawing;
  if (run.launch() != nullptr) {
    Drawing line;
    const double height =
        addParagraph(line, {Vec2(0), {room.x, 44}}, launchLine(*run.launch()), 15, theme.ink, Face::Mono) +
        10;
    append(drawing, std::move(line), {0, -height});
    room.y -= height;
  }
  Rect left{Vec2(0), {0.48 * room.x, room.y}};
  const Rect right{{left.max.x + kCodeGap, -6}, room};
  if (run.hasThreads()) {
    const Traced traced(scene, run);
    // Three views are too many for one column.
    const double lanes =
        scene.show_memory && scene.code.view.shows_threads ? std::min(lanesHeight(traced), 170.0) : 0;
    Arrangement parts = arrangeViews(traced, right, 4, lanes == 0);
    if (lanes > 0) parts.lanes = {{0, room.y - lanes}, left.max};
    left.max.y -= lanes;
    if (parts.threads) append(drawing, ThreadsView(traced, *parts.threads, measureText).draw());
    if (parts.lanes) append(drawing, drawLanes(traced, *parts.lanes, measureText));
    if (parts.buffers) append(drawing, BuffersView(traced, *parts.buffers, measureText).draw());
  } else {
    addParagraph(drawing, right, whyNoThreads(run), 17, theme.muted);
  }
  const double share = verdictOf(run).remarks.empty() ? 0.8 : 0.62;
  left.min.y = addSource(drawing, scene, run, left.size() * Vec2(1, share)).max.y + 10;
  if (!subject.blank) append(drawing, drawVerdict(run, left, 14, theme, measureText));
  return {std::move(drawing)};
}

}  // namespace gridscope
