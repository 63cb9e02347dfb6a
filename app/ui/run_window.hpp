// Opens the window and returns when it closes.
#pragma once

#include <filesystem>
#include <glm/vec2.hpp>

#include "app/scene/deck.hpp"
#include "app/ui/state/source_files.hpp"
#include "kernels/recorder.hpp"

namespace gridscope {

struct WindowRequest {
  Deck deck;
  std::optional<std::filesystem::path> file;  // that the deck came from
  SourceOptions source_options;               // if that is CUDA source
  bool resume = false;                        // nothing was asked for, so bring back any unsaved work
  bool lesson = false;                        // start in presenter mode
  bool linked = false;                        // the deck came from a link
  bool theme_given = false;                   // else the one from the user's settings
  bool go_to_selection = false;               // zoom in until its number can be read
  std::optional<Backend> backend;
  std::optional<glm::ivec2> size;
  std::optional<std::filesystem::path> screenshot;  // save the first settled frame, and close
};

// Throws NoWindow, FileError, or RecorderError if a forced backend cannot start.
void runWindow(const WindowRequest& request);

}  // namespace gridscope
