#include "app/lang/lexer.hpp"

#include <algorithm>
#include <array>

#include "app/lang/characters.hpp"
#include "app/lang/errors.hpp"

namespace gridscope::lang {
namespace {

constexpr auto kLongPunctuators = std::to_array<std::string_view>(
    {"<<=", ">>=", "...", "::", "->", "++", "--", "<<", "<=", ">=", "==", "!=",
     "&&",  "||",  "+=",  "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"});
constexpr std::string_view kPunctuators = "{}[]()<>;:,.?+-*/%^&|~!=#";
constexpr auto kWordOperators =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"and", "&&"},
                                                                  {"or", "||"},
                                                                  {"not", "!"},
                                                                  {"xor", "^"},
                                                                  {"bitand", "&"},
                                                                  {"bitor", "|"},
                                                                  {"compl", "~"},
                                                                  {"not_eq", "!="},
                                                                  {"and_eq", "&="},
                                                                  {"or_eq", "|="},
                                                                  {"xor_eq", "^="}});

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordLetter(char c) {
  return isDigit(c) || c == '_' || c == '$' || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

// The text with plain characters, one kind of line end, and continued lines joined.
struct PlainText {
  std::string text;
  std::vector<u32> origin;  // of each byte, and of the end
  std::vector<u32> line;
};

size_t lineEndLength(std::string_view text) {
  // A slide's soft line break is copied as a vertical tab.
  return text.starts_with("\r\n") ? 2 : text.substr(0, 1).find_first_of("\r\n\v") == 0 ? 1 : 0;
}

PlainText makePlain(std::string_view source) {
  PlainText plain;
  u32 line = 1;
  for (size_t at = 0; at < source.size();) {
    const std::string_view rest = source.substr(at);
    if (rest[0] == '\\') {
      const size_t next = std::min(rest.find_first_not_of(" \t", 1), rest.size());
      if (const size_t length = lineEndLength(rest.substr(next))) {
        at += next + length;
        ++line;
        continue;
      }
    }
    const size_t line_end = lineEndLength(rest);
    const Character character = firstCharacter(rest);
    const char* spelling = line_end > 0            ? "\n"
                           : character.code < 0x80 ? nullptr
                                                   : plainSpelling(character.code);
    for (const char c : spelling != nullptr ? std::string_view(spelling) : rest.substr(0, character.bytes)) {
      plain.text += c;
      plain.origin.push_back(u32(at));
      plain.line.push_back(line);
    }
    at += line_end > 0 ? line_end : character.bytes;
    if (line_end > 0) ++line;
  }
  plain.origin.push_back(u32(source.size()));
  plain.line.push_back(line);
  return plain;
}

class Lexer {
 public:
  Lexer(std::string_view source, std::optional<u32> file, TextPool& pool)
      : source_(source),
        file_(file),
        pool_(pool),
        plain_(makePlain(source)),
        text_(pool.keep(std::move(plain_.text))) {}

  Tokens run() {
    Tokens tokens;
    for (bool first = true;; first = false) {
      Token token{.starts_line = first};
      skipBlanks(token);
      // A notebook's %%cuda, %load_ext and !pip, pasted along with the code.
      while (first && file_ && text_.substr(at_, 1).find_first_of("%!") == 0) {
        at_ = lineEnd();
        skipBlanks(token);
      }
      if (at_ == text_.size()) return tokens;
      const size_t begin = at_;
      read(token);
      if (file_) token.where = {*file_, plain_.line[begin], plain_.origin[begin], plain_.origin[at_]};
      tokens.push_back(token);
    }
  }

  [[nodiscard]] const std::vector<Span>& swallowingComments() const { return swallowing_; }

 private:
  char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  size_t lineEnd() const { return std::min(text_.find('\n', at_), text_.size()); }
  bool isCurly(size_t at) const { return source_[plain_.origin[at]] != text_[at]; }

  void skipBlanks(Token& token) {
    for (;; token.after_space = true) {
      if (peek() == '\n') token.starts_line = true;
      if (std::string_view(" \t\n\f\x1A").find(peek()) != std::string_view::npos) {
        ++at_;
      } else if (peek() == '/' && peek(1) == '/') {
        noteSwallowedLine();
        at_ = lineEnd();
      } else if (peek() == '/' && peek(1) == '*') {
        const size_t end = text_.find("*/", at_ + 2);
        if (end == std::string_view::npos) return;
        at_ = end + 2;
      } else {
        return;
      }
    }
  }

  // A comment that ends in a backslash goes on, which is harmless only if the next line is a comment too.
  void noteSwallowedLine() {
    for (size_t at = at_ + 1, end = lineEnd(); file_ && at < end; ++at) {
      if (plain_.line[at] == plain_.line[at - 1]) continue;
      const size_t first = text_.find_first_not_of(" \t", at);
      if (first >= end || text_.substr(first).starts_with("//")) continue;
      swallowing_.push_back({*file_, plain_.line[at_], plain_.origin[at_], plain_.origin[at - 1] + 1});
      return;
    }
  }

  void read(Token& token) {
    const size_t begin = at_;
    const char first = peek();
    if (first == 'R' && peek(1) == '"') return readRaw(token);
    if (first == '"' || first == '\'') return readQuoted(token);
    if (first == '/' && peek(1) == '*') return stray(token, text_.size(), "this comment has no closing */");
    if (isDigit(first) || (first == '.' && isDigit(peek(1)))) {
      token.kind = TokenKind::Number;
      skipNumber();
    } else if (isWordLetter(first)) {
      token.kind = TokenKind::Name;
      while (isWordLetter(peek())) ++at_;
    } else if (kPunctuators.find(first) != std::string_view::npos) {
      token.kind = TokenKind::Punctuator;
      at_ += punctuatorLength();
    } else {
      const std::string_view rest = text_.substr(at_);
      return stray(token, at_ + firstCharacter(rest).bytes,
                   describeCharacter(rest) + " cannot stand in code");
    }
    token.text = text_.substr(begin, at_ - begin);
    for (const auto& [word, spelling] : kWordOperators) {
      if (!token.is(word)) continue;
      token.kind = TokenKind::Punctuator;
      token.text = spelling;
    }
  }

  size_t punctuatorLength() const {
    for (const std::string_view spelling : kLongPunctuators) {
      if (text_.substr(at_).starts_with(spelling)) return spelling.size();
    }
    return 1;
  }

  void skipNumber() {
    for (++at_;; ++at_) {
      const char before = char(text_[at_ - 1] | 32);
      const bool exponent_sign = (peek() == '+' || peek() == '-') && (before == 'e' || before == 'p');
      const bool separator = peek() == '\'' && isWordLetter(peek(1));
      if (!isWordLetter(peek()) && peek() != '.' && !exponent_sign && !separator) return;
    }
  }

  // R"end(text)end" becomes a plain literal. Its text is taken as written, where nothing joins lines.
  void readRaw(Token& token) {
    const std::string_view rest = source_.substr(plain_.origin[at_ + 1] + 1);
    const size_t open = rest.substr(0, 17).find('(');
    const std::string closing = fmt::format("){}\"", rest.substr(0, std::min<size_t>(open, 16)));
    const size_t close = open == std::string_view::npos ? open : rest.find(closing, open);
    if (close == std::string_view::npos) return stray(token, text_.size(), "this raw string has no end");
    std::string spelling = "\"";
    for (const char c : rest.substr(open + 1, close - open - 1)) {
      if (c == '"' || c == '\\') spelling += '\\';
      if (c != '\r') spelling += c;
    }
    token.kind = TokenKind::String;
    token.text = pool_.keep(spelling + '"');
    const size_t end = source_.size() - rest.size() + close + closing.size();
    at_ = size_t(std::ranges::lower_bound(plain_.origin, end) - plain_.origin.begin());
  }

  // Curly quotes are text in a literal that has straight ones at both ends.
  void readQuoted(Token& token) {
    const char quote = peek();
    size_t close = 0;
    size_t end = at_ + 1;
    for (; end < text_.size() && text_[end] != '\n'; ++end) {
      if (text_[end] == '\\' && end + 1 < text_.size()) {
        ++end;
      } else if (text_[end] == quote) {
        const bool surely = isCurly(at_) || !isCurly(end);
        if (surely || close == 0) close = end;
        if (surely) break;
      }
    }
    if (close == 0) return stray(token, end, fmt::format("this line has no closing {}", quote));
    std::string spelling(1, quote);
    for (size_t i = at_ + 1; i < close; ++i) {
      if (plain_.origin[i] == plain_.origin[i - 1]) continue;
      const std::string_view written = source_.substr(plain_.origin[i]);
      spelling += written.substr(0, firstCharacter(written).bytes);
    }
    token.kind = quote == '"' ? TokenKind::String : TokenKind::Character;
    token.text = pool_.keep(spelling + quote);
    at_ = close + 1;
  }

  void stray(Token& token, size_t end, std::string message) {
    token.kind = TokenKind::Stray;
    token.text = pool_.keep(std::move(message));
    at_ = end;
  }

  std::string_view source_;
  std::optional<u32> file_;
  TextPool& pool_;
  PlainText plain_;
  std::string_view text_;
  size_t at_ = 0;
  std::vector<Span> swallowing_;
};

}  // namespace

Tokens tokenize(std::string_view text, std::optional<u32> file, TextPool& pool) {
  return Lexer(text, file, pool).run();
}

std::vector<Span> swallowingComments(std::string_view text, u32 file) {
  TextPool pool;
  Lexer lexer(text, file, pool);
  lexer.run();
  return lexer.swallowingComments();
}

}  // namespace gridscope::lang
