// CUDA C source to a Program. docs/language.md says what is understood.
#pragma once

#include <memory>

#include "app/lang/program.hpp"

namespace gridscope::lang {

struct CompileOptions {
  u32 cuda_arch = 0;   // __CUDA_ARCH__, or 0 as for host code
  std::string wanted;  // an instance of a kernel template to make: "scale<double>"
  std::vector<std::string> defines;
};

// Whatever is wrong is in the program's problems and its functions'.
std::unique_ptr<Program> compile(std::vector<SourceFile> files, const CompileOptions& options = {});

// Those in `root` and in all that it may call.
std::vector<Diagnostic> problemsUnder(const Function& root);
// What is wrong with the program as a whole, for a capability with this major number.
std::vector<Diagnostic> refusedByNvcc(const Program& program, u64 major);
// Each node of `root` and of all that it may call, once.
std::vector<const Node*> nodesUnder(const Function& root);

}  // namespace gridscope::lang
