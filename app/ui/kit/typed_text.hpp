// Dear ImGui's characters have 16 bits, so it turns an emoji into U+FFFD. These get the character back.
#pragma once

#include <string>
#include <vector>

struct ImGuiInputTextCallbackData;

namespace gridscope {

// The characters typed in this frame, each as UTF-8, less the control characters. No one else then sees them.
std::vector<std::string> takeTypedCharacters();

// The callback for a text field, and the flags that it needs.
int keepWideCharacters(ImGuiInputTextCallbackData* field);
int wideCharacterFlags();

}  // namespace gridscope
