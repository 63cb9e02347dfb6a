// <iostream>, <iomanip>, <fstream> and <sstream>, on top of <stdio.h>. With one base to a struct, an istream
// is an ostream too.
namespace std {

struct __Buffer;
struct ios {
  typedef int fmtflags, openmode, iostate, seekdir;
  static const int boolalpha = 1, dec = 2, fixed = 4, hex = 8, internal = 16, left = 32, oct = 64,
                   right = 128, scientific = 256, showbase = 512, showpoint = 1024, showpos = 2048,
                   skipws = 4096, uppercase = 16384, adjustfield = 176, basefield = 74, floatfield = 260;
  static const int app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32, beg = 0, cur = 1, end = 2,
                   goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;
  FILE* __file = 0;
  int __flags = dec | skipws, __state = 0;
  long __width = 0, __precision = 6;
  char __fill = ' ';
  int flags() const { return __flags; }
  int flags(int all) { return exchange(__flags, all); }
  int setf(int some, int field = 0) { return flags(__flags & ~field | (field ? some & field : some)); }
  void unsetf(int some) { __flags &= ~some; }
  long width() const { return __width; }
  long width(long letters) { return exchange(__width, letters); }
  long precision() const { return __precision; }
  long precision(long digits) { return exchange(__precision, digits); }
  char fill() const { return __fill; }
  char fill(char letter) { return exchange(__fill, letter); }
  bool good() const { return __state == 0; }
  bool eof() const { return __state & eofbit; }
  bool fail() const { return __state & ~eofbit; }
  bool bad() const { return __state & badbit; }
  void clear(int state = 0) { __state = state; }
  explicit operator bool() const { return !fail(); }
  bool operator!() const { return fail(); }
  void tie(const void* other) {}
  __Buffer* rdbuf() const { return (__Buffer*)__file; }
  static bool sync_with_stdio(bool does = true) { return true; }
};

typedef ios ios_base;

// With no field, `value` is for: 1 the width, 2 the precision, 3 the fill, 4 a new line, 5 skipping spaces.
struct __Manipulator {
  int field, value, other;
};
#define FLAG(name, field) const __Manipulator name{ios::field, ios::name};
#define SWITCH(name) FLAG(name, name) const __Manipulator no##name{ios::name, 0};
FLAG(fixed, floatfield);
FLAG(scientific, floatfield);
FLAG(dec, basefield);
FLAG(hex, basefield);
FLAG(oct, basefield);
FLAG(left, adjustfield);
FLAG(right, adjustfield);
FLAG(internal, adjustfield);
SWITCH(boolalpha);
SWITCH(showpos);
SWITCH(showbase);
SWITCH(showpoint);
SWITCH(uppercase);
SWITCH(skipws);
#undef FLAG
#undef SWITCH
const __Manipulator defaultfloat{ios::floatfield, 0}, endl{0, 0, 4}, flush{}, ws{0, 0, 5};
__Manipulator setw(int width) { return {0, width, 1}; }
__Manipulator setprecision(int digits) { return {0, digits, 2}; }
__Manipulator setfill(char letter) { return {0, letter, 3}; }
__Manipulator setiosflags(int flags) { return {flags, flags}; }
__Manipulator resetiosflags(int flags) { return {flags, 0}; }

struct ostream : ios {
  __host__ ostream& write(const char* bytes, long n) {
    if (!__file)
      __state |= badbit;
    else if (!fail())
      fwrite(bytes, 1, n, __file);
    return *this;
  }
  ostream& put(char letter) { return write(&letter, 1); }
  ostream& flush() { return *this; }
  ostream& operator<<(__Manipulator change) {
    if (change.field) setf(change.value, change.field);
    if (change.other == 1) __width = change.value;
    if (change.other == 2) __precision = change.value;
    if (change.other == 3) __fill = change.value;
    return change.other == 4 ? put('\n') : *this;
  }
  // `sign` letters go before an internal filling.
  ostream& __pad(const char* text, long n, int sign = 0) {
    const int side = __flags & adjustfield;
    const long before = side == left ? n : side == internal ? sign : 0;
    if (__width > n) write(text, before), text += before;
    for (long i = n; i < __width; ++i) put(__fill);
    return write(text, width(0) > n ? n - before : n);
  }
  template <class T>
  __host__ ostream& __format(bool signs, bool marks, int digits, char conversion, T value) {
    char pattern[32], text[512];
    sprintf(pattern, "%%%s%s.%d%s%c", signs && __flags & showpos ? "+" : "", marks ? "#" : "", digits,
            sizeof(T) == 8 ? "l" : "",
            __flags & uppercase && strchr("xeg", conversion) ? toupper(conversion) : conversion);
    snprintf(text, sizeof text, pattern, value);
    return __pad(text, strlen(text),
                 *text == '-' || *text == '+'       ? 1
                 : tolower(text[*text != 0]) == 'x' ? 2
                                                    : 0);
  }
  template <class T>
  ostream& __whole(T value) {
    const int base = __flags & basefield;
    if (base != hex && base != oct) return __format(T(-1) < 0, false, 1, T(-1) < 0 ? 'd' : 'u', value);
    return __format(false, __flags & showbase, 1, base == hex ? 'x' : 'o',
                    value & ULONG_MAX >> (64 - 8 * sizeof(T)));
  }
#define WHOLE(T) \
  ostream& operator<<(T value) { return __whole(value); }
  WHOLE(short);
  WHOLE(unsigned short);
  WHOLE(int);
  WHOLE(unsigned);
  WHOLE(long);
  WHOLE(unsigned long);
  WHOLE(long long);
  WHOLE(unsigned long long);
#undef WHOLE
#define LETTER(T)                                                    \
  ostream& operator<<(T letter) { return __pad((char*)&letter, 1); } \
  ostream& operator<<(const T* text) { return __pad((char*)text, strlen((char*)text)); }
  LETTER(char);
  LETTER(signed char);
  LETTER(unsigned char);
#undef LETTER
  ostream& operator<<(double value) {
    const int style = __flags & floatfield;
    return __format(true, __flags & showpoint, __precision,
                    style == fixed        ? 'f'
                    : style == scientific ? 'e'
                                          : 'g',
                    value);
  }
  ostream& operator<<(bool value) {
    return __flags & boolalpha ? *this << (value ? "true" : "false") : __whole(+value);
  }
  ostream& operator<<(const void* pointer) {
    return pointer ? __format(false, false, 1, 'p', pointer) : *this << "0";
  }
  ostream& operator<<(const string& text) { return __pad(text.items, text.count); }
  __host__ ostream& operator<<(__Buffer* rest) {
    for (int c; rest && (c = fgetc((FILE*)rest)) != EOF;) put(c);
    return *this;
  }
  __host__ long tellp() { return fail() ? -1 : ftell(__file); }
};

struct istream : ostream {
  long __count = 0;
  __host__ int peek() {
    const int c = good() && __file ? ungetc(fgetc(__file), __file) : EOF;
    if (c == EOF) __state |= good() ? eofbit : failbit;
    return c;
  }
  __host__ int get() {
    __count = peek() != EOF;
    if (!__count) __state |= failbit;
    return __count ? fgetc(__file) : EOF;
  }
  istream& get(char& letter) {
    const int c = get();
    if (c != EOF) letter = c;
    return *this;
  }
  __host__ istream& unget() {
    __state &= ~eofbit;
    if (good()) fseek(__file, -1, SEEK_CUR);
    return *this;
  }
  istream& putback(char letter) { return unget(); }
  istream& ignore(long n = 1, int last = EOF) {
    long taken = 0;
    while (taken < n && peek() != EOF && (++taken, get() != last)) {
    }
    __count = taken;
    return *this;
  }
  __host__ istream& read(char* to, long n) {
    __count = good() && __file ? fread(to, 1, n, __file) : 0;
    if (__count < n) __state |= good() ? eofbit | failbit : failbit;
    return *this;
  }
  long gcount() const { return __count; }
  __host__ long tellg() { return good() ? ftell(__file) : (__state |= failbit, -1); }
  __host__ istream& seekg(long offset, int from = beg) {
    __state &= ~eofbit;
    if (fail() || fseek(__file, offset, from)) __state |= failbit;
    return *this;
  }
  // Whether there is something to read.
  __host__ bool __start(bool skips) {
    if (good() && __file && (skips || __file == stdin)) fscanf(__file, " ");
    if (peek() == EOF) __state |= failbit;
    return good();
  }
  template <class Wide, class T>
  __host__ istream& __scan(const char* format, T& value) {
    Wide read = 0;
    if (!__start(__flags & skipws)) return *this;
    if (Wide(0.5) != 0 && peek() == '0') {
      get();
      if (tolower(peek()) == 'x') return value = 0, *this;
      unget();
    }  // no hexadecimal
    if (fscanf(__file, format, &read) != 1) __state |= failbit;
    if (feof(__file)) __state |= eofbit;
    value = read;
    if (Wide(0.5) == 0 && value != read && (T(-1) < 0 || read > 0))
      value = read < 0 ? numeric_limits<T>::lowest() : numeric_limits<T>::max(), __state |= failbit;
    return *this;
  }
#define WHOLE(T, Wide, decimal)                                                          \
  istream& operator>>(T& value) {                                                        \
    return __scan<Wide>(__flags & hex ? "%lx" : __flags & oct ? "%lo" : decimal, value); \
  }
  WHOLE(short, long, "%ld");
  WHOLE(unsigned short, long, "%ld");
  WHOLE(int, long, "%ld");
  WHOLE(unsigned, long, "%ld");
  WHOLE(long, long, "%ld");
  WHOLE(long long, long, "%ld");
  WHOLE(unsigned long, size_t, "%lu");
  WHOLE(unsigned long long, size_t, "%lu");
#undef WHOLE
  __host__ istream& operator>>(bool& value) {
    if (!__start(__flags & skipws)) return *this;
    if (__flags & boolalpha) {
      const bool is_true = peek() == 't';
      const char* rest = is_true ? "true" : "false";
      for (; *rest && peek() == *rest; ++rest) get();
      if (*rest) __state |= failbit;
      value = is_true && !*rest;
      return *this;
    }
    long read = 0;
    *this >> read;
    if (read != 0 && read != 1) __state |= failbit;
    value = read;
    return *this;
  }
  istream& operator>>(float& value) { return __scan<float>("%f", value); }
  istream& operator>>(double& value) { return __scan<double>("%lf", value); }
  istream& operator>>(char& letter) { return __start(__flags & skipws) ? get(letter) : *this; }
  istream& operator>>(unsigned char& letter) { return *this >> (char&)letter; }
  __host__ istream& operator>>(string& word) {
    if (!__start(__flags & skipws)) return *this;
    const size_t most = __width > 0 ? __width : SIZE_MAX;
    word.clear();
    for (int c; (c = peek()) != EOF && word.count < most && !isspace(c);) word += fgetc(__file);
    if (word.empty()) __state |= failbit;
    __width = 0;
    return *this;
  }
  __host__ istream& operator>>(char* to) {
    string word;
    if (__width > 1) --__width;  // which counts the zero at the end
    if (*this >> word) strcpy(to, word.items);
    return *this;
  }
  __host__ istream& operator>>(__Manipulator change) {
    while (change.other == 5 && isspace(peek())) get();
    *this << change;
    return *this;
  }
  // Reads up to `most` letters. It takes `last` too if that comes next, but does not keep it.
  __host__ istream& __line(string& line, char last, size_t most = SIZE_MAX) {
    __count = 0;
    if (!good()) return __state |= failbit, *this;
    line.clear();
    if (!__start(false)) return *this;
    for (int c; (c = fgetc(__file)) != (u_char)last; line += c) {
      if (c != EOF && line.count < most) continue;
      __state |= c == EOF ? eofbit : failbit;
      ungetc(c, __file);
      __count = line.count;
      return *this;
    }
    __count = line.count + 1;
    return *this;
  }
  __host__ istream& getline(char* to, long room, char last = '\n') {
    string line;
    __line(line, last, room - 1);
    memcpy(to, line.items, line.count + 1);
    return *this;
  }
};

typedef istream iostream;
istream& getline(const istream& from, string& line, char last = '\n') {
  const long count = from.__count;  // which only the stream's own methods change
  istream& stream = ((istream&)from).__line(line, last);
  stream.__count = count;
  return stream;
}

ostream cout{{stdout}}, cerr{{stderr}}, clog{{stderr}};
istream cin{{{stdin}}};

#define FILE_STREAM(name, usual, always)                                                \
  struct name : __FileStream {                                                          \
    name() {}                                                                           \
    explicit name(const string& path, int mode = usual) { open(path, mode); }           \
    void open(const string& path, int mode = usual) { __open_as(path, mode | always); } \
  };
struct __FileStream : istream {
  __FileStream() {}
  __FileStream(__FileStream&& other) noexcept : istream(other) { other.__file = 0; }
  __FileStream& operator=(__FileStream&& other) {
    close();
    (istream&)* this = other;
    other.__file = 0;
    return *this;
  }
  ~__FileStream() { close(); }
  bool is_open() const { return __file; }
  __host__ void close() {
    if (__file) fclose(exchange(__file, nullptr));
  }
  __host__ void __open_as(const string& path, int mode) {
    __file = fopen(path.items, mode & app                     ? "a+"
                               : !(mode & out)                ? "r"
                               : mode & in && !(mode & trunc) ? "r+"
                                                              : "w+");
    __state = __file ? 0 : failbit;
    if (__file && mode & ate) fseek(__file, 0, SEEK_END);
  }
};

FILE_STREAM(ifstream, in, in);
FILE_STREAM(ofstream, out, out);
FILE_STREAM(fstream, in | out, 0);
#undef FILE_STREAM

struct stringstream : istream {
  __host__ explicit stringstream(const string& text = "") { __file = __open_text(text.items, text.count); }
  __host__ stringstream(stringstream&& other) noexcept : istream(other) { other.__file = __open_text("", 0); }
  __host__ stringstream& operator=(stringstream&& other) {
    std::swap<istream>(*this, other);
    return *this;
  }
  __host__ ~stringstream() { fclose(__file); }
  __host__ void str(const string& text) { fclose(exchange(__file, __open_text(text.items, text.count))); }
  __host__ string str() const {
    string text(__text_of(__file, 0), ' ');
    __text_of(__file, text.items);
    return text;
  }
};

typedef stringstream istringstream, ostringstream;

template <class T>
struct istream_iterator {
  istream* from = 0;
  T value = T();
  istream_iterator() {}
  istream_iterator(istream& stream) : from(&stream) { ++*this; }
  const T& operator*() const { return value; }
  istream_iterator& operator++() {
    if (!(*from >> value)) from = 0;
    return *this;
  }
  bool operator!=(const istream_iterator& other) const { return from != other.from; }
};

template <class T>
struct istreambuf_iterator {
  FILE* from = 0;
  int letter = EOF;
  istreambuf_iterator() {}
  istreambuf_iterator(const istream& stream) : from(stream.__file) { ++*this; }
  T operator*() const { return letter; }
  __host__ istreambuf_iterator& operator++() {
    if (from) letter = fgetc(from);
    return *this;
  }
  bool operator!=(const istreambuf_iterator& other) const { return (letter == EOF) != (other.letter == EOF); }
};

template <class T>
struct ostream_iterator {
  ostream* to;
  const char* after;
  ostream_iterator(ostream& stream, const char* text = "") : to(&stream), after(text) {}
  ostream_iterator& operator*() { return *this; }
  ostream_iterator& operator++() { return *this; }
  void operator=(const T& value) { *to << value << after; }
};

}  // namespace std
