#include "app/scene/code.hpp"

#include "app/launch/parse_numbers.hpp"

namespace gridscope {

Sources::Sources(std::vector<SourceFile> files) {
  if (!files.empty()) files_ = std::make_shared<const std::vector<SourceFile>>(std::move(files));
}

const std::vector<SourceFile>& Sources::files() const {
  static const std::vector<SourceFile> none;
  return files_ ? *files_ : none;
}

size_t Sources::bytes() const {
  size_t total = 0;
  for (const SourceFile& file : files()) total += file.text.size();
  return total;
}

Sources Sources::withText(size_t file, std::string text) const {
  std::vector<SourceFile> changed = files();
  changed.at(file).text = std::move(text);
  return Sources(std::move(changed));
}

std::string withPlainNewlines(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\r') {
      plain += text[at] == '\v' ? '\n' : text[at];
    } else if (text.substr(at + 1, 1) != "\n") {
      plain += '\n';
    }
  }
  return plain;
}

std::vector<std::string> splitArguments(std::string_view typed) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char c : typed) {
    if (quote == 0 && (c == ' ' || c == '\t')) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (quote == 0 && (c == '"' || c == '\'')) {
      quote = c;
    } else if (c == quote) {
      quote = 0;
    } else {
      words.back() += c;
    }
  }
  return words;
}

void addDataFile(Code& code, SourceFile file) {
  std::vector<SourceFile> files = code.data_files.files();
  const std::string name = file.name;
  std::erase_if(files, [&](const SourceFile& known) { return known.name == name; });
  files.push_back(std::move(file));
  const Sources all(std::move(files));
  if (all.bytes() > kMostDataBytes)
    throw InputError("with " + name +
                     ", the program's data is over a scene's limit of 1 MiB; gridscope check takes more");
  code.data_files = all;
}

std::string joinArguments(const std::vector<std::string>& words) {
  std::string typed;
  for (const std::string& word : words) {
    const char* quote = word.find_first_of(" \"") != std::string::npos ? "'"
                        : word.find('\'') != std::string::npos         ? "\""
                                                                       : "";
    typed.append(typed.empty() ? "" : " ").append(quote).append(word).append(quote);
  }
  return typed;
}

}  // namespace gridscope
