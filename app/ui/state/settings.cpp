#include "app/ui/state/settings.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/platform/browser.hpp"
#include "app/platform/files.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr int kVersion = 1;
constexpr size_t kMostRecentFiles = 8;
constexpr const char* kFileName = "settings.json";

template <class Value>
void readIfValid(const Json& json, const char* key, Value& value) {
  try {
    value = json.at(key).get<Value>();
  } catch (const Json::exception&) {
    return;  // one bad value leaves the others alone
  }
}

}  // namespace

void Settings::addRecentFile(const std::string& path) {
  if (kInBrowser) return;  // a page cannot open a file again by its name
  std::erase(recent_files, path);
  recent_files.insert(recent_files.begin(), path);
  recent_files.resize(std::min(recent_files.size(), kMostRecentFiles));
}

Settings loadSettings() {
  Settings settings;
  const auto folder = configFolder();
  if (!folder) return settings;
  Json json;
  try {
    json = Json::parse(readFile(*folder / kFileName, size_t{1} << 16), nullptr, false);
  } catch (const FileError&) {
    return settings;
  }
  std::string theme;
  readIfValid(json, "theme", theme);
  readIfValid(json, "zoom", settings.zoom);
  readIfValid(json, "welcomed", settings.welcomed);
  readIfValid(json, "recent_files", settings.recent_files);
  readIfValid(json, "unsaved_copy", settings.unsaved.copy);
  readIfValid(json, "unsaved_origin", settings.unsaved.origin.path);
  readIfValid(json, "unsaved_digest", settings.unsaved.origin.digest);
  readIfValid(json, "unsaved_source", settings.unsaved.source);
  readIfValid(json, "copies_told", settings.copies_told);
  readIfValid(json, "site", settings.site);
  readIfValid(json, "lessons_done", settings.lessons_done);
  readIfValid(json, "exercises_done", settings.exercises_done);
  settings.theme = choiceNamed<ThemeName>(theme).value_or(settings.theme);
  settings.zoom = std::clamp(settings.zoom, Settings::kLeastZoom, Settings::kMostZoom);
  return settings;
}

void addFinished(Settings& settings, const Settings& other) {
  settings.lessons_done.insert(other.lessons_done.begin(), other.lessons_done.end());
  settings.exercises_done.insert(other.exercises_done.begin(), other.exercises_done.end());
}

void saveChanges(const Settings& before, const Settings& now) {
  const auto folder = configFolder();
  if (!folder) return;
  Settings settings = loadSettings();
  const auto take = [&](auto... members) {
    ((settings.*members = (before.*members != now.*members ? now : settings).*members), ...);
  };
  take(&Settings::theme, &Settings::zoom, &Settings::welcomed, &Settings::unsaved, &Settings::copies_told,
       &Settings::site);
  if (now.recent_files != before.recent_files) settings.addRecentFile(now.recent_files.front());
  addFinished(settings, now);
  const Json json{{"version", kVersion},
                  {"theme", choiceOf(settings.theme).name},
                  {"zoom", settings.zoom},
                  {"welcomed", settings.welcomed},
                  {"recent_files", settings.recent_files},
                  {"unsaved_copy", settings.unsaved.copy},
                  {"unsaved_origin", settings.unsaved.origin.path},
                  {"unsaved_digest", settings.unsaved.origin.digest},
                  {"unsaved_source", settings.unsaved.source},
                  {"copies_told", settings.copies_told},
                  {"site", settings.site},
                  {"lessons_done", settings.lessons_done},
                  {"exercises_done", settings.exercises_done}};
  writeInConfig(*folder / kFileName, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace gridscope
