#include "app/lang/compile.hpp"

#include "app/lang/kernel_facts.hpp"
#include "app/lang/library.hpp"
#include "app/lang/parser.hpp"

#include <algorithm>

namespace gridscope::lang {

namespace {

std::unique_ptr<Program> compileOnce(std::vector<SourceFile>& files, const CompileOptions& options,
                                     bool skips_handed_out) {
  auto program = std::make_unique<Program>();
  try {
    Parser(preprocess(files, {options.cuda_arch, {}, options.defines, skips_handed_out}, program->texts),
           *program)
        .parse(tokenize(options.wanted, std::nullopt, program->texts));
  } catch (const CodeError& error) {
    program->problems.push_back(error.diagnostic);
    program->abandoned = true;
  }
  return program;
}

bool failsInHandedOutLibrary(const Program& program, const std::vector<SourceFile>& files) {
  std::vector<Diagnostic> problems =
      program.main != nullptr ? problemsUnder(*program.main) : std::vector<Diagnostic>();
  std::ranges::copy_if(program.recovered, std::back_inserter(problems),
                       [](const Diagnostic& problem) { return problem.obstacle != Obstacle::Unsupported; });
  std::ranges::copy_if(program.problems, std::back_inserter(problems), [&](const Diagnostic& problem) {
    return program.abandoned || problem.obstacle != Obstacle::Unsupported;
  });
  return std::ranges::any_of(problems, [&](const Diagnostic& problem) {
    return problem.where.line != 0 && belongsToHandedOutLibrary(files[problem.where.file].name);
  });
}

}  // namespace

std::unique_ptr<Program> compile(std::vector<SourceFile> files, const CompileOptions& options) {
  std::unique_ptr<Program> program = compileOnce(files, options, false);
  if (!failsInHandedOutLibrary(*program, files)) return program;
  program = compileOnce(files, options, true);
  program->notes.emplace_back(
      "The course's copy of the helpers or of wb.h cannot be compiled here, so the built-in one is used.");
  return program;
}

std::vector<Diagnostic> problemsUnder(const Function& root) {
  std::vector<Diagnostic> problems;
  std::set<const Function*> seen{&root};
  for (std::vector<const Function*> pending{&root}; !pending.empty();) {
    const Function& function = *pending.back();
    pending.pop_back();
    problems.insert(problems.end(), function.problems.begin(), function.problems.end());
    if (function.body == nullptr && !function.is_library) {
      problems.push_back(
          {Obstacle::Mistake, function.where,
           fmt::format("{} is declared, but its body is not in this file; give the file that has it too",
                       function.name)});
    }
    for (const Function* callee : function.callees) {
      if (seen.insert(callee).second) pending.push_back(callee);
    }
  }
  return problems;
}

std::vector<Diagnostic> refusedByNvcc(const Program& program, u64 major) {
  constexpr u64 kMostConstantBytes = 64 << 10;
  constexpr u64 kMostStaticSharedBytes = 48 << 10;
  std::vector<Diagnostic> problems;
  u64 constant_bytes = 0;
  for (const Variable& variable : program.variables) {
    if (variable.storage != Storage::Constant || constant_bytes > kMostConstantBytes) continue;
    constant_bytes += variable.type->size();
    if (constant_bytes <= kMostConstantBytes) continue;
    problems.push_back(
        {Obstacle::Mistake, variable.where,
         fmt::format("with {}, the __constant__ data takes {} bytes, and the most that compiles is 65,536",
                     variable.name, constant_bytes)});
  }
  for (const Function& function : program.functions) {
    const u64 bytes = function.is_kernel && function.body != nullptr ? KernelFacts(function).shared_bytes : 0;
    if (bytes > kMostStaticSharedBytes)
      problems.push_back(
          {Obstacle::Mistake, function.where,
           fmt::format("{} has {} bytes of __shared__ arrays, and the most that compiles is 49,152",
                       function.name, bytes)});
  }
  for (const Node& node : program.nodes) {
    if (major < 8 && isReduce(nativeOf(node)) && node.where.line != 0)
      problems.push_back({Obstacle::Mistake, node.where,
                          fmt::format("{} needs compute capability 8.0 or later", node.function->name)});
  }
  return problems;
}

std::vector<const Node*> nodesUnder(const Function& root) {
  std::vector<const Node*> nodes{root.body};
  std::set<const Node*> seen{root.body, nullptr};
  const auto add = [&](const Node* node) {
    if (seen.insert(node).second) nodes.push_back(node);
  };
  for (size_t next = 0; next < nodes.size();) {
    const Node& node = *nodes[next++];
    if (node.function != nullptr) add(node.function->body);
    forEachChild(node, add);
  }
  return nodes;
}

}  // namespace gridscope::lang
