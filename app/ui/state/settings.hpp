// What is remembered between runs, in the user's config folder.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "app/scene/choices.hpp"

namespace gridscope {

// A file, and a digest of what it held when it was read.
struct FileVersion {
  std::string path;
  std::string digest;

  bool operator==(const FileVersion&) const = default;
};

// The work that was open, if it had unsaved edits.
struct UnsavedWork {
  std::string copy;
  FileVersion origin;  // the scene that it came from
  std::string source;  // the .cu file that its code came from

  bool operator==(const UnsavedWork&) const = default;
};

struct Settings {
  static constexpr double kLeastZoom = 0.6;
  static constexpr double kMostZoom = 3;

  ThemeName theme = ThemeName::Light;
  double zoom = 1;
  bool welcomed = false;
  std::vector<std::string> recent_files;  // the latest first
  UnsavedWork unsaved;
  std::int64_t copies_told = 0;  // the date of the latest copy of unsaved work that a start has mentioned
  std::string site;              // the address that links are made for
  std::set<std::string> lessons_done;  // by name
  std::set<std::string> exercises_done;

  void addRecentFile(const std::string& path);
  bool operator==(const Settings&) const = default;
};

// Missing or damaged settings give the defaults: they must never stop the program.
Settings loadSettings();
// Stores how `now` differs from `before`, and leaves what other windows and tabs have stored meanwhile.
// Throws FileError.
void saveChanges(const Settings& before, const Settings& now);
// Takes over the lessons and exercises that were finished elsewhere.
void addFinished(Settings& settings, const Settings& other);

}  // namespace gridscope
