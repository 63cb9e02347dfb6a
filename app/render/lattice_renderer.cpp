#include "app/render/lattice_renderer.hpp"

#include "app/launch/numbers.hpp"

namespace gridscope {

void LatticeRenderer::draw(const Picture& picture, RecordedLattice& recording, const Tile& tile,
                           int samples) {
  const auto* flat = std::get_if<FlatView>(&picture.view);
  const std::string macros = shaderMacros(picture, recording.window(), samples);
  const Program& program =
      programs_.try_emplace(macros, flat != nullptr ? "flat.frag" : "solid.frag", macros).first->second;
  target_.bind(tile.size);
  program.use();
  recording.buffer().bind(kRecordsUnit);
  uploadShades(picture.palette);
  if (needsHardware(picture.palette.colorBy())) uploadSchedule(*picture.replay.schedule);
  setCellUniforms(program, picture, recording.window(), tile);
  if (flat != nullptr) {
    prepareFlat(program, picture, *flat, tile, strips_);
  } else {
    prepareSolid(program, picture, std::get<SolidView>(picture.view), tile);
  }
  glBindVertexArray(vertex_array_.name());
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glActiveTexture(GL_TEXTURE0);
  glFlush();  // so that the cells are drawn while the rest of the frame is laid out
}

void LatticeRenderer::uploadShades(const Palette& palette) {
  std::array<std::array<Color, Palette::kShades>, 2> rows{palette.shades()};
  for (u32 hue = 0; hue < kHues; ++hue) rows[1][hue] = palette.border(hue);
  uploadTexture(shades_, kShadesUnit, {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE}, Palette::kShades, 2,
                rows.data());
}

void LatticeRenderer::uploadSchedule(const Schedule& schedule) {
  constexpr size_t kWidth = 1024;  // as runOf in shaders/cell.glsl expects
  std::vector<BlockRun> texels = schedule.runs;
  texels.resize(ceilDiv(texels.size(), kWidth) * kWidth);
  uploadTexture(schedule_, kScheduleUnit, {GL_RG32UI, GL_RG_INTEGER, GL_UNSIGNED_INT}, kWidth,
                int(texels.size() / kWidth), texels.data());
}

Tile tileOf(const Picture& picture, double density) {
  constexpr double kFrames = 10;  // points by which a block's frame can stand out
  const Rect area =
      picture.withView([&](const auto& view) { return view.plot().clamp(view.outline().grown(kFrames)); });
  const glm::ivec2 corner(glm::round(area.min * density));
  return {corner, glm::max(glm::ivec2(glm::round(area.max * density)) - corner, 1), density};
}

}  // namespace gridscope
