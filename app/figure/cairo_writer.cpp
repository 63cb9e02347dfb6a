#include "app/figure/cairo_writer.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>

#include <bit>
#include <memory>
#include <numbers>
#include <stdexcept>

#include "app/figure/shapes.hpp"
#include "app/figure/typeset.hpp"

namespace gridscope {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    throw std::runtime_error(std::string("could not draw the figure: ") + cairo_status_to_string(status));
}

// Never freed, because cairo's caches hold on to fonts until the program ends.
cairo_font_face_t* cairoFont(Face face) {
  static FT_Library library = nullptr;
  static const auto fonts = [] {
    std::array<cairo_font_face_t*, 4> made{};
    if (FT_Init_FreeType(&library) != 0) throw std::runtime_error("could not start FreeType");
    for (size_t i = 0; i < made.size(); ++i) {
      const std::string_view bytes = fontOf(Face(i)).bytes();
      FT_Face font = nullptr;
      if (FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(bytes.data()), FT_Long(bytes.size()),
                             0, &font) != 0)
        throw std::runtime_error("could not load a built-in font");
      made[i] = cairo_ft_font_face_create_for_ft_face(font, FT_LOAD_NO_HINTING);
    }
    return made;
  }();
  return fonts[static_cast<size_t>(face)];
}

class Pen {
 public:
  explicit Pen(cairo_surface_t* surface) : cairo_(cairo_create(surface)) {
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
  }
  ~Pen() { cairo_destroy(cairo_); }
  Pen(const Pen&) = delete;
  Pen& operator=(const Pen&) = delete;

  void draw(const Page& page, Vec2 size) {
    cairo_scale(cairo_, size.x / page.frame.size().x, size.y / page.frame.size().y);
    cairo_translate(cairo_, -page.frame.min.x, -page.frame.min.y);
    (*this)(Box{page.frame.grown(1), page.paper});
    for (const auto& shape : page.drawing.shapes) std::visit(*this, shape);
    cairo_show_page(cairo_);
    check(cairo_status(cairo_));
  }

  void operator()(const Box& box) {
    const double radius = std::min(box.radius, smaller(box.rect.size()) / 2);
    if (radius > 0) {
      double angle = std::numbers::pi;
      for (const Vec2 center : cornersOf(box.rect.grown(-radius))) {
        cairo_arc(cairo_, center.x, center.y, radius, angle, angle + std::numbers::pi / 2);
        angle += std::numbers::pi / 2;
      }
      cairo_close_path(cairo_);
    } else {
      trace(box.rect);
    }
    paint(box.fill, box.stroke, box.stroke_width);
  }

  void operator()(const Path& path) {
    for (const Vec2 point : path.points) cairo_line_to(cairo_, point.x, point.y);
    if (path.closed) cairo_close_path(cairo_);
    paint(path.fill, path.stroke, path.stroke_width);
  }

  void operator()(const Text& text) {
    if (text.size <= 0) return;
    const TypeLine line = typeset(text);
    const cairo_matrix_t matrix{line.right.x, line.right.y, line.down.x, line.down.y, 0, 0};
    cairo_set_font_matrix(cairo_, &matrix);
    use(text.color);
    // Glyphs go with their characters, so that a PDF can be searched, copied from and read aloud.
    for (auto glyph = line.glyphs.begin(); glyph != line.glyphs.end();) {
      const Face face = glyph->face;
      std::string characters;
      std::vector<cairo_glyph_t> glyphs;
      std::vector<cairo_text_cluster_t> clusters;
      for (; glyph != line.glyphs.end() && glyph->face == face; ++glyph) {
        characters += glyph->character;
        glyphs.push_back({glyph->id, line.at(glyph->x).x, line.at(glyph->x).y});
        clusters.push_back({int(glyph->character.size()), 1});
      }
      cairo_set_font_face(cairo_, cairoFont(face));
      cairo_show_text_glyphs(cairo_, characters.data(), int(characters.size()), glyphs.data(),
                             int(glyphs.size()), clusters.data(), int(clusters.size()), {});
    }
  }

