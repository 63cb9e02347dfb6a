#include "app/lang/preprocessor.hpp"

#include <algorithm>
#include <embedded/library.hpp>
#include <set>

#include "app/lang/condition.hpp"
#include "app/lang/errors.hpp"
#include "app/lang/known_names.hpp"
#include "app/lang/macros.hpp"

namespace gridscope::lang {
namespace {

using Line = std::span<const Token>;

constexpr size_t kMostIncludedTokens = 4'000'000;

// "a/./b/../c.h" is "a/c.h".
std::string tidyPath(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::vector<std::string> parts;
  for (size_t begin = 0, end = 0; begin <= path.size(); begin = end + 1) {
    end = std::min(path.find('/', begin), path.size());
    const std::string part = path.substr(begin, end - begin);
    if (part == ".." && !parts.empty() && parts.back() != "..") {
      parts.pop_back();
    } else if (part != "." && (!part.empty() || begin == 0)) {
      parts.push_back(part);
    }
  }
  std::string tidy;
  for (const std::string& part : parts) tidy += part + '/';
  return tidy.substr(0, tidy.size() - 1);
}

class Preprocessor {
 public:
  Preprocessor(std::vector<SourceFile>& files, const PreprocessorOptions& options, TextPool& pool)
      : files_(files), options_(options), pool_(pool), macros_(pool, files) {}

  void readLibrary() {
    for (const char* name :
         {"macros.cuh", "c.cuh", "device.cuh", "runtime.cuh", "std.cuh", "random.cuh", "streams.cuh"}) {
      read(tokenize(embedded::library(name), std::nullopt, pool_));
    }
    result_.tokens.emplace_back();
  }

  // Goes on from where `library` ended.
  Preprocessed run(const Preprocessor& library) {
    macros_.adopt(library.macros_);
    result_ = library.result_;
    for (const SourceFile& file : files_) count(file.text, {});
    if (options_.cuda_arch != 0) {
      read(tokenize(fmt::format("#define __CUDA_ARCH__ {}", options_.cuda_arch), std::nullopt, pool_));
    }
    readFile(0, {});
    result_.tokens.push_back({.where = result_.tokens.back().where});
    return std::move(result_);
  }

 private:
  struct Conditional {
    Span where;
    bool reading = false;
    bool settled = false;  // no later branch can be taken
    bool had_else = false;
  };

  // Tokens would garble prose: an apostrophe opens a literal, and "or" is an operator.
  [[nodiscard]] std::string_view asWritten(Span where) const {
    return std::string_view(files_[where.file].text).substr(where.begin, where.end - where.begin);
  }

  [[nodiscard]] std::string spelled(Line line) const {
    std::string text;
    for (const Token& token : line) {
      if (token.after_space && !text.empty()) text += ' ';
      text += token.kind == TokenKind::Stray && token.where.line > 0 ? asWritten(token.where) : token.text;
    }
    return text;
  }

  void count(const std::string& text, Span where) {
    bytes_ += text.size();
    if (bytes_ > kMostSourceBytes)
      overLimit(where, "the source is over the limit of 1 MiB, headers included");
  }

  void readFile(u32 file, Span from) {
    if (once_.contains(file)) return;
    if (depth_ >= 64) overLimit(from, "#include is nested more than 64 deep; does a header include itself?");
    const Scoped level(depth_, depth_ + 1);
    if (!tokens_of_.contains(file)) tokens_of_[file] = tokenize(files_[file].text, file, pool_);
    included_tokens_ += tokens_of_[file].size() + 1;
    if (included_tokens_ > kMostIncludedTokens)
      overLimit(from, "#include gives over the limit of 4,000,000 tokens");
    read(tokens_of_[file]);
  }

  void read(Line tokens) {
    std::vector<Conditional> open;
    const auto startsDirective = [](const Token& token) { return token.starts_line && token.is("#"); };
    for (auto at = tokens.begin(); at != tokens.end();) {
      const auto hash = std::find_if(at, tokens.end(), startsDirective);
      if (open.empty() || open.back().reading) {
        const Tokens expanded = macros_.expand({at, hash});
        result_.tokens.insert(result_.tokens.end(), expanded.begin(), expanded.end());
      }
      if (hash == tokens.end()) break;
      at = std::find_if(hash + 1, tokens.end(), [](const Token& token) { return token.starts_line; });
      if (at == hash + 1) continue;
      const Span where = joined(hash->where, (at - 1)->where);
      const std::string_view name = hash[1].text;
      const Line rest{hash + 2, at};
      if (!conditional(name, rest, where, open) && (open.empty() || open.back().reading))
        directive(name, rest, where);
    }
    if (!open.empty()) mistake(open.back().where, "this #if has no #endif");
  }

