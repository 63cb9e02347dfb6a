#include "app/ui/kit/fields.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "app/launch/numbers.hpp"
#include "app/launch/parse_numbers.hpp"
#include "app/ui/kit/to_imgui.hpp"
#include "app/ui/kit/typed_text.hpp"

namespace gridscope {
namespace {

// Runs one of ImGui's text inputs in `rect`, and leaves the panel's flow where it was.
template <class Input>
bool placeInput(Painter& ui, std::string_view name, const Rect& rect, Face face, double size, bool wrong,
                Input input) {
  const std::string id = "##" + std::string(name);
  const bool active = ImGui::GetActiveID() == ImGui::GetID(id.c_str());
  const Theme& theme = ui.theme();
  ui.probe().noteControl(name, rect);
  ui.draw(Box{rect, theme.paper,
              wrong    ? theme.bad
              : active ? theme.axis[1]
                       : theme.line,
              wrong || active ? 2.0 : 1.0, 5});
  ImGuiWindowTempData& flow = ImGui::GetCurrentWindow()->DC;
  const ImVec2 cursor = flow.CursorPos;
  ui.pushFont(face, size);
  const float line = std::min(float(rect.size().y), float(controlHeight()));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, std::max(0.0F, (line - ImGui::GetFontSize()) / 2)});
  ImGui::PushItemFlag(ImGuiItemFlags_NoNav, false);
  flow.CursorPos = toImGui(rect.min);
  ImGui::SetNextItemWidth(std::max(1.0F, float(rect.size().x)));
  const bool result = input(id.c_str(), active);
  ImGui::PopItemFlag();
  ImGui::PopStyleVar();
  ImGui::PopFont();
  flow.CursorPos = cursor;
  return result;
}

// In presenter mode these keys step the value or blank the screen.
int dropShowKeys(ImGuiInputTextCallbackData* data) {
  return data->EventChar < 128 &&
                 std::string_view("+=-.b ").find(char(data->EventChar)) != std::string_view::npos
             ? 1
             : 0;
}

}  // namespace

Typing textField(Painter& ui, std::string_view name, const Rect& rect, std::string& text,
                 const FieldOptions& options) {
  Typing typing;
  typing.entered = placeInput(
      ui, name, rect, options.face, ui.textSize(), options.wrong, [&](const char* id, bool active) {
        if (options.focus_now) ImGui::SetKeyboardFocusHere();
        if (options.multiline) {
#if IMGUI_VERSION_NUM >= 19230
          constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_WordWrap;
#else
      constexpr ImGuiInputTextFlags kFlags = ImGuiInputTextFlags_None;
#endif
          typing.changed = ImGui::InputTextMultiline(id, &text, toImGui(rect.size()),
                                                     kFlags | wideCharacterFlags(), keepWideCharacters);
          return false;
        }
        const std::string before = text;
        ImGui::PushStyleColor(ImGuiCol_Text, active || !options.rests_right ? toImGui(ui.theme().ink) : 0);
        const bool entered = ImGui::InputText(
            id, &text,
            ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll | wideCharacterFlags(),
            keepWideCharacters);
        ImGui::PopStyleColor();
        if (!active && options.rests_right)
          label(ui, rect.grown(-7), text, ui.theme().ink, options.face, 0, Align::Right);
        typing.changed = text != before;
        return entered;
      });
  if (options.numeric && ImGui::IsItemActive()) ui.askForDigits();
  const Rect first_line{rect.min + Vec2(8, 0),
                        {rect.max.x - 4, std::min(rect.max.y, rect.min.y + controlHeight())}};
  if (text.empty())
    label(ui, first_line, options.hint, ui.theme().muted, Face::Sans, std::min(ui.textSize(), 14.5));
  return typing;
}

bool stepNumber(u64& value, NumberRange range, int steps) {
  const u64 before = value;
  if (steps > 0 && value < range.most) value += std::min(u64(steps), range.most - value);
  if (steps < 0 && value > range.least) value -= std::min(u64(-steps), value - range.least);
  return value != before;
}

