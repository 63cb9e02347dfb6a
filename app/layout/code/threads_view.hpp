// The lattice of the Code tab: what each thread did.
#pragma once

#include "app/layout/code/traced.hpp"
#include "app/layout/picture.hpp"

namespace gridscope {

class ThreadsView {
 public:
  // `traced` must outlive this. Without `small_print`, a cell has one number.
  ThreadsView(const Traced& traced, const Rect& area, const MeasureText& measure, bool small_print = true);

  // For moving around in it, as in the other tabs.
  [[nodiscard]] const Picture& picture() const { return picture_; }
  [[nodiscard]] const FlatView& view() const { return std::get<FlatView>(picture_.view); }

  [[nodiscard]] Drawing draw() const;

 private:
  [[nodiscard]] Paint paintAt(Dim3 global, Grain grain) const;
  [[nodiscard]] std::string labelAt(Dim3 global) const;
  // Returns how many lines of them a cell got.
  int addLabels(Drawing& drawing) const;
  void addErrorRings(Drawing& drawing) const;
  void addTouchers(Drawing& drawing) const;
  [[nodiscard]] std::vector<std::string> clauses(int label_lines) const;

  const Traced& traced_;
  Rect area_;
  Legend legend_;
  Picture picture_;
};

}  // namespace gridscope