  void operator()(const Clip& clip) {
    cairo_reset_clip(cairo_);
    if (clip.rect == kEverywhere) return;
    trace(clip.rect);
    cairo_clip(cairo_);
  }

 private:
  void trace(const Rect& rect) {
    cairo_rectangle(cairo_, rect.min.x, rect.min.y, rect.size().x, rect.size().y);
  }

  void use(Color color) {
    cairo_set_source_rgba(cairo_, color.r / 255.0, color.g / 255.0, color.b / 255.0, color.a / 255.0);
  }

  void paint(Color fill, Color stroke, double width) {
    if (fill.a != 0) {
      use(fill);
      cairo_fill_preserve(cairo_);
    }
    if (stroke.a != 0 && width > 0) {
      use(stroke);
      cairo_set_line_width(cairo_, width);
      cairo_stroke(cairo_);
    }
    cairo_new_path(cairo_);
  }

  cairo_t* cairo_;
};

// cairo's pixels are words of ARGB, with the color multiplied by the alpha.
Color straightened(Color pixel) {
  const auto word = std::bit_cast<u32>(pixel);
  const u32 alpha = word >> 24;
  if (alpha == 255) return rgb(word);
  if (alpha == 0) return {};
  const auto channel = [&](int shift) {
    return std::uint8_t(((word >> shift & 255) * 255 + alpha / 2) / alpha);
  };
  return {channel(16), channel(8), channel(0), std::uint8_t(alpha)};
}

// Spaces take its place, so that the offsets in the file stay true.
void blankOut(std::string& pdf, std::string_view start, std::string_view end) {
  for (size_t at = pdf.find(start); at != std::string::npos; at = pdf.find(start, at)) {
    const size_t length = pdf.find(end, at) + end.size() - at;
    pdf.replace(at, length, length, ' ');
  }
}

}  // namespace

Image rasterize(const Page& page, glm::ivec2 size) {
  Image image(size.x, size.y);
  const Surface surface(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(image.pixels.data()),
                                          CAIRO_FORMAT_ARGB32, size.x, size.y, 4 * size.x),
      cairo_surface_destroy);
  Pen(surface.get()).draw(page, size);
  cairo_surface_finish(surface.get());
  for (Color& pixel : image.pixels) pixel = straightened(pixel);
  return image;
}

std::string writePdf(size_t count, const std::function<Sheet(size_t)>& sheetAt, const std::string& title,
                     const std::string& metadata) {
  std::string pdf;
  const auto write = [](void* text, const unsigned char* bytes, unsigned length) {
    static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(bytes), length);
    return CAIRO_STATUS_SUCCESS;
  };
  const Surface surface(cairo_pdf_surface_create_for_stream(write, &pdf, 1, 1), cairo_surface_destroy);
  // Later versions compress the dictionaries that are edited below.
  cairo_pdf_surface_restrict_to_version(surface.get(), CAIRO_PDF_VERSION_1_4);
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATOR, "gridscope");
  if (!title.empty())
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_TITLE, printable(title).c_str());
  // Removed below. Today's would leave a gap whose length depends on the time zone.
  cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
  if (!metadata.empty()) cairo_pdf_surface_set_custom_metadata(surface.get(), "Gridscope", metadata.c_str());
  for (size_t i = 0; i < count; ++i) {
    const Sheet sheet = sheetAt(i);
    cairo_pdf_surface_set_size(surface.get(), sheet.size.x, sheet.size.y);
    Pen(surface.get()).draw(sheet.page, sheet.size);
  }
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  // cairo always writes a date, and on each page a transparency group, which pdfLaTeX warns about.
  blankOut(pdf, "\n   /CreationDate (", ")");
  blankOut(pdf, "\n   /Group <<", ">>");
  return pdf;
}

}  // namespace gridscope