int wheelSteps() {
  if (!ImGui::IsItemHovered() || ImGui::GetIO().KeyCtrl) return 0;  // with Ctrl, it is a pinch
  // Where there is something to scroll, that is what the wheel is for.
  for (const ImGuiWindow* window = ImGui::GetCurrentWindow(); window != nullptr;
       window = (window->Flags & ImGuiWindowFlags_ChildWindow) != 0 ? window->ParentWindow : nullptr) {
    if (window->ScrollMax.y > 0 && (window->Flags & ImGuiWindowFlags_NoScrollWithMouse) == 0) return 0;
  }
  ImGui::SetItemKeyOwner(ImGuiKey_MouseWheelY);
  // A trackpad sends fractions of a notch.
  float& turned = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("wheel"));
  turned += ImGui::GetIO().MouseWheel;
  const auto steps = int(turned);
  turned -= float(steps);
  return steps;
}

bool numberField(Painter& ui, NumberEditing& editing, const std::string& name, const Rect& rect, u64& value,
                 NumberRange range) {
  const u64 before = value;
  const std::string digits = decimal(value);
  const double size = std::max(kSmallestText, sizeToFit(digits.size(), rect.size().x - 12, ui.textSize()));
  const bool mine = editing.name == name;
  std::string text = mine ? editing.text : digits;
  const bool edited = placeInput(
      ui, name, rect, Face::Mono, size, mine && !editing.error.empty(), [&](const char* id, bool active) {
        // At rest the number is drawn below, aligned to the right.
        ImGui::PushStyleColor(ImGuiCol_Text, active ? toImGui(ui.theme().ink) : 0);
        const ImGuiInputTextFlags filter = editing.arrows_step ? 0 : ImGuiInputTextFlags_CallbackCharFilter;
        const bool changed =
            ImGui::InputText(id, &text, ImGuiInputTextFlags_AutoSelectAll | filter, dropShowKeys);
        ImGui::PopStyleColor();
        return changed;
      });
  const bool active = ImGui::IsItemActive();
  if (active) ui.askForDigits();
  const auto leave = [&] {
    if (!editing.name.empty() && !editing.error.empty())
      editing.refusal = editing.name + " is unchanged. " + editing.error;
    editing.name.clear();
  };
  if (active && !mine) {
    leave();
    editing = {.name = name, .refusal = editing.refusal, .before = value, .arrows_step = editing.arrows_step};
  }
  if (active || mine) editing.text = text;
  if (edited) {
    try {
      value = u64(parseWhole(text, range.most));
      if (value < range.least) throw InputError("the least is " + decimal(range.least));
      editing.error.clear();
    } catch (const InputError& error) {
      value = editing.before;
      editing.error = asSentence(error.what());
    }
  }
  int steps = wheelSteps();
  const auto pressed = [&](ImGuiKey key) { return active && ImGui::IsKeyPressed(key) ? 1 : 0; };
  steps += editing.arrows_step ? pressed(ImGuiKey_UpArrow) - pressed(ImGuiKey_DownArrow)
                               : pressed(ImGuiKey_Equal) + pressed(ImGuiKey_KeypadAdd) -
                                     pressed(ImGuiKey_Minus) - pressed(ImGuiKey_KeypadSubtract);
  if (stepNumber(value, {std::max<u64>(range.least, std::min<u64>(value, 1)), range.most}, steps) && active) {
    editing.text = decimal(value);
    editing.error.clear();
    if (ImGuiInputTextState* state = ImGui::GetInputTextState(ImGui::GetItemID()))
      state->ReloadUserBufAndSelectAll();
  }
  if (active && !editing.error.empty() && !text.empty()) {
    ImGui::SetNextWindowPos(toImGui(Vec2(rect.min.x, rect.max.y + 4)));
    tooltip(ui, editing.error, ui.theme().bad);
  }
  if (!active && mine) leave();
  if (!active)
    ui.draw(Text{{rect.max.x - 7, rect.center().y}, digits, size, ui.theme().ink, Face::Mono, Align::Right});
  return value != before;
}

}  // namespace gridscope
