#include "app/lang/link.hpp"

#include <fmt/format.h>

namespace gridscope::lang {
namespace {

// Each file has its own copy of a header's types, so they are compared by name.
std::string symbolOf(const Function& function) { return function.full_name + function.type->name; }

void linkFunctions(Program& program) {
  std::map<std::string, const Function*> defined;
  for (Function& function : program.functions) {
    if (!function.is_external || function.body == nullptr) continue;
    const Function* first = defined.try_emplace(symbolOf(function), &function).first->second;
    // One definition in a header may be inline. With no main, each kernel stands for itself.
    if (first->where == function.where && first != &function && function.is_kernel) {
      function.is_kernel = false;
      function.definition = first;
    }
    if (first->where == function.where || first->where.file == function.where.file || program.main == nullptr)
      continue;
    program.problems.push_back(
        {Obstacle::Mistake, function.where,
         fmt::format("{} is defined in two of the files; make one of them static", function.name)});
  }
  for (Function& function : program.functions) {
    const auto found =
        function.is_external && function.body == nullptr ? defined.find(symbolOf(function)) : defined.end();
    if (found != defined.end()) function.definition = found->second;
  }
  for (Function& function : program.functions) {
    for (const Function*& callee : function.callees) callee = program.functionAt(callee->id);
  }
  for (Node& node : program.nodes) {
    if (node.function != nullptr) node.function = program.functionAt(node.function->id);
  }
}

// A host function that no file defines may come from a library that the build would link. That matters only
// if a run calls it. If another function has its name, the declaration is wrong instead.
void trapLibraryCalls(Program& program) {
  std::set<std::string_view> defined;
  for (const Function& function : program.functions) {
    if (function.body != nullptr) defined.insert(function.full_name);
  }
  const auto is_foreign = [&](const Function* function) {
    return function != nullptr && function->is_external && function->side == Side::Host &&
           function->problems.empty() && !defined.contains(function->full_name);
  };
  for (Function& function : program.functions) std::erase_if(function.callees, is_foreign);
  for (Node& node : program.nodes) {
    if (node.op != Op::Call || !is_foreign(node.function)) continue;
    node = {.op = Op::Unknown,
            .problem = &program.recovered.emplace_back(Diagnostic{
                Obstacle::Unsupported, node.where.line != 0 ? node.where : node.function->where,
                fmt::format("{} has no body here; give the file that has it too, since calling into a "
                            "library is not supported yet",
                            node.function->name)})};
  }
}

void linkVariables(Program& program, const std::set<Variable*>& undefined) {
  std::map<std::string_view, Variable*> defined;
  for (Variable& variable : program.variables) {
    if (variable.is_external && !undefined.contains(&variable)) defined.try_emplace(variable.text, &variable);
  }
  for (Node& node : program.nodes) {
    if (node.op != Op::Address || !undefined.contains(node.variable)) continue;
    if (const auto found = defined.find(node.variable->text); found != defined.end())
      node.variable = found->second;
    else if (program.main != nullptr)
      node = {.op = Op::Unknown,
              .problem = &program.recovered.emplace_back(Diagnostic{
                  Obstacle::Mistake, node.variable->where,
                  fmt::format("{} is declared, but not defined in this file; give the file that has it too",
                              node.variable->text)})};
  }
}

// A header's variable is one object, however many files include that header.
void mergeVariables(Program& program) {
  std::map<std::tuple<std::string_view, u32, u32>, Variable*> first;
  for (Node& node : program.nodes) {
    if (node.op != Op::Address || !node.variable->is_merged) continue;
    const Span where = node.variable->where;
    node.variable =
        first.try_emplace({node.variable->text, where.file, where.begin}, node.variable).first->second;
  }
}

}  // namespace

void link(Program& program, const std::set<Variable*>& undefined) {
  linkFunctions(program);
  if (program.main != nullptr) trapLibraryCalls(program);
  linkVariables(program, undefined);
  mergeVariables(program);
}

}  // namespace gridscope::lang
