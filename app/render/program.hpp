#pragma once

#include <string>

#include "app/layout/geometry.hpp"
#include "app/layout/theme.hpp"
#include "app/platform/browser.hpp"
#include "app/render/gl_object.hpp"

namespace gridscope {

enum class Dialect : std::uint8_t { Desktop, Browser };  // GLSL 330 and GLSL ES 300

// shaders/cover.vert with a fragment shader.
class Program {
 public:
  // Throws with the compiler's log if it does not build.
  Program(std::string_view fragment_file, const std::string& macros,
          Dialect dialect = kInBrowser ? Dialect::Browser : Dialect::Desktop);

  void use() const { glUseProgram(program_.name()); }
  [[nodiscard]] GLint location(const std::string& uniform) const {
    return glGetUniformLocation(program_.name(), uniform.c_str());
  }

  void set(const std::string& uniform, int value) const { glUniform1i(location(uniform), value); }
  void set(const std::string& uniform, u32 value) const { glUniform1ui(location(uniform), value); }
  void set(const std::string& uniform, u32 x, u32 y) const { glUniform2ui(location(uniform), x, y); }
  void set(const std::string& uniform, double value) const { glUniform1f(location(uniform), float(value)); }
  void set(const std::string& uniform, Vec2 v) const {
    glUniform2f(location(uniform), float(v.x), float(v.y));
  }
  void set(const std::string& uniform, Vec3 v) const {
    glUniform3f(location(uniform), float(v.x), float(v.y), float(v.z));
  }
  void set(const std::string& uniform, glm::ivec3 v) const { glUniform3i(location(uniform), v.x, v.y, v.z); }
  void set(const std::string& uniform, Dim3 v) const {
    glUniform3ui(location(uniform), u32(v.x), u32(v.y), u32(v.z));
  }
  void set(const std::string& uniform, Color c) const { set(uniform, Vec3(c.r, c.g, c.b) / 255.0); }

 private:
  GlObject program_;
};

}  // namespace gridscope
