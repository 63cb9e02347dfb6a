// One line a thread, as the classic first demos print. There may be 2^73 lines, so it scrolls by itself.
#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/stage/stage.hpp"

namespace gridscope {
namespace {

constexpr double kLineHeight = 22;

// The built-in variables, and what the kernel computes from them.
struct PrintedLine {
  std::vector<TextRun> given;
  std::vector<TextRun> computed;
};

PrintedLine printedLine(const Scene& scene, const ThreadRecord& thread) {
  const Theme& theme = themeOf(scene.theme);
  PrintedLine line{coloredCoordinates(scene, thread.block_idx, "blockIdx="), {}};
  for (TextRun& run : coloredCoordinates(scene, thread.thread_idx, " threadIdx="))
    line.given.push_back(std::move(run));
  if (scene.hides_answers) return line;
  for (int position = 0; position < scene.launch.rank(); ++position) {
    const int axis = axisAt(scene, position);
    line.computed.push_back(
        {fmt::format(" {}={}", "xyz"[axis], thread.global[axis]), theme.axis[size_t(axis)]});
  }
  line.computed.push_back({" index=" + decimal(thread.index), theme.ink});
  if (!thread.active) line.computed.push_back({" (outside)", theme.muted});
  return line;
}

// The list moves by whole rows, so what is left of a drag is kept for the next frame.
int draggedRows(const Contact& touch, double row_height) {
  if (!isDragging(touch)) return 0;
  float& owed = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("owed rows"));
  owed += float(ImGui::GetIO().MouseDelta.y / row_height);
  const auto rows = int(owed);
  owed -= float(rows);
  return rows;
}

void scrollBar(Painter& ui, const Rect& bar, Wide& first_row, Wide last_start, double shown_share) {
  const Contact touch = sense(ui, "printf scroll bar", bar);
  const double thumb = std::min(std::max(24.0, shown_share * bar.size().y), bar.size().y - 1);
  const double travel = bar.size().y - thumb;
  if (touch.held && ImGui::IsMousePosValid()) {
    const double fraction = (pointer().y - bar.min.y - thumb / 2) / travel;
    first_row = fraction >= 1 ? last_start : std::min(toWide(fraction * toDouble(last_start)), last_start);
  }
  const double top = bar.min.y + toDouble(first_row) / toDouble(last_start) * travel;
  ui.draw(Box{bar, ui.theme().panel, {}, 0, 6});
  ui.draw(Box{{{bar.min.x, top}, {bar.max.x, top + thumb}},
              touch.hovered || touch.held ? ui.theme().muted : ui.theme().hatch,
              {},
              0,
              6});
}

}  // namespace

void printfPane(Painter& ui, Session& session, const Rect& area, Wide& first_row, bool follow_selection) {
  const Scene scene = shownScene(session);
  const Launch& launch = scene.launch;
  const Theme& theme = ui.theme();
  const Wide total = volume(launch.extent());
  Rect list{area.min + Vec2(0, kHeadingHeight), area.max};
  // The last thread has the longest line. If that needs small type, every line is folded in two.
  const PrintedLine longest = printedLine(scene, threadAt(launch, launch.extent() - kOnes));
  const double room = list.size().x - 42;
  const double unfolded_size = sizeToFit(lengthOf(longest.given) + lengthOf(longest.computed), room, 15);
  const bool folded = unfolded_size < 12;
  const double size =
      !folded ? unfolded_size
              : std::max(kSmallestText,
                         sizeToFit(std::max(lengthOf(longest.given), lengthOf(longest.computed)), room, 15));
  const double row_height = folded ? 2 * kLineHeight - 4 : kLineHeight;
  const auto rows = u64(std::min(total, std::max<Wide>(toWide(list.size().y / row_height), 1)));
  const Wide last_start = total - rows;

  if (follow_selection && scene.selection && launch.hasThread(*scene.selection)) {
    const Wide row = threadId(launch, *scene.selection / launch.block, *scene.selection % launch.block);
    if (row < first_row || row >= first_row + rows) first_row = row - std::min<Wide>(row, rows / 2);
  }
  first_row = std::min(first_row, last_start);
  if (last_start > 0)
    scrollBar(ui, takeRight(list, 12), first_row, last_start, double(rows) / toDouble(total));
  const Contact touch = sense(ui, "printf lines", list);
  const int scrolled = 3 * wheelSteps() + draggedRows(touch, row_height);
  first_row = scrolled > 0 ? first_row - std::min<Wide>(first_row, u64(scrolled))
                           : std::min(first_row + u64(-scrolled), last_start);

  std::vector<Dim3> cells(rows);
  for (u64 row = 0; row < rows; ++row) cells[row] = positionOfThreadId(launch, first_row + row);
  const std::vector<ThreadRecord> threads = session.recording.lookUp(launch, cells);

  Drawing drawing;
  addHeading(drawing, theme, {area.min, {area.max.x, list.min.y}}, "printf",
             {counted(total, "line") + " by thread id", "a GPU prints them in any order",
              launch.rank() > 1 ? "written " + coordinateNames(scene) : ""});
  drawing.add(Clip{list});
  for (u64 row = 0; row < rows; ++row) {
    const Rect rect{list.min + Vec2(0, double(row) * row_height),
                    {list.max.x, list.min.y + double(row + 1) * row_height}};
    if (touch.hovered && rect.contains(pointer())) {
      session.hovered_next = cells[row];
      if (wasTapped(touch)) session.select(cells[row]);
    }
    if (cells[row] == session.hovered) drawing.add(Box{rect, theme.ink.withAlpha(0.07), {}, 0, 4});
    if (cells[row] == scene.selection) drawing.add(Box{rect.grown(-1), {}, theme.ink, 2, 4});
    drawing.add(Box{Rect::around({rect.min.x + 8, rect.center().y}, {6, row_height - 8}),
                    hueColor(hueOfBlock(cells[row] / launch.block))});
    const PrintedLine line = printedLine(scene, threads[row]);
    const Vec2 start = rect.min + Vec2(18, kLineHeight / 2);
    drawing.runs(start, line.given, size, Align::Left);
    drawing.runs(start + (folded ? Vec2(0, kLineHeight - 4) : Vec2(monoWidth(lengthOf(line.given), size), 0)),
                 line.computed, size, Align::Left);
  }
  ui.draw(drawing);
}

}  // namespace gridscope
