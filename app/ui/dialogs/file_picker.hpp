#pragma once

#include <filesystem>

#include "app/ui/kit/fields.hpp"

namespace gridscope {

// A dialog that browses folders, or takes a typed path.
class FilePicker {
 public:
  using Chosen = std::function<void(const std::filesystem::path&)>;

  static FilePicker toOpen(const std::filesystem::path& folder, std::vector<std::string> extensions);
  // A name typed with none of the extensions gets the suggestion's. `targets` gives the files that a
  // name stands for, if that can be several.
  using Targets = std::function<std::vector<std::filesystem::path>(const std::filesystem::path&)>;
  static FilePicker toSave(const std::filesystem::path& suggestion,
                           std::vector<std::string> other_extensions = {}, Targets targets = {});

  // Returns false when it is done, whether or not it called `chosen`.
  bool draw(Painter& ui, const char* title, const Chosen& chosen);

 private:
  struct Entry {
    bool is_file = false;
    std::string name;

    auto operator<=>(const Entry&) const = default;
  };

  void enter(const std::filesystem::path& folder);
  void listEntries(Painter& ui, bool& accepted);
  std::optional<std::filesystem::path> accept();

  bool saving_ = false;
  std::vector<std::string> extensions_;
  Targets targets_;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string typed_;
  std::string warning_;
  std::filesystem::path about_to_replace_;
  bool focus_ = true;
};

}  // namespace gridscope
