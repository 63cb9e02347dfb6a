#pragma once

#include "app/ui/state/session.hpp"

namespace gridscope {

// Makes a link to the scene, its QR code, or the HTML that puts it in a course page.
class ShareDialog {
 public:
  // Returns false when it is done.
  bool draw(Painter& ui, Session& session);
  // An answer is shared only if that is asked for each time.
  void reset() { with_answer_ = false; }

 private:
  struct Order {
    Deck deck;
    std::string site;
    bool embed = false;

    bool operator==(const Order&) const = default;
  };

  void make(Order order);
  void drawQrCode(Painter& ui);

  bool whole_deck_ = true;
  bool embed_ = false;
  bool as_qr_ = false;
  bool with_answer_ = false;
  std::vector<std::vector<bool>> modules_;  // of the link, once they are asked for
  std::optional<Order> made_;
  std::string link_;
  std::string problem_;
};

}  // namespace gridscope
