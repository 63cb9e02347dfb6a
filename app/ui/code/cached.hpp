#pragma once

#include "app/layout/geometry.hpp"
#include "app/scene/code_run.hpp"

namespace gridscope {

// A value that is worked out again only when the scene, the run or the room changes.
template <class Value>
class Cached {
 public:
  struct Key {
    Scene scene;
    std::shared_ptr<const CodeRun> run;
    Rect area;

    bool operator==(const Key&) const = default;
  };

  const Value& get(const Key& key, const auto& make) {
    if (key != key_) {
      value_ = make();
      key_ = key;
    }
    return value_;
  }

 private:
  std::optional<Key> key_;
  Value value_;
};

}  // namespace gridscope
