#pragma once

#include <string>

namespace gridscope {

// A line above the status bar, until it is dismissed or replaced.
struct Notice {
  std::string text;
  bool is_error = false;
  bool until_edit = false;     // an edit makes it stale
  bool is_about_work = false;  // it says where work went, so the presenter shows it too

  // For what must not hide the rest, or be hidden by it.
  void add(const Notice& other) {
    if (other.text.empty() || text.find(other.text) != std::string::npos) return;
    if (!text.empty()) text += text.ends_with('.') ? " " : ". ";
    text += other.text;
    is_error |= other.is_error;
    is_about_work |= other.is_about_work;
    until_edit = false;
  }

  bool operator==(const Notice&) const = default;
};

}  // namespace gridscope
