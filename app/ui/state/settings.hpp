// What is remembered between runs, in the user's config folder.
#pragma once

#include <string>
#include <vector>

#include "app/scene/choices.hpp"

namespace gridscope {

struct Settings {
  static constexpr double kLeastZoom = 0.6;
  static constexpr double kMostZoom = 3;

  ThemeName theme = ThemeName::Light;
  double zoom = 1;
  bool welcomed = false;
  std::vector<std::string> recent_files;  // the latest first
  std::string unsaved_copy;               // of the work that was open, if it had unsaved edits
  std::string unsaved_origin;             // the file that this work came from
  std::string site;                       // the address that links are made for

  void addRecentFile(const std::string& path);
  bool operator==(const Settings&) const = default;
};

// Missing or damaged settings give the defaults: they must never stop the program.
Settings loadSettings();
// Throws FileError.
void saveSettings(const Settings& settings);

}  // namespace gridscope
