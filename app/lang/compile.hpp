// CUDA C source to a Program. docs/language.md says what is understood.
#pragma once

#include <memory>

#include "app/lang/program.hpp"

namespace gridscope::lang {

struct CompileOptions {
  u32 cuda_arch = 0;   // __CUDA_ARCH__, or 0 as for host code
  std::string wanted;  // an instance of a kernel template to make: "scale<double>"
};

// Whatever is wrong is in the program's problems and its functions'.
std::unique_ptr<Program> compile(std::vector<SourceFile> files, const CompileOptions& options = {});

// Those in `root` and in all that it may call.
std::vector<Diagnostic> problemsUnder(const Function& root);
// Likewise, each node once.
std::vector<const Node*> nodesUnder(const Function& root);

}  // namespace gridscope::lang
