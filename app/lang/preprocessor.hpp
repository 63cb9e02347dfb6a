// Runs the directives of a file and its headers, and expands their macros.
#pragma once

#include <functional>
#include <map>

#include "app/lang/lexer.hpp"

namespace gridscope::lang {

// Asked for a header that is not among the files, by the path that it would have there.
using HeaderReader = std::function<std::optional<std::string>(const std::string& path)>;

struct Preprocessed {
  Tokens tokens;  // the library's, then each unit's, each with an End
  std::vector<bool> units_in_c;
  std::vector<std::string> notes;
  std::vector<Diagnostic> missing_headers;   // the rest is still read, as its kernels may not need them
  std::vector<std::string> ignored_headers;  // unknown <system> ones
  std::map<std::string_view, std::string_view>
      not_included;  // names in std, each with the header that it lacks
};

struct PreprocessorOptions {
  u32 cuda_arch = 0;  // __CUDA_ARCH__, or 0 to leave it undefined as for host code
  HeaderReader read_header;
  std::vector<std::string> defines;
  bool skips_handed_out = false;  // copies of the helpers and of wb.h, for the built-in ones
};

// What `read_header` gives is added to `files`. Throws CodeError.
Preprocessed preprocess(std::vector<SourceFile>& files, const PreprocessorOptions& options, TextPool& pool);

}  // namespace gridscope::lang
