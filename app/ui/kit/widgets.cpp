#include "app/ui/kit/widgets.hpp"

#include <cctype>

#include "app/layout/text_wrap.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

constexpr double kArrowWidth = 14;

double leading(double size) { return std::round(1.38 * size); }

}  // namespace

double controlHeight() { return usesFingers() ? 42 : 30; }

double sliderHeight() { return usesFingers() ? 42 : 26; }

Contact sense(Painter& ui, std::string_view name, const Rect& rect, bool any_button) {
  const ImGuiID id = ImGui::GetID(name.data(), name.data() + name.size());
  ui.probe().noteControl(name, rect);
  Contact touch;
  if (!ImGui::ItemAdd(toImGui(rect), id, nullptr, ImGuiItemFlags_NoNav)) return touch;
  touch.clicked =
      ImGui::ButtonBehavior(toImGui(rect), id, &touch.hovered, &touch.held,
                            any_button ? ImGuiButtonFlags_MouseButtonMask_ : ImGuiButtonFlags_None);
  return touch;
}

bool button(Painter& ui, const Rect& rect, std::string_view text, Look look, std::string_view name) {
  const Theme& theme = ui.theme();
  const Contact touch = sense(ui, name.empty() ? text : name, rect);
  const bool lit = touch.hovered && look != Look::Disabled;
  const Color fill = look == Look::On ? theme.ink : lit ? mix(theme.paper, theme.ink, 0.07) : theme.paper;
  ui.draw(Box{rect, fill, look == Look::On ? Color{} : lit ? theme.hatch : theme.line, 1, 6});
  const Color ink = look == Look::On ? theme.paper : look == Look::Disabled ? theme.hatch : theme.ink;
  Rect room{rect.min + Vec2(3, 0), rect.max - Vec2(3, 0)};
  if (look == Look::Menu) {
    const Vec2 tip = takeRight(room, kArrowWidth, 0).center() + Vec2(-5, 3);
    ui.draw(Path{{tip + Vec2(-4, -4), tip, tip + Vec2(4, -4)}, theme.muted, 1.5});
  }
  label(ui, room, text, ink, Face::Sans, 0, Align::Center);
  return touch.clicked && look != Look::Disabled;
}

double buttonWidth(const Painter& ui, std::string_view text, Look look) {
  return std::ceil(ui.measure(text, Face::Sans, ui.textSize())) + 24 + (look == Look::Menu ? kArrowWidth : 0);
}

bool nextButton(Painter& ui, Rect& row, std::string_view text, Look look, std::string_view name) {
  return button(ui, takeLeft(row, buttonWidth(ui, text, look)), text, look, name);
}

bool checkbox(Painter& ui, const Rect& rect, std::string_view text, bool& value) {
  const Theme& theme = ui.theme();
  const Contact touch = sense(ui, text, rect);
  if (touch.clicked) value = !value;
  Rect row = rect;
  const Vec2 middle = takeLeft(row, 18, 8).center();
  ui.draw(Box{Rect::around(middle, Vec2(18)), value ? theme.ink : theme.paper,
              touch.hovered ? theme.ink : theme.muted, 1, 4});
  if (value)
    ui.draw(
        Path{{middle + Vec2(-4.5, 0), middle + Vec2(-1.5, 3.5), middle + Vec2(4.5, -3.5)}, theme.paper, 2});
  label(ui, row, text, theme.ink);
  return touch.clicked;
}

bool listItem(Painter& ui, const Rect& rect, std::string_view text, Look look, std::string_view note,
              std::string_view name) {
  const Theme& theme = ui.theme();
  const Contact touch = sense(ui, name.empty() ? text : name, rect);
  const bool on = look == Look::On;
  if (on || (touch.hovered && look != Look::Disabled))
    ui.draw(Box{rect, on ? theme.ink : theme.ink.withAlpha(0.08), {}, 0, 5});
  Rect row{rect.min + Vec2(10, 0), rect.max - Vec2(10, 0)};
  const double note_width = std::min(ui.measure(note, Face::Sans, 14) + 1, 0.72 * row.size().x);
  label(ui, takeRight(row, note_width), note, on ? theme.line : theme.muted, Face::Sans, 14, Align::Right);
  label(ui, row, text, on ? theme.paper : look == Look::Disabled ? theme.hatch : theme.ink);
  return touch.clicked && look != Look::Disabled;
}

void label(Painter& ui, const Rect& rect, std::string_view text, Color color, Face face, double size,
           Align align) {
  if (text.empty()) return;
  if (size == 0) size = ui.textSize();
  std::string shown(text);
  if (ui.measure(text, face, size) > rect.size().x || text.find('\n') != std::string_view::npos) {
    shown = wrapText(text.substr(0, 400), rect.size().x - size, face, size, ui.measurer()).front() + "…";
  }
  const double x = rect.min.x + rect.size().x * static_cast<int>(align) / 2;
  ui.draw(Text{{x, rect.center().y}, std::move(shown), size, color, face, align});
}

