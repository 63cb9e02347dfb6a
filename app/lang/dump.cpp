#include "app/lang/dump.hpp"

#include <fmt/format.h>

#include <array>

namespace gridscope::lang {
namespace {

// In the order of Op and of Arithmetic.
constexpr std::array kOpNames{"constant", "get",  "unset",   "declare", "set",     "address",
                              "built-in", "load", "store",   "copy",    "clear",   "offset",
                              "binary",   "fma",  "convert", "widen",   "narrow",  "choose",
                              "sequence", "call", "launch",  "note",    "unknown", "block",
                              "if",       "loop", "switch",  "label",   "jump",    "finally"};
constexpr std::array kArithmeticNames{"add", "sub", "mul", "div", "rem", "shl", "shr", "and",
                                      "or",  "xor", "lt",  "le",  "gt",  "ge",  "eq",  "ne"};
static_assert(kOpNames.size() == size_t(Op::Finally) + 1);

std::string scalarName(Scalar scalar) {
  if (scalar == Scalar::Bool) return "bool";
  return fmt::format("{}{}", isFloating(scalar) ? 'f' : isSigned(scalar) ? 'i' : 'u', 8 * sizeOf(scalar));
}

std::string variableName(const Variable& variable) {
  return variable.name.empty() ? fmt::format("${}", variable.slot) : std::string(variable.name);
}

std::string headOf(const Node& node) {
  const std::string name = kOpNames[size_t(node.op)];
  switch (node.op) {
    case Op::Binary: return kArithmeticNames[size_t(node.arithmetic)] + ("." + scalarName(node.scalar));
    case Op::Load:
    case Op::Store:
    case Op::MultiplyAdd:
    case Op::Widen: return name + "." + scalarName(node.scalar);
    case Op::Offset:
    case Op::Copy:
    case Op::Clear: return fmt::format("{}.{}", name, node.bits);
    case Op::Label:
    case Op::Jump: return fmt::format("{} {}", name, node.label);
    case Op::Call: return node.function != nullptr ? name + " " + node.function->full_name : name;
    default: return node.variable != nullptr ? name + " " + variableName(*node.variable) : name;
  }
}

// Constants are their bits, since a node does not keep their type.
std::string expressionText(const Node& node) {
  if (node.op == Op::Constant) return std::to_string(i64(node.bits));
  if (node.op == Op::Get) return variableName(*node.variable);
  if (node.op == Op::BuiltIn)
    return fmt::format("{}.{}",
                       std::array{"threadIdx", "blockIdx", "blockDim", "gridDim"}[size_t(node.bits / 3)],
                       "xyz"[node.bits % 3]);
  std::string text = "(" + headOf(node);
  forEachChild(node, [&](const Node* child) { text += " " + expressionText(*child); });
  return text + ")";
}

void addStatement(std::string& text, const Node& node, size_t depth) {
  if (node.op == Op::Block)
    return forEachChild(node, [&](const Node* child) { addStatement(text, *child, depth); });
  const auto addLine = [&](const std::string& line) { text += std::string(2 * depth, ' ') + line + "\n"; };
  if (node.op != Op::If && node.op != Op::Loop) return addLine(expressionText(node));
  addLine(headOf(node) + " " + expressionText(*node.a));
  if (node.b != nullptr) addStatement(text, *node.b, depth + 1);
  if (node.c == nullptr) return;
  addLine(node.op == Op::If ? "else" : "then");
  addStatement(text, *node.c, depth + 1);
}

}  // namespace

std::string dump(const Function& function) {
  std::string text;
  if (function.body != nullptr) addStatement(text, *function.body, 0);
  return text;
}

}  // namespace gridscope::lang
