// The page's pointer and key events go straight to ImGui, through the functions that input.cpp exports.
#pragma once

namespace gridscope {

// Call it just after ImGui::NewFrame.
void applyPinch();

}  // namespace gridscope
