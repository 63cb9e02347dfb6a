#pragma once

#include <functional>
#include <vector>

namespace gridscope::engine {

// An event, and all who listen for it.
template <class... Values>
class Signal {
 public:
  void listen(std::function<void(Values...)> listener) { listeners_.push_back(std::move(listener)); }
  void operator()(Values... values) const {
    for (const auto& listener : listeners_) listener(values...);
  }

 private:
  std::vector<std::function<void(Values...)>> listeners_;
};

}  // namespace gridscope::engine
