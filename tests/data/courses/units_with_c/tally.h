#ifndef TALLY_H
#define TALLY_H
#include <string>

class Tally {
 public:
  explicit Tally(const std::string& name);
  ~Tally();
  void add(bool holds) { count_ += holds; }
  static int made;

 private:
  std::string name_;
  int count_ = 0;
};
#endif
