// clang-format off
// std::string and std::cout, on top of printf.
namespace std {

struct string {
  vector<char> letters;  // ends in a zero
  string(const char* text = "") { letters.append(text, strlen(text) + 1); }
  string(size_t n, char letter) : letters(n, letter) { letters.push_back(0); }
  const char* c_str() const { return letters.items; }
  size_t size() const { return letters.length - 1; }
  size_t length() const { return size(); }
  bool empty() const { return size() == 0; }
  char& operator[](size_t i) const { return letters[i]; }
  char* data() const { return letters.items; }
  char* begin() const { return letters.items; }
  char* end() const { return letters.items + size(); }
  string& operator+=(string more) { return letters.pop_back(), letters.append(more.c_str(), more.size() + 1), *this; }
  string& operator+=(char letter) { return letters.back() = letter, letters.push_back(0), *this; }
  void push_back(char letter) { *this += letter; }
};
string operator+(string a, const string& b) { return a += b; }
string operator+(string a, char b) { return a += b; }
bool operator==(const string& a, const string& b) { return strcmp(a.c_str(), b.c_str()) == 0; }
bool operator!=(const string& a, const string& b) { return !(a == b); }
int stoi(const string& text) { return atoi(text.c_str()); }
long stol(const string& text) { return atol(text.c_str()); }
unsigned long stoul(const string& text) { return atol(text.c_str()); }
unsigned long long stoull(const string& text) { return atol(text.c_str()); }
float stof(const string& text) { return atof(text.c_str()); }
double stod(const string& text) { return atof(text.c_str()); }
template <class T>
string to_string(T number) {
  char text[400];
  if (T(0.5) != 0 && sizeof(T) > 1) sprintf(text, "%f", (double)number);
  else sprintf(text, number < 0 ? "%ld" : "%lu", (long)number);
  return text;
}

enum class __Setting { Width, Precision, Fill, Notation, Base, Left, Words, Sign, Line, Nothing };
struct __Manipulator {
  __Setting setting;
  int value;
};
#define MANIPULATOR(name, setting, value) const __Manipulator name{__Setting::setting, value};
MANIPULATOR(endl, Line, 0) MANIPULATOR(flush, Nothing, 0) MANIPULATOR(fixed, Notation, 'f')
MANIPULATOR(scientific, Notation, 'e') MANIPULATOR(defaultfloat, Notation, 'g') MANIPULATOR(dec, Base, 'd')
MANIPULATOR(hex, Base, 'x') MANIPULATOR(oct, Base, 'o') MANIPULATOR(left, Left, 1) MANIPULATOR(right, Left, 0)
MANIPULATOR(boolalpha, Words, 1) MANIPULATOR(noboolalpha, Words, 0) MANIPULATOR(showpos, Sign, 1)
MANIPULATOR(noshowpos, Sign, 0)
#undef MANIPULATOR
__Manipulator setw(int width) { return {__Setting::Width, width}; }
__Manipulator setprecision(int digits) { return {__Setting::Precision, digits}; }
__Manipulator setfill(char letter) { return {__Setting::Fill, letter}; }

struct ostream {
  int settings[10] = {0, 6, ' ', 'g', 'd'};
  int& operator[](__Setting which) { return settings[(int)which]; }
  void flush() {}
  void precision(int digits) { (*this)[__Setting::Precision] = digits; }
  void width(int letters) { (*this)[__Setting::Width] = letters; }
  ostream& operator<<(__Manipulator change) {
    if (change.setting == __Setting::Line) putchar('\n');
    return (*this)[change.setting] = change.value, *this;
  }
  __host__ ostream& operator<<(const char* text) {
    if ((*this)[__Setting::Left]) printf("%s", text);
    for (int i = strlen(text); i < (*this)[__Setting::Width]; ++i) putchar((*this)[__Setting::Fill]);
    if (!(*this)[__Setting::Left]) printf("%s", text);
    return width(0), *this;
  }
  template <class T>
  ostream& format(char conversion, int digits, T value) {
    char pattern[16], text[512];
    const bool signs = (*this)[__Setting::Sign] && conversion != 'u';
    sprintf(pattern, "%%%s.%d%s%c", signs ? "+" : "", digits, sizeof(T) == 8 ? "l" : "", conversion);
    snprintf(text, sizeof text, pattern, value);
    return *this << text;
  }
  template <class T>
  ostream& whole(T value) {
    const int base = (*this)[__Setting::Base];
    return format(base == 'd' && T(-1) > 0 ? 'u' : base, 1, value);
  }
  ostream& operator<<(int value) { return whole(value); }
  ostream& operator<<(unsigned value) { return whole(value); }
  ostream& operator<<(long value) { return whole(value); }
  ostream& operator<<(unsigned long value) { return whole(value); }
  ostream& operator<<(long long value) { return whole(value); }
  ostream& operator<<(unsigned long long value) { return whole(value); }
  ostream& operator<<(double value) { return format((*this)[__Setting::Notation], (*this)[__Setting::Precision], value); }
  ostream& operator<<(char letter) { return format('c', 1, letter); }
  ostream& operator<<(signed char letter) { return format('c', 1, letter); }
  ostream& operator<<(unsigned char letter) { return format('c', 1, letter); }
  ostream& operator<<(bool value) { return (*this)[__Setting::Words] ? *this << (value ? "true" : "false") : whole(+value); }
  ostream& operator<<(const void* pointer) { return format('p', 1, pointer); }
  ostream& operator<<(const string& text) { return *this << text.c_str(); }
};
ostream cout, cerr, clog;

}  // namespace std
