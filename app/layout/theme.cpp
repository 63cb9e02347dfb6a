#include "app/layout/theme.hpp"

#include <cmath>

namespace gridscope {
namespace {

constexpr Theme kLight{.paper = rgb(0xffffff),
                       .panel = rgb(0xf4f6f9),
                       .line = rgb(0xd9dee6),
                       .ink = rgb(0x1b2230),
                       .muted = rgb(0x535d6e),
                       .hatch = rgb(0xb4bcc9),
                       .good = rgb(0x0f7a4d),
                       .caution = rgb(0x9a6200),
                       .bad = rgb(0xc41e2e),
                       .axis = {rgb(0xb83d00), rgb(0x0b62b0), rgb(0x6b3fb0)},
                       .tint = 0.34};

constexpr Theme kDark{.paper = rgb(0x13171e),
                      .panel = rgb(0x1c222c),
                      .line = rgb(0x364050),
                      .ink = rgb(0xeef1f6),
                      .muted = rgb(0xa6b0c0),
                      .hatch = rgb(0x566174),
                      .good = rgb(0x5cd6a0),
                      .caution = rgb(0xf2bb55),
                      .bad = rgb(0xff7580),
                      .axis = {rgb(0xff9a62), rgb(0x6db8ff), rgb(0xc3a3ff)},
                      .tint = 0.46};

// Never negative, so this rounds as lround does, at a fraction of the cost.
std::uint8_t toByte(double value) { return std::uint8_t((int(2 * value) + 1) / 2); }

}  // namespace

Color Color::withAlpha(double alpha) const { return {r, g, b, toByte(255 * alpha)}; }

Color mix(Color from, Color to, double amount) {
  const auto channel = [&](double a, double b) { return toByte(a + (b - a) * amount); };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), channel(from.a, to.a)};
}

Color inkOn(Color background) {
  // Luminance with a gamma of 2, against the level at which both inks have the same contrast.
  const auto linear = [](double channel) { return channel * channel / (255 * 255); };
  const double luminance =
      0.2126 * linear(background.r) + 0.7152 * linear(background.g) + 0.0722 * linear(background.b);
  return luminance > 0.235 ? kLight.ink : kLight.paper;
}

const Theme& themeOf(ThemeName name) { return name == ThemeName::Light ? kLight : kDark; }

}  // namespace gridscope
