#include "app/layout/code/flow_view.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "app/launch/numbers.hpp"
#include "app/layout/annotations.hpp"
#include "app/layout/code/array_sheet.hpp"
#include "app/layout/code/buffers_drawing.hpp"
#include "app/layout/text_wrap.hpp"

namespace gridscope {
namespace {

// "2, 5, 8 and 11"
std::string listed(std::vector<std::string> things) {
  if (things.size() < 2) return things.empty() ? "" : things[0];
  const std::string last = std::move(things.back());
  things.pop_back();
  return fmt::format("{} and {}", fmt::join(things, ", "), last);
}

bool losesInputs(const Flow& flow) {
  return std::ranges::any_of(flow.parts, [](const Flow::Part& part) { return !part.lost.empty(); });
}

Drawing drawSources(const Traced& traced, const Flow& flow, const Rect& area, const MeasureText& measure) {
  const ElementPick& picked = *traced.scene.code.view.element;
  std::vector<ArrayUse> uses;
  for (size_t i = 0; i < flow.parts.size(); ++i) {
    const BufferReport& buffer = traced.launch.buffers[i];
    ArrayUse use{i, i64(foldOf(traced, i)), buffer.name == picked.buffer};
    use.wants_whole = true;
    if (buffer.space == Space::Shared && !use.is_result) continue;  // it has held other things since
    for (const auto* list : {&flow.parts[i].sources, &flow.parts[i].lost, &flow.parts[i].passed}) {
      for (const i64 element : *list) use.all.include(element, use.width);
    }
    if (use.is_result) use.all.include(*(use.center = picked.index), use.width);
    if (!use.all.isEmpty()) uses.push_back(use);
  }
  const ArraySheet sheet(traced, uses, area);
  enum class Role : u8 { None, Passed, Source, Lost };
  std::vector<std::map<size_t, Role>> roles;
  for (const ArraySheet::Window& window : sheet.windows()) {
    const Flow::Part& part = flow.parts[window.use.buffer];
    roles.emplace_back();
    for (const auto& [list, role] :
         {std::pair{&part.passed, Role::Passed}, {&part.sources, Role::Source}, {&part.lost, Role::Lost}}) {
      for (const i64 element : *list) {
        if (const auto place = window.placeOf(element)) roles.back()[*place] = role;
      }
    }
  }
  const auto look = [&](size_t index, size_t place, i64 element) {
    const ArraySheet::Window& window = sheet.windows()[index];
    const ArrayUse& use = window.use;
    const bool is_picked = use.is_result && window.placeOf(picked.index) == place;
    const Role role = roles[index][place];
    const bool is_source = role == Role::Source;
    // What the launch wrote over is no longer there to show.
    const Cell* cell = cellOf(traced.detail.buffers[use.buffer], element);
    const bool is_known = cell != nullptr && (cell->marks & mark::kWritten) == 0 && !use.is_result;
    CellLook shown{{mix(traced.theme.panel, traced.theme.line, 0.4)},
                   is_picked  ? briefValue(flow.value)
                   : is_known ? briefValue(cell->value)
                              : "",
                   !is_source && !is_picked,
                   is_picked};
    if (window.group > 1) shown.label.clear();
    if (traced.scene.hides_answers && !is_picked) return shown;
    if (role == Role::Passed) shown.paint.fill = tintOf(traced, use, 0.35);
    if (is_source || is_picked) shown.paint.fill = tintOf(traced, {use.buffer, 0, is_picked}, 1);
    if (role == Role::Lost) shown = {{mix(traced.theme.paper, traced.theme.bad, 0.3)}, shown.label};
    return shown;
  };
  Drawing drawing;
  sheet.draw(drawing, look, measure);
  return drawing;
}

}  // namespace

const Flow* flowOf(const Traced& traced) {
  const Focus& focus = *traced.run.query.request.focus;
  const std::optional<ElementPick>& picked = traced.scene.code.view.element;
  const bool is_followed = picked && picked->buffer == focus.buffer && picked->index == focus.element;
  return is_followed && traced.detail.flow ? &*traced.detail.flow : nullptr;
}

std::string describeFlow(const Traced& traced, const Flow& flow) {
  constexpr size_t kMostNamed = 6;
  std::vector<std::string> sources;
  std::vector<std::string> lost;
  size_t arrived = 0;
  size_t missing = 0;
  for (size_t i = 0; i < flow.parts.size(); ++i) {
    const Flow::Part& part = flow.parts[i];
    const std::string& name = traced.launch.buffers[i].name;
    arrived += part.sources.size();
    missing += part.lost.size();
    if (part.sources.size() == 1) sources.push_back(fmt::format("{}[{}]", name, part.sources[0]));
    if (part.sources.size() > 1)
      sources.push_back(fmt::format("{} of {}", counted(part.sources.size(), "element"), name));
    for (const i64 element : part.lost) {
      if (lost.size() < kMostNamed) lost.push_back(fmt::format("{}[{}]", name, element));
    }
  }
  if (missing > lost.size()) lost.push_back(grouped(missing - lost.size()) + " more");
  if (missing > 0) {
    return fmt::format("{} of the {} inputs never {} it: {}.", grouped(missing), grouped(arrived + missing),
                       missing == 1 ? "reaches" : "reach", listed(lost));
  }
  return fmt::format("It comes from {}{}.{}", sources.empty() ? "no element of memory" : listed(sources),
                     flow.blocks > 1 ? ", through " + counted(flow.blocks, "block") : "",
                     flow.is_complete ? "" : " The launch was not followed whole, so there may be more.");
}

Drawing drawFlow(const Traced& traced, const Flow& flow, const Rect& area, const MeasureText& measure) {
  const ElementPick& picked = *traced.scene.code.view.element;
  const Theme& theme = traced.theme;
  Drawing heading;
  addHeading(heading, theme, {area.min, {area.max.x, area.min.y + kHeadingHeight}},
             fmt::format("Where {}[{}] came from", picked.buffer, picked.index), {});
  Rect body{area.min + Vec2(0, kHeadingHeight), area.max};
  for (const std::string& line :
       wrapText(describeFlow(traced, flow), area.size().x, Face::Sans, 15, measure)) {
    if (!traced.scene.hides_answers)
      heading.add(Text{body.min + Vec2(0, 6), line, 15,
                       losesInputs(flow)  ? theme.bad
                       : flow.is_complete ? theme.good
                                          : theme.caution,
                       Face::Sans, Align::Left});
    body.min.y += 19;
  }
  std::optional<Drawing> drawing =
      traced.scene.hides_answers ? std::nullopt : drawFlowTree(traced, flow, body, measure);
  if (!drawing) drawing = drawSources(traced, flow, body, measure);
  std::ranges::move(heading.shapes, std::back_inserter(drawing->shapes));
  return *drawing;
}

}  // namespace gridscope
