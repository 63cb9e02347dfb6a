#include "app/editor/syntax.hpp"

#include <algorithm>
#include <string>

namespace gridscope {
namespace {

constexpr std::string_view kKeywords =
    " and auto bool break case char class const constexpr continue default delete do double else enum extern "
    "float for goto if inline int long namespace new not or return short signed size_t sizeof static "
    "static_cast reinterpret_cast const_cast struct switch template typedef typename unsigned using void "
    "volatile while #include #define #undef #if #ifdef #ifndef #elif #else #endif #pragma ";
constexpr std::string_view kBuiltIns = " threadIdx blockIdx blockDim gridDim ";

bool isListed(std::string_view list, std::string_view word) {
  return word.size() <= 16 && list.find(" " + std::string(word) + " ") != std::string::npos;
}

size_t quotedLength(std::string_view text) {
  size_t at = 1;
  while (at < text.size() && text[at] != text[0]) at += text[at] == '\\' ? 2 : 1;
  return std::min(at + 1, text.size());
}

size_t wordLength(std::string_view text) {
  const bool number = text[0] >= '0' && text[0] <= '9';
  size_t at = 1;
  while (at < text.size() && (isWordByte(text[at]) || (number && (text[at] == '.' || text[at] == '\''))))
    ++at;
  return at;
}

Lexeme wordAt(std::string_view text) {
  const std::string_view word = text.substr(0, wordLength(text));
  if ((word[0] >= '0' && word[0] <= '9') || isListed(" true false nullptr NULL ", word))
    return {word, Syntax::Literal};
  if (isListed(kKeywords, word)) return {word, Syntax::Keyword};
  if (isListed(kBuiltIns, word)) {
    const std::string_view member = text.substr(word.size(), 2);
    if (member != ".x" && member != ".y" && member != ".z") return {word, Syntax::Cuda};
    return {text.substr(0, word.size() + 2), Syntax(int(Syntax::X) + member[1] - 'x')};
  }
  const bool cuda = word.starts_with("__") || word.starts_with("cuda") || word.starts_with("atomic") ||
                    word == "dim3" || word == "warpSize";
  return {word, cuda ? Syntax::Cuda : Syntax::Plain};
}

Lexeme lexemeAt(std::string_view text, bool& in_comment) {
  if (in_comment || text.starts_with("/*")) {
    const size_t close = text.find("*/", in_comment ? 0 : 2);
    in_comment = close == std::string::npos;
    return {text.substr(0, in_comment ? std::string::npos : close + 2), Syntax::Comment};
  }
  if (text.starts_with("//")) return {text, Syntax::Comment};
  if (text[0] == '"' || text[0] == '\'') return {text.substr(0, quotedLength(text)), Syntax::Literal};
  if (text.starts_with("<<<") || text.starts_with(">>>")) return {text.substr(0, 3), Syntax::Cuda};
  if (isWordByte(text[0]) || text[0] == '#') return wordAt(text);
  return {text.substr(0, 1)};
}

}  // namespace

bool isWordByte(char byte) {
  const auto c = static_cast<unsigned char>(byte);
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' || c >= 0x80;
}

Lexeme takeLexeme(std::string_view& line, bool& in_comment) {
  const Lexeme lexeme = lexemeAt(line, in_comment);
  line.remove_prefix(lexeme.text.size());
  return lexeme;
}

bool endsInComment(std::string_view line, bool in_comment) {
  if (line.find(in_comment ? "*/" : "/*") == std::string::npos) return in_comment;
  while (!line.empty()) takeLexeme(line, in_comment);
  return in_comment;
}

}  // namespace gridscope
