#include "app/ui/kit/typed_text.hpp"

#include <utf8.h>

#include <algorithm>
#include <utility>

#include "app/report/characters.hpp"
#include "app/ui/kit/to_imgui.hpp"

namespace gridscope {
namespace {

bool becomesBad(char32_t code) { return code > IM_UNICODE_CODEPOINT_MAX || code == kBadCharacter; }

std::string inUtf8(char32_t code) { return utf8::utf32to8(std::u32string(1, code)); }

// The events keep all the bits.
std::vector<char32_t> wideCharactersTyped() {
  std::vector<char32_t> codes;
  for (const ImGuiInputEvent& event : ImGui::GetCurrentContext()->InputEventsTrail) {
    if (event.Type == ImGuiInputEventType_Text && becomesBad(event.Text.Char))
      codes.push_back(event.Text.Char);
  }
  return codes;
}

std::vector<char32_t> wideCharactersCopied() {
  const char* copied = ImGui::GetClipboardText();
  std::vector<char32_t> codes;
  for (std::string_view rest = copied != nullptr ? copied : ""; !rest.empty();
       rest.remove_prefix(firstCharacter(rest).bytes)) {
    if (becomesBad(firstCharacter(rest).code)) codes.push_back(firstCharacter(rest).code);
  }
  return codes;
}

}  // namespace

std::vector<std::string> takeTypedCharacters() {
  const std::vector<char32_t> wide = wideCharactersTyped();
  auto next = wide.begin();
  std::vector<std::string> characters;
  for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
    if (character < ' ' || character == 0x7F) continue;
    characters.push_back(inUtf8(character == kBadCharacter && next != wide.end() ? *next++ : character));
  }
  ImGui::GetIO().InputQueueCharacters.clear();
  return characters;
}

int wideCharacterFlags() { return ImGuiInputTextFlags_CallbackCharFilter | ImGuiInputTextFlags_CallbackEdit; }

// The field first offers each character that is typed or pasted, and then the text with them in it.
int keepWideCharacters(ImGuiInputTextCallbackData* field) {
  static size_t replaced = 0;
  if (field->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) {
    replaced += size_t(field->EventChar == kBadCharacter);
    return 0;
  }
  if (replaced == 0) return 0;
  std::vector<char32_t> codes = wideCharactersTyped();
  if (codes.empty()) codes = wideCharactersCopied();
  codes.resize(std::min(codes.size(), std::exchange(replaced, 0)));
  // They are the last ones before the cursor.
  const std::string bad = inUtf8(kBadCharacter);
  for (auto end = size_t(field->CursorPos); !codes.empty(); codes.pop_back()) {
    end = std::string_view(field->Buf, end).rfind(bad);
    if (end == std::string_view::npos) break;
    field->InsertChars(int(end), inUtf8(codes.back()).c_str());
    field->DeleteChars(int(end + inUtf8(codes.back()).size()), int(bad.size()));
  }
  return 0;
}

}  // namespace gridscope
