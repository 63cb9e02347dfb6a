#include "app/lang/constants.hpp"

#include "app/lang/errors.hpp"

namespace gridscope::lang {
namespace {

constexpr u32 kMostSteps = 100'000;
constexpr u32 kMostDepth = 1500;

// The engine cannot do this: it needs the finished program, and array lengths are needed sooner.
class Folder {
 public:
  std::optional<u64> fold(const Node& node) {
    const u64 bits = run(node);
    return failed_ ? std::nullopt : std::optional(bits);
  }

 private:
  using Values = std::map<const Variable*, u64>;

  u64 giveUp() {
    failed_ = true;
    return 0;
  }

  u64 run(const Node& node) {
    if (failed_ || ++steps_ > kMostSteps || depth_ > kMostDepth) return giveUp();
    const Scoped level(depth_, depth_ + 1);
    switch (node.op) {
      case Op::Constant: return node.bits;
      case Op::Get: return values_.contains(node.variable) ? values_[node.variable] : giveUp();
      case Op::Declare: return values_[node.variable] = run(*node.a);
      case Op::Set: return values_.contains(node.variable) ? values_[node.variable] = run(*node.a) : giveUp();
      case Op::Widen: return canonical(run(*node.a), node.scalar);
      case Op::Narrow: return run(*node.a);
      case Op::Convert: return node.operation->one(run(*node.a), 0, false);
      case Op::Binary: return binary(node);
      case Op::MultiplyAdd: {
        const u64 product =
            arithmetic(Arithmetic::Multiply, node.scalar).one(run(*node.a), run(*node.b), false);
        return arithmetic(Arithmetic::Add, node.scalar).one(product, run(*node.c), false);
      }
      case Op::If:
      case Op::Choose: return run(*node.a) != 0 ? run(*node.b) : node.c != nullptr ? run(*node.c) : 0;
      case Op::Sequence:
      case Op::Block: return inOrder(node);
      case Op::Loop: return loop(node);
      case Op::Jump: jumping_ = node.label; return 0;
      case Op::Call: return call(node);
      default: return giveUp();
    }
  }

  u64 binary(const Node& node) {
    const u64 a = run(*node.a);
    const u64 b = run(*node.b);
    const bool by_zero =
        divides(node.arithmetic) && !isFloating(node.scalar) && canonical(b, node.scalar) == 0;
    return by_zero ? giveUp() : node.operation->one(a, b, false);
  }

  u64 inOrder(const Node& node) {
    u64 last = 0;
    for (const Node* step : node.list) {
      if (!jumping_) last = run(*step);
    }
    return last;
  }

  u64 loop(const Node& node) {
    for (bool tests = node.tests_first; !failed_ && (!tests || run(*node.a) != 0); tests = true) {
      run(*node.b);
      if (jumping_ == node.label + 1) jumping_.reset();
      if (jumping_) break;
      if (node.c != nullptr) run(*node.c);
    }
    if (jumping_ == node.label) jumping_.reset();
    return 0;
  }

  u64 call(const Node& node) {
    const Function* function = node.function;
    if (function == nullptr || !function->is_constexpr || function->body == nullptr) return giveUp();
    Values inner{{function->result, 0}};
    for (size_t i = 0; i < node.list.size() && i < function->parameters.size(); ++i) {
      inner[function->parameters[i]] = run(*node.list[i]);
    }
    const Scoped frame(values_, std::move(inner));
    run(*function->body);
    if (std::exchange(jumping_, std::nullopt).value_or(kReturnLabel) != kReturnLabel) return giveUp();
    return values_[function->result];
  }

  Values values_;
  std::optional<u32> jumping_;
  u32 steps_ = 0;
  u32 depth_ = 0;
  bool failed_ = false;
};

}  // namespace

std::optional<u64> evaluateConstant(const Node& node) { return Folder().fold(node); }

}  // namespace gridscope::lang
