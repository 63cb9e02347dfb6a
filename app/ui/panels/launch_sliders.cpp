#include <fmt/format.h>

#include "app/launch/numbers.hpp"
#include "app/scene/reshape.hpp"
#include "app/ui/kit/sliders.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/panels/panels.hpp"

namespace gridscope {
namespace {

constexpr u64 kMostSlidData = u64{1} << 24;

struct Group {
  std::string_view title;
  std::string_view letters;
  std::string note;
  Dim3 limit;
  u64 most_typed;
  bool limit_binds;
  Extent which;
  Sizing tie;  // that dragging it undoes
};

// A total can have 37 digits, and the exact one is in the summary.
std::string briefCount(Wide count, std::string_view noun) {
  return count < 10'000'000'000 ? counted(count, noun) : fmt::format("{:.2g} {}s", toDouble(count), noun);
}

// gridDim, blockDim, and the data unless it has no say.
std::vector<Group> groupsOf(const Scene& scene, bool compact) {
  const Launch& launch = scene.launch;
  const LaunchLimits& limits = launch.arch->limits;
  const Wide threads = volume(launch.block);
  std::string note = briefCount(threads, "thread");
  if (threads <= limits.block_threads) note += ", " + counted(warpsPerBlock(launch.block), "warp");
  std::vector<Group> groups{
      {"gridDim", "xyz", briefCount(volume(launch.grid), "block"), limits.grid, kMaxDim3Component, true,
       Extent::Grid, Sizing::GridFits},
      {"blockDim", "xyz", note, limits.block, kMaxDim3Component, true, Extent::Block, Sizing::Free}};
  if ((compact && scene.tab == Tab::Occupancy) || scene.followsMain()) return groups;
  groups.push_back({"data",
                    "whd",
                    briefCount(volume(launch.data), "element"),
                    {kMostSlidData, 65536, 4096},
                    kMaxDataExtent,
                    false,
                    Extent::Data,
                    Sizing::DataFollows});
  return groups;
}

void axisSlider(Painter& ui, Session& session, const Group& group, int axis, Rect row, double gap) {
  Scene& scene = session.scene();
  Dim3 size = std::array{scene.launch.grid, scene.launch.block, scene.launch.data}[size_t(group.which)];
  u64& value = size[axis];
  const Color color = ui.theme().axis[size_t(axis)];
  const std::string_view letter = group.letters.substr(size_t(axis), 1);
  label(ui, takeLeft(row, 12, gap), letter, color, Face::MonoBold);
  const bool wrong = group.limit_binds && (value == 0 || value > group.limit[axis]);
  const std::string name = fmt::format("{}.{}", group.title, letter);
  const bool was_typing = session.numbers.name == name;
  const bool changed = numberSlider(ui, session.numbers, name, row, value,
                                    {{1, group.limit[axis]}, {0, group.most_typed}, color, wrong});
  if (!was_typing && session.numbers.name == name) session.sizing_before_typing = scene.sizing;
  if (changed) resize(scene, group.which, size);
  // Each key takes effect at once, so typing that is refused or canceled must put the tie back too.
  if (changed && was_typing && value == session.numbers.before && session.sizing_before_typing == group.tie &&
      !scene.followsMain())
    scene.sizing = group.tie;
  applySizing(scene);
}

// Tab leads to the first field, wherever the last click was.
void catchTab() {
  if (ImGui::IsKeyPressed(ImGuiKey_Tab) && !ImGui::GetIO().WantTextInput && !Popup::anyIsOpen())
    ImGui::SetKeyboardFocusHere();
}

void resourceSlider(Painter& ui, Session& session, const char* title, const char* name, u64& value,
                    NumberRange legal) {
  paragraph(ui, title, ui.theme().ink, 8);
  numberSlider(ui, session.numbers, name, nextRow(sliderHeight(), 2), value,
               {legal, {0, kMaxDim3Component}, ui.theme().muted, value > legal.most});
}

}  // namespace

void launchSliders(Painter& ui, Session& session, const Launch* like) {
  const bool compact = like != nullptr;
  const double size = compact ? 14 : 17;
  catchTab();
  for (const Group& group : groupsOf(session.scene(), compact)) {
    Rect title = nextRow(compact ? 20 : 26, compact ? 4 : 7);
    label(ui, takeLeft(title, monoWidth(group.title.size(), size) + 1), group.title, ui.theme().ink,
          Face::MonoBold, size);
    if (!compact) label(ui, title, group.note, ui.theme().muted, Face::Sans, 14.5, Align::Right);
    for (int axis = 0; axis < (compact ? like->rank() : 3); ++axis)
      axisSlider(ui, session, group, axis,
                 nextRow(compact && !usesFingers() ? 22 : sliderHeight(), compact ? 2 : 4), compact ? 2 : 6);
  }
}

Rect launchStrip(Painter& ui, Session& session, const Rect& area, int axes) {
  constexpr double kGap = 18;
  const double height = area.size().y / axes;
  Rect rest = area;
  catchTab();
  for (const Group& group : groupsOf(session.scene(), true)) {
    Rect column = takeLeft(rest, (area.size().x - 2 * kGap) / 3, kGap);
    const Rect title = takeLeft(column, monoWidth(group.title.size(), 14) + 1, 8);
    label(ui, title, group.title, ui.theme().ink, Face::MonoBold, 14);
    for (int axis = 0; axis < axes; ++axis) {
      const double top = column.min.y + height * axis;
      axisSlider(ui, session, group, axis, {{column.min.x, top + 1}, {column.max.x, top + height - 1}}, 2);
    }
  }
  return rest;
}

void sharedSlider(Painter& ui, Session& session) {
  resourceSlider(ui, session,
                 session.scene().runsCode() ? "dynamic shared bytes a block" : "shared bytes a block",
                 "shared", session.scene().launch.shared_bytes, {0, session.launch().sharedLimit()});
}

void resourceSliders(Painter& ui, Session& session) {
  Launch& launch = session.scene().launch;
  resourceSlider(ui, session, launch.registers == 0 ? "registers a thread: not known" : "registers a thread",
                 "registers", launch.registers, {1, launch.arch->thread_registers});
  sharedSlider(ui, session);
  if (session.scene().tab != Tab::Occupancy || !session.scene().shows_waves) return;
  paragraph(ui, "SMs", ui.theme().ink, 8);
  if (u64 sms = launch.smCount(); numberSlider(ui, session.numbers, "SMs", nextRow(sliderHeight(), 2), sms,
                                               {{1, 256}, {1, kMostSms}, ui.theme().muted}))
    launch.sms = u32(sms);
}

}  // namespace gridscope