void heading(Painter& ui, std::string_view text, double gap) {
  paragraph(ui, text, ui.theme().ink, gap, Face::SansBold, ui.textSize() + 1.5);
  nextRow(4);
}

void paragraph(Painter& ui, std::string_view text, Color color, double gap, Face face, double size) {
  if (size == 0) size = ui.textSize();
  nextRow(gap);
  for (std::string& line : wrapText(text, rowWidth(), face, size, ui.measurer())) {
    const Rect row = nextRow(leading(size));
    if (!ImGui::IsRectVisible(toImGui(row.min), toImGui(row.max))) continue;
    ui.draw(Text{{row.min.x, row.center().y}, std::move(line), size, color, face, Align::Left});
  }
}

void fact(Painter& ui, std::string_view name, std::string_view value, std::optional<Color> color) {
  const double size = std::min(15.0, ui.textSize());
  const Color ink = color.value_or(ui.theme().ink);
  Rect row = nextRow(size + 9);
  label(ui, takeLeft(row, ui.measure(name, Face::Sans, size) + 1), name, ui.theme().muted, Face::Sans, size);
  if (ui.measure(value, Face::Mono, size) <= row.size().x) {
    label(ui, row, value, ink, Face::Mono, size, Align::Right);
    return;
  }
  for (const std::string& line : wrapCode(value, size_t(rowWidth() / monoWidth(1, 14)), 0)) {
    label(ui, nextRow(19), line, ink, Face::Mono, 14, Align::Right);
  }
}

void separator(Painter& ui) {
  ui.draw(Box{Rect::around(nextRow(13).center(), {rowWidth(), 1}), ui.theme().line});
}

void tooltip(Painter& ui, std::string_view text, std::optional<Color> color) {
  const double width = std::min(ui.measure(text, Face::Sans, 15) + 24, 380.0);
  ImGui::SetNextWindowSize(toImGui(Vec2(width, 0)));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {10, 6});
  if (ImGui::BeginTooltip()) {
    paragraph(ui, text, color.value_or(ui.theme().ink), 0, Face::Sans, 15);
    ImGui::EndTooltip();
  }
  ImGui::PopStyleVar();
}

Rect codeCard(Painter& ui, std::span<const CodeLine> lines, double gap, double size) {
  constexpr Vec2 kPadding{11, 7};
  const auto columns = size_t(std::max(0.0, rowWidth() - 2 * kPadding.x) / monoWidth(1, size));
  std::vector<CodeLine> rows;
  for (const CodeLine& line : lines) {
    if (line.text.empty()) rows.push_back(line);
    for (std::string& text : wrapCode(line.text, columns, line.text.starts_with("  ") ? 2 : 4)) {
      rows.push_back({std::move(text), line.color, line.face});
    }
  }
  const Rect frame = nextRow(double(rows.size()) * leading(size) + 2 * kPadding.y, gap);
  ui.draw(Box{frame, ui.theme().paper, ui.theme().line, 1, 6});
  Vec2 at = frame.min + kPadding + Vec2(0, leading(size) / 2);
  for (CodeLine& row : rows) {
    if (row.text.starts_with("dim3 ")) {
      drawTuples(ui, at, row.text, size);
    } else {
      ui.draw(Text{at, std::move(row.text), size, row.color, row.face, Align::Left});
    }
    at.y += leading(size);
  }
  return frame;
}

void drawTuples(Painter& ui, Vec2 at, std::string_view text, double size, bool reversed) {
  const Theme& theme = ui.theme();
  const auto last_axis = size_t(std::min<std::ptrdiff_t>(std::ranges::count(text, ','), 2));
  std::vector<TextRun> runs;
  size_t position = 0;
  bool in_tuple = false;
  for (const char c : text) {
    in_tuple = c == '(' || (in_tuple && c != ')');
    if (c == ',') position = std::min(position + 1, last_axis);
    const Color color =
        in_tuple && c >= '0' && c <= '9' ? theme.axis[reversed ? last_axis - position : position] : theme.ink;
    if (runs.empty() || runs.back().color != color) runs.push_back({"", color});
    runs.back().text += c;
  }
  Drawing drawing;
  drawing.runs(at, runs, size, Align::Left);
  ui.draw(drawing);
}

std::string keyName(std::string_view keys) {
  std::string name(keys);
  for (size_t at = 0; ImGui::GetIO().ConfigMacOSXBehaviors && (at = name.find("Ctrl")) != std::string::npos;)
    name.replace(at, 4, "Cmd");
  return name;
}

std::string asSentence(std::string_view clause) {
  std::string text(clause);
  if (!text.empty()) text[0] = char(std::toupper(static_cast<unsigned char>(text[0])));
  return text.ends_with('.') ? text : text + ".";
}

std::vector<std::string> splitLines(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const size_t end = std::min(text.find('\n'), text.size());
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return lines;
}

}  // namespace gridscope
