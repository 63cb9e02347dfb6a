// Under the editor: the verdict, and the details of whatever is picked. Each flows down the open panel.
#pragma once

#include "app/layout/code/traced.hpp"
#include "app/ui/code/cached.hpp"
#include "app/ui/state/session.hpp"

namespace gridscope {

constexpr double kReportText = 15;

// The headline, or the progress of a long run.
void verdictBanner(Painter& ui, Session& session, Rect row);
// True if it took the row, because a run is slow or was stopped.
bool runStatus(Painter& ui, Session& session, Rect row);

void verdictPane(Painter& ui, Session& session, const CodeRun& run);
void threadPane(Painter& ui, Session& session, const Traced& traced);
// The same, without its heading.
void threadEvents(Painter& ui, Session& session, const Traced& traced);
void elementPane(Painter& ui, Session& session, const Traced& traced);
// The accesses and branches with their costs, to pick from.
void sitesList(Painter& ui, Session& session, const Traced& traced);
void accessesPane(Painter& ui, Session& session, const Traced& traced);

class OutputPane {
 public:
  void draw(Painter& ui, Session& session, const std::shared_ptr<const CodeRun>& run);

 private:
  struct Row {
    size_t printed;  // in Report::output
    std::string_view text;
  };

  Cached<std::vector<Row>> rows_;
};

// Makes a row of a list light up and take clicks.
bool clickableRow(Painter& ui, std::string_view name, const Rect& rect, bool picked = false);

}  // namespace gridscope
