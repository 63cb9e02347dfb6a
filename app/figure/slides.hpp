// A deck as slides, whose words stay editable.
#pragma once

#include <string>

#include "app/scene/deck.hpp"

namespace gridscope {

// The bytes of a .pptx file. A step that asks gets two slides: the question, with the answer in its notes,
// and then the answer. The file carries no scene.
std::string exportSlides(const Deck& deck);

}  // namespace gridscope
