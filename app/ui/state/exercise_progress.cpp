#include "app/ui/state/exercise_progress.hpp"

#include <fmt/format.h>

#include "app/figure/packing.hpp"
#include "app/platform/files.hpp"
#include "app/scene/code_names.hpp"
#include "app/scene/writing.hpp"

namespace gridscope {
namespace {

constexpr std::string_view kProgressPrefix = "exercise-";

std::optional<std::filesystem::path> progressFile(const Exercise& exercise) {
  const auto folder = configFolder();
  if (!folder) return std::nullopt;
  return *folder /
         fmt::format("{}{:08x}-{}.cu", kProgressPrefix, crcOf(exercise.starter), exercise.starter.size());
}

std::optional<std::string> codeInFile(const std::filesystem::path& file) try {
  return readFile(file, kMostSourceBytes);
} catch (const FileError&) {
  return std::nullopt;
}

// A lecturer may reword the task or rename a function, but seldom both.
bool wasWrittenFor(const Exercise& exercise, const std::string& code) {
  const std::string_view starter = exercise.starter;
  const std::string_view first_line = starter.substr(0, starter.find('\n'));
  const bool same_task = exercise.task.size() > 10 &&
                         first_line.find(exercise.task.substr(0, 10)) != std::string::npos &&
                         code.find(first_line) != std::string::npos;
  return same_task || (std::ranges::includes(functionsDefinedIn(code), functionsDefinedIn(starter)) &&
                       shareKept(starter, code) >= 0.3);
}

}  // namespace

void keepProgress(const Exercise& exercise, const std::string& code) {
  if (const auto file = progressFile(exercise)) writeInConfig(*file, code);
}

void forgetProgress(const Exercise& exercise) {
  if (const auto file = progressFile(exercise)) removeFile(*file);
}

std::optional<std::string> progressOn(const Exercise& exercise) {
  const auto file = progressFile(exercise);
  std::optional<std::string> code = file ? codeInFile(*file) : std::nullopt;
  return code && !exercise.isUntouched(*code) ? code : std::nullopt;
}

std::optional<std::string> progressOnEarlierIssue(const Exercise& exercise) {
  const auto own = progressFile(exercise);
  for (const DatedFile& file : own ? filesIn(own->parent_path()) : std::vector<DatedFile>()) {
    if (file.path == own || !toUtf8(file.path.filename()).starts_with(kProgressPrefix)) continue;
    const std::optional<std::string> code = codeInFile(file.path);
    // The line with the old cases stays behind.
    if (code && wasWrittenFor(exercise, *code)) return code->substr(0, code->find(kCasesNotice));
  }
  return std::nullopt;
}

}  // namespace gridscope
