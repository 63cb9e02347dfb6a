// Finds the cells of a Jupyter notebook that hold CUDA C.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "app/launch/parse_numbers.hpp"
#include "app/scene/code.hpp"
#include "app/scene/embedded_code.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::json;

struct NotebookCell {
  size_t number = 0;  // from 1
  size_t line = 0;    // in the file, from 0
  std::string text;
  std::string saved_as;  // by %%writefile

  [[nodiscard]] std::string placed() const { return std::string(line, '\n') + text; }
  [[nodiscard]] bool hasMain() const {
    return text.find(" main(") != std::string::npos || text.find(" main (") != std::string::npos;
  }
};

// Jupyter writes each line of a cell on a line of its own, under the key.
std::vector<NotebookCell> codeCells(const std::string& name, std::string_view text) {
  const Json notebook = Json::parse(text, nullptr, false);
  if (!notebook.is_object() || !notebook.contains("cells") || !notebook["cells"].is_array())
    throw InputError(name + " is not a notebook: it is damaged, or has no cells");
  std::vector<NotebookCell> cells;
  size_t number = 0;
  size_t line = 0;
  for (const Json& cell : notebook["cells"]) {
    ++number;
    if (!cell.contains("source")) continue;
    const size_t key = std::min(text.find("\"source\":"), text.size());
    line += size_t(std::ranges::count(text.substr(0, key), '\n'));
    text.remove_prefix(std::min(key + 1, text.size()));
    if (!cell.contains("cell_type") || cell["cell_type"] != "code") continue;
    NotebookCell& own = cells.emplace_back(NotebookCell{number, line + size_t(cell["source"].is_array())});
    for (const Json& part : cell["source"])
      own.text += part.is_string() ? part.get_ref<const std::string&>() : "";
  }
  return cells;
}

// Blanks the line of its magic. False if that makes it no CUDA C.
bool takeMagic(NotebookCell& cell) {
  const size_t start = std::min(cell.text.find_first_not_of(" \r\n"), cell.text.size());
  const size_t end = std::min(cell.text.find_first_of("\r\n", start), cell.text.size());
  const std::vector<std::string> words =
      splitArguments(std::string_view(cell.text).substr(start, end - start));
  if (words.empty() || !words[0].starts_with("%%")) return false;
  for (const std::string& word : words) {
    const std::string_view ending = std::string_view(word).substr(std::min(word.rfind('.'), word.size()));
    if (std::ranges::count(std::array{".cu", ".cuh", ".h", ".hpp", ".cpp", ".c", ".hip"}, ending) > 0)
      cell.saved_as = tidyPath(word);
  }
  if (cell.saved_as.empty() && !words[0].starts_with("%%cu") && words[0] != "%%gpu") return false;
  cell.text.erase(start, end - start);
  return true;
}

}  // namespace

EmbeddedCode codeInNotebook(const std::string& name, std::string_view json, size_t cell) {
  std::vector<NotebookCell> cells;
  std::string python;
  size_t python_lines = 0;
  for (NotebookCell& own : codeCells(name, json)) {
    if (takeMagic(own)) {
      cells.push_back(std::move(own));
    } else if (cell == 0 || own.number == cell) {
      const std::string placed =
          std::string(own.line - std::min(own.line, python_lines), '\n') + own.text + "\n";
      python += placed;
      python_lines += size_t(std::ranges::count(placed, '\n'));
    }
  }
  const bool has_programs = std::ranges::any_of(cells, &NotebookCell::hasMain);
  std::vector<size_t> programs;
  for (const NotebookCell& own : cells) {
    if (has_programs ? own.hasMain() : own.text.find("__global__") != std::string::npos)
      programs.push_back(own.number);
  }
  const auto chosen =
      std::ranges::find(cells, cell != 0 || programs.empty() ? cell : programs.back(), &NotebookCell::number);
  if (chosen == cells.end())
    return codeInPython(cell == 0 ? name : fmt::format("cell {} of {}", cell, name), python);
  EmbeddedCode code{{{name, chosen->placed()}}};
  // What was written last before it counts, or else the first time after.
  std::reverse(cells.begin(), chosen + 1);
  const std::string& own_name = cells[0].saved_as;
  size_t bytes = 0;
  for (const NotebookCell& other : cells) {
    if (other.saved_as.empty() || other.saved_as == own_name || other.hasMain() ||
        std::ranges::count(code.files, other.saved_as, &SourceFile::name) > 0)
      continue;
    const bool is_header = other.saved_as.ends_with('h') || other.saved_as.ends_with(".hpp");
    bytes +=
        code.files.emplace_back(SourceFile{other.saved_as, other.placed(), !is_header && !own_name.empty()})
            .text.size();
    if (bytes > kMostSourceBytes) throw InputError(name + " is over the limit of 1 MiB of code");
  }
  if (programs.size() > 1 && cell == 0)
    code.note = fmt::format("Cells {} each hold a program. This is the last; --cell picks another.",
                            fmt::join(programs, ", "));
  return code;
}

}  // namespace gridscope