  bool conditional(std::string_view name, Line rest, Span where, std::vector<Conditional>& open) {
    if (name == "if" || name == "ifdef" || name == "ifndef") {
      if (open.size() >= kMostNesting) overLimit(where, "#if is nested more than {} deep", kMostNesting);
      open.push_back({.where = where, .settled = !open.empty() && !open.back().reading});
    } else if (name != "elif" && name != "else" && name != "endif") {
      return false;
    }
    if (open.empty()) mistake(where, "this #{} has no #if", name);
    if (name == "endif") {
      open.pop_back();
      return true;
    }
    Conditional& last = open.back();
    if (std::exchange(last.had_else, name == "else")) mistake(where, "this #{} comes after #else", name);
    last.reading = !last.settled && holds(name, rest, where);
    last.settled = last.settled || last.reading;
    return true;
  }

  bool holds(std::string_view name, Line rest, Span where) {
    if (name == "else") return true;
    if (rest.empty()) mistake(where, "#{} needs a condition", name);
    if (name.ends_with("def")) return macros_.has(rest[0].text) == (name == "ifdef");
    Tokens line(rest.begin(), rest.end());
    for (size_t i = 0; i + 1 < line.size(); ++i) {
      if (!line[i].is("defined")) continue;
      Token& operand = line[line[i + 1].is("(") && i + 2 < line.size() ? i + 2 : i + 1];
      line[i] = {.kind = TokenKind::Punctuator, .text = "+", .where = where};
      operand = {.kind = TokenKind::Number, .text = macros_.has(operand.text) ? "1" : "0", .where = where};
    }
    return evaluateCondition(macros_.expand(line), where);
  }

  void directive(std::string_view name, Line rest, Span where) {
    if (name == "define") {
      macros_.define(rest, where);
    } else if (name == "undef") {
      if (!rest.empty()) macros_.undefine(rest[0].text);
    } else if (name == "include") {
      include(spelled(!rest.empty() && rest[0].kind == TokenKind::Name ? Line(macros_.expand(rest)) : rest),
              where);
    } else if (name == "pragma") {
      if (!rest.empty() && rest[0].is("once")) once_.insert(where.file);
      if (!rest.empty() && rest[0].is("pack")) unsupported(where, "#pragma pack");
    } else if (name == "error") {
      mistake(where, "#error {}",
              rest.empty() ? "" : asWritten(joined(rest.front().where, rest.back().where)));
    } else if (name != "warning" && name != "line") {
      mistake(where, "#{} is not a directive", name);
    }
  }

  void include(const std::string& text, Span where) {
    const bool angled = text.starts_with('<');
    const size_t close = text.find(angled ? '>' : '"', 1);
    if ((!angled && !text.starts_with('"')) || close == std::string::npos || close == 1) {
      mistake(where, "#include needs a \"file\" or a <file>");
    }
    const std::string name = text.substr(1, close - 1);
    const std::string beside = where.file == 0 ? name : files_[where.file].name + "/../" + name;
    const bool built_in = isBuiltInHeader(name);
    if (angled && built_in) return;
    std::optional<u32> file = find(tidyPath(angled ? name : beside), where);
    if (!file) file = find(tidyPath(name), where);
    if (file) {
      readFile(*file, where);
    } else if (angled || isSystemHeader(name)) {
      result_.ignored_headers.push_back(name);
    } else if (!built_in) {
      result_.missing_headers.push_back(
          {Obstacle::MissingHeader, where,
           fmt::format("the header \"{}\" is missing; includes reach only .h, .hpp, .cuh and .cu files under "
                       "the file's folder, its parent or a folder given with -I",
                       name)});
    }
  }

  std::optional<u32> find(const std::string& path, Span where) {
    for (u32 file = 1; file < files_.size(); ++file) {
      if (files_[file].name == path) return file;
    }
    std::optional<std::string> text = options_.read_header ? options_.read_header(path) : std::nullopt;
    if (!text) return std::nullopt;
    count(*text, where);
    files_.push_back({path, std::move(*text)});
    return u32(files_.size() - 1);
  }

  std::vector<SourceFile>& files_;
  const PreprocessorOptions& options_;
  TextPool& pool_;
  Macros macros_;
  Preprocessed result_;
  std::map<u32, Tokens> tokens_of_;
  std::set<u32> once_;
  size_t bytes_ = 0;
  size_t included_tokens_ = 0;
  u32 depth_ = 0;
};

// It is the same for every program, and most of the work for a short one.
struct PreprocessedLibrary {
  PreprocessedLibrary() { preprocessor.readLibrary(); }

  std::vector<SourceFile> files;
  PreprocessorOptions options;
  TextPool pool;
  Preprocessor preprocessor{files, options, pool};
};

}  // namespace

Preprocessed preprocess(std::vector<SourceFile>& files, const PreprocessorOptions& options, TextPool& pool) {
  static const PreprocessedLibrary library;
  return Preprocessor(files, options, pool).run(library.preprocessor);
}

}  // namespace gridscope::lang
