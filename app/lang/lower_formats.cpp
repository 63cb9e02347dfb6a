// POSIX lets a format number its arguments, as in "%2$s %1$s". The engine takes them only in order.
#include <algorithm>

#include "app/lang/lowering.hpp"

namespace gridscope::lang {
namespace {

struct PlainFormat {
  std::string text;
  std::vector<size_t> positions;  // from 1, of the arguments in the order in which it takes them
};

// Takes a number and its $ from the front of `rest`. 0 if there is none.
size_t takePosition(std::string_view& rest) {
  const size_t digits = rest.find_first_not_of("0123456789");
  if (digits == 0 || digits > 4 || rest[digits] != '$') return 0;
  const size_t position = std::stoul(std::string(rest.substr(0, digits)));
  rest.remove_prefix(digits + 1);
  return position;
}

PlainFormat withoutPositions(std::string_view rest) {
  PlainFormat plain;
  const auto keep = [&] {
    plain.text += rest.front();
    rest.remove_prefix(1);
    return plain.text.back();
  };
  while (!rest.empty()) {
    if (keep() != '%') continue;
    const size_t value = takePosition(rest);
    char letter = 0;
    while (!rest.empty() && std::string_view("%diouxXeEfFgGaAcspn").find(letter) == std::string_view::npos) {
      letter = keep();
      if (letter == '*') plain.positions.push_back(takePosition(rest));
    }
    if (letter != '%') plain.positions.push_back(value);
  }
  return plain;
}

}  // namespace

void Lowering::orderByPosition(Exprs& arguments, size_t format) {
  const Variable* literal = arguments[format].variable;
  if (literal == nullptr || literal->storage != Storage::Literal ||
      literal->text.find('$') == std::string::npos)
    return;
  PlainFormat plain = withoutPositions(literal->text);
  if (std::ranges::all_of(plain.positions, [](size_t position) { return position == 0; })) return;
  Exprs ordered(arguments.begin(), arguments.begin() + std::ptrdiff_t(format) + 1);
  for (const size_t position : plain.positions) {
    if (position == 0 || format + position >= arguments.size())
      unsupported(literal->where, "a format whose numbers do not match its arguments");
    ordered.push_back(rvalue(arguments[format + position]));
    if (ordered.back().node->has_effects && std::ranges::count(plain.positions, position) > 1)
      unsupported(ordered.back().where, "printing the result of a call twice, by its number,");
  }
  Variable* rewritten = build_.newVariable("", literal->type, literal->where, Storage::Literal);
  rewritten->text = std::move(plain.text);
  rewritten->text.resize(literal->text.size());
  ordered[format] = variable(rewritten, literal->where);
  arguments = std::move(ordered);
}

}  // namespace gridscope::lang
