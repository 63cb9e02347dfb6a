#pragma once

#include <glm/vec2.hpp>

#include "app/figure/image.hpp"
#include "app/render/gl_object.hpp"

namespace gridscope {

// Pixels to draw into, off screen.
class RenderTarget {
 public:
  // Makes it the one that is drawn to and read from, at this size.
  void bind(glm::ivec2 size);
  // Copies it into the framebuffer `destination`, whose rows OpenGL counts from the bottom.
  void blit(GLuint destination, glm::ivec2 bottom_left, int scale = 1) const;
  // Takes a copy of the window's own framebuffer, and leaves that bound.
  void copyWindow(glm::ivec2 size);
  [[nodiscard]] GLuint texture() const { return texture_.name(); }

 private:
  GlObject framebuffer_ = makeFramebuffer();
  GlObject texture_ = makeTexture();
  glm::ivec2 size_{0};
  glm::ivec2 room_{0};
};

// Reads the bound framebuffer into the part of `image` whose top left corner is given.
void readPixels(glm::ivec2 size, Image& image, glm::ivec2 corner = {0, 0});

}  // namespace gridscope
