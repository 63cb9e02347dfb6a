// Makes a program's nodes and variables, folding constants as it goes. It knows nothing of C++'s rules.
#pragma once

#include "app/lang/program.hpp"

namespace gridscope::lang {

using Steps = std::vector<Node*>;

// An unnamed object that must be destroyed at the end of its statement.
struct Temporary {
  Node* home = nullptr;
  const Type* type = nullptr;
  Variable* is_alive = nullptr;
};

// The function being built.
struct Frame {
  Function* function = nullptr;
  Steps register_uses;  // rewritten at the end if their variable's address was taken after all
  std::vector<const Variable*> declared_bare;            // numbers with no initial value
  std::vector<std::pair<Span, std::string>> host_calls;  // that nvcc refuses if this is device code
  std::vector<Temporary> temporaries;
};

// Throws CodeError, with no place, past the limits on size.
class Builder {
 public:
  explicit Builder(Program& program) : program_(program) {}

  Frame* frame = nullptr;

  Node* make(Node node);
  Node* constant(u64 bits, Scalar scalar = Scalar::U64);
  Node* sequence(Steps steps);
  // Each Finally in `steps` that has no `a` yet takes in what follows it.
  Node* block(Steps steps);
  Node* choose(Node* test, Node* yes, Node* no, const Site* site = nullptr);
  Node* binary(Arithmetic operation, Scalar scalar, Node* a, Node* b, Span where = {});
  Node* negate(Node* value, Scalar scalar);
  Node* convert(Node* value, Scalar from, Scalar to);
  Node* offset(Node* address, Node* index, u64 scale);
  Node* offset(Node* address, u64 bytes) {
    return bytes == 0 ? address : offset(address, constant(bytes), 1);
  }
  Node* load(Node* address, const Type* type, Span where);
  Node* store(Node* address, Node* value, const Type* type, Span where);
  // The source is of `type` too, but for the qualifiers of `from_type`.
  Node* copy(Node* to, Span to_where, Node* from, Span from_where, const Type* type,
             const Type* from_type = nullptr);
  Node* jump(u32 label) { return make({.op = Op::Jump, .label = label}); }
  Node* label(u32 label) { return make({.op = Op::Label, .label = label}); }

  const Site* site(Span where, const Type* type = nullptr);
  u32 newLabel() const { return frame->function->label_count++; }
  Function* newFunction(std::string_view name, Span where);
  Variable* newVariable(std::string_view name, const Type* type, Span where,
                        Storage storage = Storage::Register);

  // These two are for Registers.
  Node* read(Variable* variable);
  Node* write(Op op, Variable* variable, Node* value, Span where = {});
  Node* addressOf(Variable* variable);
  // A node that gives `value` as often as it is used, after `steps` has evaluated it once.
  Node* held(Node* value, Steps& steps);

  // The callee's one expression with `arguments` put in, if it is that simple.
  Node* inlined(const Function& callee, const Steps& arguments, Span where);
  void finishFunction(Steps body);

 private:
  Node* substituted(Node* node, std::map<const Variable*, Node*>& values, Span where);

  Program& program_;
};

}  // namespace gridscope::lang
