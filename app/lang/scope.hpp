// What names mean while a program is compiled.
#pragma once

#include <set>

#include "app/lang/program.hpp"

namespace gridscope::lang {

struct Callable;

struct TemplateArgument {
  const Type* type = nullptr;  // null until it is deduced. A placeholder if `value` depends on one
  std::optional<u64> value;

  bool operator==(const TemplateArgument&) const = default;
  bool operator<(const TemplateArgument& other) const {
    return type != other.type ? std::less{}(type, other.type) : value < other.value;
  }
};

using TemplateArguments = std::vector<TemplateArgument>;

// "<float, 16>"
std::string spelled(const TemplateArguments& arguments);

// While a template's signature is read, its integer parameters have this value.
constexpr u64 kPlaceholderValue = 1024;
constexpr u64 kMostTemplateParameters = 32;
constexpr u64 kAutoPlaceholder = kMostTemplateParameters;
// From here on, they stand for what no argument can tell, such as N + 1 or typename T::type.
constexpr u64 kFirstUndeducedPlaceholder = kAutoPlaceholder + 1;

// A template is its tokens, parsed again for each list of arguments. So is whatever else ends in `_at`.
struct Template {
  struct Parameter {
    std::string_view name;
    const Type* value_type = nullptr;  // null for a type parameter
    size_t default_at = 0;
    size_t type_at = 0;  // of a value whose type depends on earlier parameters
  };

  // A member of a struct template that is defined outside it. Its parameters may have other names.
  struct OutsideMember {
    std::vector<Parameter> parameters;
    Scope* scope = nullptr;
    size_t declaration_at = 0;
  };

  std::string_view name;
  Span where;
  bool is_kernel = false;
  std::vector<Parameter> parameters;
  Scope* scope = nullptr;
  size_t declaration_at = 0;        // 0 for a struct that is only declared
  std::optional<Side> lambda_side;  // if it is a lambda whose parameters are auto
  std::map<TemplateArguments, Callable*> functions;
  const Callable* declared = nullptr;  // a function's first declaration

  // A struct's.
  std::map<TemplateArguments, const Type*> structs;
  std::vector<Template*> partial_specializations;
  std::vector<OutsideMember> outside_members;
  std::vector<TemplateArguments> instances;  // that were made from this body

  // A partial specialization's: the <T*> of struct Box<T*>.
  TemplateArguments specialized_for;
  size_t specialized_for_at = 0;
};

struct ParameterSyntax {
  std::string_view name;
  const Type* type = nullptr;
  Span where;
  size_t default_at = 0;
};

// A function, method, constructor or function template, as overload resolution sees it.
struct Callable {
  enum class Role : u8 { Free, Method, Constructor, Destructor };

  Role role = Role::Free;
  bool is_explicit = false;
  bool is_compiled = false;
  bool is_deleted = false;
  bool is_pure = false;
  bool is_final = false;
  bool is_noexcept = false;
  bool is_used = false;      // and so must be compiled as soon as it has a body
  bool is_internal = false;  // each source file has its own
  size_t declared_at = 0;
  u32 virtual_slot = 0;        // from 1, as the first is the destructor's
  const Type* type = nullptr;  // for all but Free, its first parameter is the object
  std::vector<ParameterSyntax> parameters;
  Scope* scope = nullptr;
  size_t body_at = 0;
  Function* function = nullptr;  // null for a template
  Template* pattern = nullptr;   // the template that it is, or is an instance of
};

struct Symbol {
  // A Casualty was declared by code that could not be compiled.
  enum class Kind : u8 { Variable, Constant, Field, Functions, Type, Template, Namespace, Casualty };

  Kind kind = Kind::Variable;
  const Type* type = nullptr;
  Variable* variable = nullptr;
  Variable* byte_count = nullptr;  // of an array whose length is not a constant
  u64 bits = 0;
  Scope* scope = nullptr;
  Template* pattern = nullptr;
  std::vector<Callable*> overloads;
  const Type* placeholder = nullptr;    // of a template's integer parameter, in its signature
  const Diagnostic* problem = nullptr;  // a Casualty's, or that of an overload that was lost
};

constexpr std::string_view kVirtualTableField = "__virtual_table";

struct Scope {
  Scope* parent = nullptr;
  std::string prefix;            // "physics::"
  bool binds_arguments = false;  // a template's; what is declared in it belongs to its parent
  bool is_namespace = false;     // or a whole file
  std::map<std::string_view, Symbol> names;
  std::vector<const Scope*> used;  // by `using namespace`, or a struct's base

  // A struct's.
  const Type* owner = nullptr;
  std::vector<Callable*> constructors;
  Callable* destructor = nullptr;
  std::vector<Callable*> conversions;
  std::vector<Callable*> virtuals;  // by slot, less one
  bool has_virtual_destructor = false;
  bool defaults_move = false;
  bool defaults_copy = false;
  bool defaults_destructor = false;
  bool is_closure = false;
  bool is_final = false;
  bool has_dependent_base = false;  // whose members a plain name in a template does not see
  Variable* virtual_table = nullptr;
  const Diagnostic* lost_constructor = nullptr;
  std::optional<Diagnostic> problem;  // that kept an instance of a template from being completed
  Template* origin = nullptr;
  TemplateArguments arguments;

  [[nodiscard]] bool isPolymorphic() const { return has_virtual_destructor || !virtuals.empty(); }
  // Here, and in the namespaces that this uses.
  [[nodiscard]] std::optional<Symbol> findInside(std::string_view name) const;
  // And then outward.
  [[nodiscard]] std::optional<Symbol> find(std::string_view name) const;
  // A name that differs only in case, or also `by_a_letter`. Empty if there is none.
  [[nodiscard]] std::string_view findMistyped(std::string_view name, bool by_a_letter = false) const;
};

// Adds the namespaces in which argument-dependent lookup searches for an argument of this type.
void addAssociatedNamespaces(const Type* type, std::set<const Scope*>& namespaces);

}  // namespace gridscope::lang
