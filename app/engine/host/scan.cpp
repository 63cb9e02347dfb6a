#include "app/engine/host/scan.hpp"

#include <algorithm>
#include <bitset>
#include <cstdlib>

#include "app/lang/arithmetic.hpp"

namespace gridscope::engine {
namespace {

constexpr std::string_view kSpaces = " \t\n\v\f\r";

class Scanner {
 public:
  Scanner(std::string_view input, std::string_view format,
          const std::function<void(std::string_view)>& assign)
      : input_(input), format_(format), assign_(assign) {}

  Scanned run() {
    bool fits = true;
    while (fits && !format_.empty()) {
      const char c = take();
      if (kSpaces.find(c) != std::string_view::npos)
        skipSpaces();
      else
        fits = c == '%' ? conversion() : match(c);
    }
    if (!fits && scanned_.result == 0 && scanned_.has_ended) scanned_.result = -1;
    return scanned_;
  }

 private:
  char take() {
    const char c = format_.empty() ? '\0' : format_[0];
    format_.remove_prefix(size_t(c != 0));
    return c;
  }

  bool accept(std::string_view any_of) {
    return format_.substr(0, 1).find_first_of(any_of) == 0 && take() != 0;
  }

  void advance(size_t count, bool looks_further) {
    input_.remove_prefix(count);
    scanned_.used += count;
    scanned_.has_ended |= looks_further && input_.empty();
  }

  void skipSpaces() { advance(std::min(input_.find_first_not_of(kSpaces), input_.size()), true); }

  bool match(char c) {
    const bool fits = input_.starts_with(c);
    advance(size_t(fits), !fits);
    return fits;
  }

  // What stands between [ and ].
  std::bitset<256> letterSet() {
    const bool negates = accept("^");
    std::bitset<256> set;
    for (bool is_first = true; !format_.empty() && (is_first || !accept("]")); is_first = false) {
      const u32 first = u8(take());
      const u32 last = !format_.starts_with("-]") && accept("-") ? u8(take()) : first;
      for (u32 letter = first; letter <= last; ++letter) set.set(letter);
    }
    return negates ? ~set : set;
  }

  std::string letters(char kind, size_t width) {
    std::bitset<256> set = kind == '[' ? letterSet() : std::bitset<256>().set();
    for (const char space : kind == 's' ? kSpaces : "") set.reset(u8(space));
    size_t count = 0;
    while (count < std::min(width, input_.size()) && set[u8(input_[count])]) ++count;
    std::string text(input_.substr(0, count));
    advance(count, count < width);
    return kind == 'c' || count == 0 ? text : text + '\0';
  }

  static std::string bytesOf(u64 bits, size_t size) {
    std::string bytes;
    for (size_t i = 0; i < size; ++i) bytes += char(bits >> 8 * i);
    return bytes;
  }

  std::string number(char kind, size_t width, size_t size) {
    const std::string_view most = input_.substr(0, std::min<size_t>(width, 400));
    const std::string text(most.substr(0, most.find_first_of(kSpaces)));
    const bool is_real = std::string_view("aefgAEFG").find(kind) != std::string_view::npos;
    const int base = kind == 'i' ? 0 : kind == 'o' ? 8 : (kind | 32) == 'x' ? 16 : 10;
    char* end = nullptr;
    const u64 bits = is_real                      ? size == 8 ? lang::toBits(std::strtod(text.c_str(), &end))
                                                              : lang::toBits(std::strtof(text.c_str(), &end))
                                          : kind == 'd' || kind == 'i' ? u64(std::strtoll(text.c_str(), &end, base))
                                                  : u64{std::strtoull(text.c_str(), &end, base)};
    auto count = size_t(end - text.c_str());
    // glibc takes the start of an exponent that has no digits.
    if (is_real && count > 0 && text.find_first_of("eE") == count)
      count = std::min(text.find_first_of("+-", count) == count + 1 ? count + 2 : count + 1, text.size());
    advance(count, count < width);
    return count == 0 ? "" : bytesOf(bits, size);
  }

  bool conversion() {
    const bool assigns = !accept("*");
    size_t width = 0;
    while (format_.find_first_of("0123456789") == 0)
      width = std::min<size_t>(10 * width + size_t(take() - '0'), 1 << 20);
    size_t size = 4;
    while (format_.find_first_of("hlLzjt") == 0) size = take() == 'h' ? std::max<size_t>(size / 2, 1) : 8;
    const char kind = take();
    if (kind == 'n' && assigns) assign_(bytesOf(scanned_.used, size));
    if (kind == 'n') return true;
    if (kind != 'c' && kind != '[') skipSpaces();
    if (kind == '%') return match('%');
    if (width == 0) width = kind == 'c' ? 1 : SIZE_MAX;
    const std::string bytes =
        kind == 'c' || kind == 's' || kind == '[' ? letters(kind, width) : number(kind, width, size);
    if (bytes.empty()) return false;
    if (assigns) assign_(bytes);
    scanned_.result += int(assigns);
    return true;
  }

  std::string_view input_;
  std::string_view format_;
  const std::function<void(std::string_view)>& assign_;
  Scanned scanned_;
};

}  // namespace

Scanned scan(std::string_view input, std::string_view format,
             const std::function<void(std::string_view)>& assign) {
  return Scanner(input, format, assign).run();
}

}  // namespace gridscope::engine
