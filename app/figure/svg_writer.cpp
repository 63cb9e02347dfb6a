#include "app/figure/svg_writer.hpp"

#include <fmt/format.h>

#include <cmath>
#include <glm/vec4.hpp>
#include <map>

#include "app/figure/shapes.hpp"
#include "app/figure/typeset.hpp"

namespace gridscope {
namespace {

constexpr double kEm = 1000;  // the size at which glyphs are defined

// Adding 0 turns -0 into 0.
double rounded(double value, double steps = 100) { return std::round(value * steps) / steps + 0.0; }

std::string pair(Vec2 point, double steps = 100) {
  return fmt::format("{} {}", rounded(point.x, steps), rounded(point.y, steps));
}

std::string paint(std::string_view name, Color color) {
  if (color.a == 0) return fmt::format(R"( {}="none")", name);
  const std::string opacity =
      color.a < 255 ? fmt::format(R"( {}-opacity="{}")", name, rounded(color.a / 255.0)) : "";
  return fmt::format(R"( {}="#{:02x}{:02x}{:02x}"{})", name, color.r, color.g, color.b, opacity);
}

std::string style(Color fill, Color stroke, double width) {
  if (stroke.a == 0 || width <= 0) return paint("fill", fill);
  return fmt::format(R"({}{} stroke-width="{}")", paint("fill", fill), paint("stroke", stroke),
                     rounded(width));
}

std::string placed(const Rect& rect) {
  return fmt::format(R"( x="{}" y="{}" width="{}" height="{}")", rounded(rect.min.x), rounded(rect.min.y),
                     rounded(rect.size().x), rounded(rect.size().y));
}

std::string pathOf(const Glyph& glyph) {
  const auto point = [](Vec2 at) { return pair(at * Vec2(kEm, -kEm), 2); };
  std::string path;
  for (const PenStroke& stroke : fontOf(glyph.face).outline(glyph.id))
    path += (stroke.starts_contour ? "M"
             : stroke.bend         ? "Q" + point(*stroke.bend) + " "
                                   : "L") +
            point(stroke.to);
  return path;
}

class SvgBody {
 public:
  explicit SvgBody(bool live_text) : live_text_(live_text) {}

  void operator()(const Box& box) {
    const double radius = std::min(box.radius, smaller(box.rect.size()) / 2);
    add(fmt::format("<rect{}{}{}/>", placed(box.rect),
                    radius > 0 ? fmt::format(R"( rx="{}")", rounded(radius)) : "",
                    style(box.fill, box.stroke, box.stroke_width)));
  }

  // Lines of one style in a row, such as hatching, share an element.
  void operator()(const Path& path) {
    const std::string look = style(path.fill, path.stroke, path.stroke_width);
    if (look != path_style_ || path.fill.a != 0 || path.stroke.a != 255) endPath();
    path_style_ = look;
    for (size_t i = 0; i < path.points.size(); ++i) path_ += (i == 0 ? "M" : "L") + pair(path.points[i]);
    if (path.closed && !path.points.empty()) path_ += "Z";
  }

  void operator()(const Text& text) {
    const TypeLine line = typeset(text);
    if (line.glyphs.empty()) return;
    add(live_text_ ? liveText(text, line) : outlinedText(text, line));
  }

  void operator()(const Clip& clip) {
    if (clipped_) add("</g>");
    clipped_ = clip.rect != kEverywhere;
    if (!clipped_) return;
    // A name says what it defines, so that several figures can be pasted into one web page.
    const glm::ivec4 key(clip.rect.min, clip.rect.max);
    const std::string name = fmt::format("clip{}_{}_{}_{}", key.x, key.y, key.z, key.w);
    definitions_[name] = fmt::format(R"(<clipPath id="{}"><rect{}/></clipPath>)", name, placed(clip.rect));
    add(fmt::format(R"svg(<g clip-path="url(#{})">)svg", name));
  }

  std::string finish() {
    (*this)(Clip{kEverywhere});
    endPath();
    std::string text = "<defs>\n";
    for (const auto& [name, definition] : definitions_) text += definition + "\n";
    return text + "</defs>\n<g stroke-linejoin=\"round\">\n" + elements_ + "</g>\n";
  }

 private:
  void endPath() {
    if (!path_.empty()) elements_ += fmt::format("<path d=\"{}\"{}/>\n", path_, path_style_);
    path_.clear();
  }

  void add(const std::string& element) {
    endPath();
    elements_ += element + "\n";
  }

  static std::string transform(const TypeLine& line, double units) {
    return fmt::format(R"svg( transform="matrix({} {} {})")svg", pair(line.right / units, 1e6),
                       pair(line.down / units, 1e6), pair(line.origin));
  }

  static std::string liveText(const Text& text, const TypeLine& line) {
    const bool mono = text.face == Face::Mono || text.face == Face::MonoBold;
    const int weight = text.face == Face::MonoBold ? 600 : text.face == Face::SansBold ? 500 : 400;
    // Anchored as it is aligned, so that it stays in place if the reader lacks the font.
    const auto align = static_cast<size_t>(text.align);
    return fmt::format(
        R"(<text{} x="{}" text-anchor="{}" font-family="{}" font-size="{}" font-weight="{}"{} xml:space="preserve">{}</text>)",
        transform(line, text.size), rounded(line.width * text.size * double(align) / 2),
        std::array{"start", "middle", "end"}[align],
        mono ? "Source Code Pro, monospace" : "Ubuntu, sans-serif", rounded(text.size), weight,
        paint("fill", text.color), escapedForXml(text.text));
  }

  std::string outlinedText(const Text& text, const TypeLine& line) {
    std::string element = fmt::format(R"(<g aria-label="{}"{}{}>)", escapedForXml(text.text),
                                      transform(line, kEm), paint("fill", text.color));
    for (const Glyph& glyph : line.glyphs) {
      if (glyph.character == " ") continue;
      const std::string name = fmt::format("{}{}", "rbms"[static_cast<size_t>(glyph.face)], glyph.id);
      if (!definitions_.contains(name))
        definitions_[name] = fmt::format(R"(<path id="{}" d="{}"/>)", name, pathOf(glyph));
      element += fmt::format(R"(<use xlink:href="#{}" x="{}"/>)", name, rounded(glyph.x * kEm, 1));
    }
    return element + "</g>";
  }

  bool live_text_;
  bool clipped_ = false;
  std::map<std::string, std::string> definitions_;
  std::string elements_;
  std::string path_;
  std::string path_style_;
};

}  // namespace

std::string escapedForXml(std::string_view text) {
  std::string result;
  for (const char c : printable(text)) {
    switch (c) {
      case '<': result += "&lt;"; break;
      case '>': result += "&gt;"; break;
      case '&': result += "&amp;"; break;
      case '"': result += "&quot;"; break;
      default: result += c;
    }
  }
  return result;
}

std::string writeSvg(const Page& page, glm::ivec2 size, std::string_view metadata, bool live_text) {
  SvgBody body(live_text);
  if (page.paper.a != 0) body(Box{page.frame.grown(1), page.paper});
  for (const auto& shape : page.drawing.shapes) std::visit(body, shape);
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" viewBox="{} {}">
<desc>{}</desc>
<metadata>{}</metadata>
{}</svg>
)",
                     size.x, size.y, pair(page.frame.min), pair(page.frame.size()),
                     escapedForXml(page.description), escapedForXml(metadata), body.finish());
}

}  // namespace gridscope
