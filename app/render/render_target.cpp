#include "app/render/render_target.hpp"

#include <glm/common.hpp>
#include <stdexcept>

namespace gridscope {

void RenderTarget::bind(glm::ivec2 size) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
  size_ = size;
  // It only grows, because the size changes with every step of a zoom.
  if (const glm::ivec2 room = glm::max(room_, size); room != room_) {
    uploadTexture(texture_, 0, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, room.x, room.y, nullptr);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
      throw std::runtime_error("OpenGL could not make an image of this size");
    }
    room_ = room;
  }
  glViewport(0, 0, size.x, size.y);
}

void RenderTarget::blit(GLuint destination, glm::ivec2 bottom_left, int scale) const {
  const glm::ivec2 top_right = bottom_left + scale * size_;
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, destination);
  glBlitFramebuffer(0, 0, size_.x, size_.y, bottom_left.x, bottom_left.y, top_right.x, top_right.y,
                    GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, destination);
}

void RenderTarget::copyWindow(glm::ivec2 size) {
  if (size != room_) room_ = {0, 0};  // the texture is shown whole
  bind(size);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
  glBlitFramebuffer(0, 0, size.x, size.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

void readPixels(glm::ivec2 size, Image& image, glm::ivec2 corner) {
  std::vector<Color> pixels(size_t(size.x) * size_t(size.y));
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, pixels.data());
  auto next = pixels.begin();
  for (int y = size.y - 1; y >= 0; --y) {
    for (int x = 0; x < size.x; ++x, ++next)
      image.at(corner.x + x, corner.y + y) = {next->r, next->g, next->b, 255};
  }
}

}  // namespace gridscope
