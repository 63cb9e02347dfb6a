// Finds the host expressions that launch shapes and allocation sizes come from, and has them report their
// values.
#pragma once

#include "app/lang/builder.hpp"

namespace gridscope::lang {

class Provenance {
 public:
  Provenance(Program& program, Builder& builder) : program_(program), builder_(builder) {}

  struct Seen {
    Span where;
    std::optional<u32> subject;
    bool is_sizeof = false;
    bool sizes_a_pointer = false;
    std::optional<Suspect> suspect;
  };

  std::vector<Seen> seen;  // in the current statement

  void mention(u32 subject, Span where) { see({.where = where, .subject = subject}); }
  void sawSizeof(Span where, bool of_a_pointer) {
    see({.where = where, .is_sizeof = true, .sizes_a_pointer = of_a_pointer});
  }
  void suspect(const Suspect& suspect);
  // ceil() was given the expression at `argument`.
  void sawRounding(Span argument, Span call);
  // A quotient in a sum, or of one, is how people round up.
  void sawSum(Span sum);

  // Running `node` gives the subject its value, which is `reader`'s afterward, or else the node's own.
  void define(Definition definition, Node* node, Node* reader = nullptr);
  static u32 subjectOf(const Function& function) { return ~function.id; }

  // Wraps in a Note each definition that matters. The others then cost nothing.
  void finish();

 private:
  struct Pending {
    Definition definition;
    Node* node = nullptr;
    Node* reader = nullptr;
  };

  [[nodiscard]] bool isListening() const;
  void see(const Seen& thing);

  Program& program_;
  Builder& builder_;
  std::vector<Span> sums_;
  std::multimap<u32, Pending> pending_;
};

}  // namespace gridscope::lang
