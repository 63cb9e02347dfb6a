#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// Makes a link to the scene, or the HTML that puts it in a course page.
class ShareDialog {
 public:
  // Returns false when it is done.
  bool draw(Painter& ui, Session& session);

 private:
  struct Order {
    Deck deck;
    std::string site;
    bool embed = false;

    bool operator==(const Order&) const = default;
  };

  void make(Order order);

  bool whole_deck_ = true;
  bool embed_ = false;
  std::optional<Order> made_;
  std::string link_;
  std::string problem_;
};

}  // namespace gridscope
