// std::string.
namespace std {

struct string {
  typedef char T;
  static const size_t npos = SIZE_MAX;
  char* items = nullptr;  // they end in a zero
  size_t count = 0, room = 0;
  SEQUENCE(count);
  string(const char* text = "") { append(text, strlen(text)); }
  string(const char* text, size_t n) { append(text, n); }
  string(const char* first, const char* last) { append(first, last - first); }
  template <class I>
  string(I first, I last) : string() {
    if constexpr (__is_number(I))
      append(first, last);
    else
      copy(first, last, back_inserter(*this));
  }
  string(size_t n, char letter) { append(n, letter); }
  string(initializer_list<char> letters) { append(letters.first, letters.count); }
  string(const string& other) { append(other.items, other.count); }
  string(string&& other) noexcept : string() { swap(other); }
  string(const string& other, size_t first, size_t n = npos) {
    append(other.items + first, other.within(first, n));
  }
  ~string() { free(items); }
  string& operator=(const string& other) { return replace(0, count, other); }
  string& operator=(string&& other) noexcept {
    swap(other);
    other.clear();
    return *this;
  }
  string& operator=(char letter) { return *this = string(1, letter); }
  string& assign(const string& other) { return *this = other; }
  string& assign(const char* text, size_t n) { return *this = string(text, n); }
  string& assign(size_t n, char letter) { return *this = string(n, letter); }
  void swap(string& other) {
    std::swap(items, other.items);
    std::swap(count, other.count);
    std::swap(room, other.room);
  }

  const char* c_str() const { return items; }
  size_t length() const { return count; }
  string substr(size_t first = 0, size_t n = npos) const { return string(*this, first, n); }
  void reserve(size_t n) {
    if (n >= room) items = (char*)realloc(items, room = max(2 * n, 15UL) + 1);
  }
  void clear() { items[count = 0] = 0; }
  void resize(size_t n, char letter = 0) { n > count ? append(n - count, letter) : erase(n); }
  void push_back(char letter) { *open(count, 0, 1) = letter; }
  void pop_back() { items[--count] = 0; }
  string& append(const char* text, size_t n) {
    const bool is_own = text >= items && text < items + count;
    const size_t at = text - items;
    char* to = open(count, 0, n);
    memcpy(to, is_own ? items + at : text, n);
    return *this;
  }
  string& append(size_t n, char letter) { return insert(count, n, letter); }
  string& append(const string& more) { return append(more.items, more.count); }
  string& operator+=(const string& more) { return append(more); }
  string& operator+=(const char* text) { return append(text, strlen(text)); }
  string& operator+=(char letter) { return push_back(letter), *this; }
  string& replace(size_t first, size_t n, string with) {
    memcpy(open(first, n, with.count), with.items, with.count);
    return *this;
  }
  string& insert(size_t first, const string& more) { return replace(first, 0, more); }
  string& insert(size_t first, size_t n, char letter) {
    memset(open(first, 0, n), letter, n);
    return *this;
  }
  string& erase(size_t first = 0, size_t n = npos) {
    open(first, n, 0);
    return *this;
  }
  template <class C>
  char* insert(C* at, char letter) {
    char* gap = open(at - items, 0, 1);
    *gap = letter;
    return gap;
  }
  template <class C>
  char* erase(C* first, C* last) {
    return open(first - items, last - first, 0);
  }
  template <class C>
  char* erase(C* at) {
    return open(at - items, 1, 0);
  }

  int compare(const string& other) const {
    const int order = memcmp(items, other.items, min(count, other.count));
    return order ? order : count - other.count;
  }
  int compare(size_t first, size_t n, const string& other) const { return substr(first, n).compare(other); }
  size_t find(const string& part, size_t i = 0) const {
    for (; i <= count && part.count <= count - i; ++i)
      if (memcmp(items + i, part.items, part.count) == 0) return i;
    return npos;
  }
  size_t rfind(const string& part, size_t i = npos) const {
    for (i = part.count > count ? npos : min(i, count - part.count); i != npos; --i)
      if (memcmp(items + i, part.items, part.count) == 0) break;
    return i;
  }
  size_t find(char letter, size_t i = 0) const { return find_first_of(letter, i); }
  size_t rfind(char letter, size_t i = npos) const { return find_last_of(letter, i); }
#define SEARCH(name, start, first, step, wanted)                            \
  size_t name(const string& set, size_t i = start) const {                  \
    for (i = first; i < count; i += step)                                   \
      if (bool(memchr(set.items, items[i], set.count)) == wanted) return i; \
    return npos;                                                            \
  }                                                                         \
  size_t name(char letter, size_t i = start) const { return name(string(1, letter), i); }
  SEARCH(find_first_of, 0, i, 1, true);
  SEARCH(find_first_not_of, 0, i, 1, false);
  SEARCH(find_last_of, npos, min(i, count - 1), -1, true);
  SEARCH(find_last_not_of, npos, min(i, count - 1), -1, false);
#undef SEARCH
#undef SEQUENCE
#undef ELEMENTS

  size_t within(size_t first, size_t n) const {
    if (first > count) __library_throw("std::out_of_range, since a position is past the end of its string");
    return min(n, count - first);
  }
  // Puts a gap of `fresh` letters in the place of `old` ones.
  char* open(size_t first, size_t old, size_t fresh) {
    old = within(first, old);
    reserve(count - old + fresh);
    if (first + old < count) memmove(items + first + fresh, items + first + old, count - first - old);
    items[count += fresh - old] = 0;
    return items + first;
  }
};

void swap(string& a, string& b) { a.swap(b); }

string operator+(string a, const string& b) {
  a += b;
  return a;
}

string operator+(string a, char b) {
  a += b;
  return a;
}

string operator+(char a, const string& b) { return string(1, a) + b; }
#define COMPARISON(sign) \
  bool operator sign(const string& a, const string& b) { return a.compare(b) sign 0; }
COMPARISON(==);
COMPARISON(!=);
COMPARISON(<);
COMPARISON(>);
COMPARISON(<=);
COMPARISON(>=);
#undef COMPARISON

template <class Wide>
__host__ Wide __parsed(const string& text, const char* end, size_t* used, Wide value, bool fits) {
  if (end == text.items) __library_throw("std::invalid_argument, since the text is not a number");
  if (!fits) __library_throw("std::out_of_range, since the number does not fit");
  if (used) *used = end - text.items;
  return value;
}
#define PARSER(T, name, call, fits)                                      \
  __host__ T name(const string& text, size_t* used = 0, int base = 10) { \
    char* end;                                                           \
    errno = 0;                                                           \
    const auto value = call;                                             \
    return __parsed(text, end, used, value, errno != ERANGE && fits);    \
  }
PARSER(int, stoi, strtol(text.items, &end, base), value == int(value));
PARSER(long, stol, strtol(text.items, &end, base), true);
PARSER(long long, stoll, strtol(text.items, &end, base), true);
PARSER(unsigned long, stoul, strtoul(text.items, &end, base), true);
PARSER(unsigned long long, stoull, strtoul(text.items, &end, base), true);
PARSER(float, stof, strtod(text.items, &end), isinf(value) || !isinf(float(value)));
PARSER(double, stod, strtod(text.items, &end), true);
#undef PARSER

template <class T>
string to_string(T number) {
  char text[400];
  if (T(0.5) != 0 && sizeof(T) > 1)
    sprintf(text, "%f", (double)number);
  else
    sprintf(text, number < 0 ? "%ld" : "%lu", (long)number);
  return text;
}

}  // namespace std
