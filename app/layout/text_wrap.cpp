#include "app/layout/text_wrap.hpp"

#include "app/editor/source_text.hpp"

namespace gridscope {
namespace {

// A slide's soft line break is copied as a vertical tab.
bool endsLine(char c) { return c == '\n' || c == '\v'; }
bool isBreak(char c) { return c == ' ' || endsLine(c); }

size_t codeBreak(std::string_view code, size_t room) {
  size_t best = 0;
  for (const std::string_view sign : {" = ", " + ", " && "}) {
    if (const size_t at = code.rfind(sign, room); at != std::string_view::npos) best = std::max(best, at);
  }
  if (best > room / 3) return best;
  const size_t after = code.find_last_of("*, ", room - 1);
  if (after != std::string_view::npos && after > room / 3) return after + 1;
  return best > 0 ? best : room;
}

}  // namespace

std::vector<std::string> wrapText(std::string_view text, double width, Face face, double size,
                                  const MeasureText& measure) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    size_t end = 0;
    size_t last_space = 0;
    for (double used = 0; end < text.size() && !endsLine(text[end]);) {
      const size_t next = nextCharacter(text, end);
      if (text[end] == ' ') last_space = end;
      used += measure(text.substr(end, next - end), face, size);
      if (used > width && end > 0) {
        if (last_space > 0) end = last_space;
        break;
      }
      end = next;
    }
    lines.emplace_back(text.substr(0, end));
    text.remove_prefix(end);
    if (!text.empty() && isBreak(text[0])) text.remove_prefix(1);
  }
  return lines;
}

std::vector<StyledLine> wrapCaption(std::string_view text, double width, Face face, double size,
                                    const MeasureText& measure) {
  const Face code_face = face == Face::SansBold ? Face::MonoBold : Face::Mono;
  std::string plain;
  std::vector<Face> faces;  // of each byte
  const auto take = [&](size_t bytes, Face its_face) {
    plain += text.substr(0, bytes);
    faces.resize(plain.size(), its_face);
    text.remove_prefix(bytes);
  };
  while (!text.empty()) {
    take(std::min(text.find('`'), text.size()), face);
    const size_t close = text.find('`', 1);
    if (close == std::string_view::npos || close == 1) {
      take(close == 1 ? 2 : text.size(), face);
      continue;
    }
    text.remove_prefix(1);
    take(close - 1, code_face);
    text.remove_prefix(1);
  }
  const auto measureStyled = [&](std::string_view character, Face, double) {
    return measure(character, faces[size_t(character.data() - plain.data())], size);
  };
  std::vector<StyledLine> lines;
  size_t at = 0;
  for (const std::string& line : wrapText(plain, width, face, size, measureStyled)) {
    StyledLine& styled = lines.emplace_back();
    for (const char byte : line) {
      if (styled.empty() || styled.back().face != faces[at]) styled.push_back({"", faces[at]});
      styled.back().text += byte;
      ++at;
    }
    if (at < plain.size() && isBreak(plain[at])) ++at;
  }
  return lines;
}

void addStyledLine(Drawing& drawing, Vec2 at, const StyledLine& line, double size, Color color,
                   const MeasureText& measure) {
  for (const auto& [text, face] : line) {
    drawing.add(Text{at, text, size, color, face, Align::Left});
    at.x += measure(text, face, size);
  }
}

std::vector<std::string> wrapCode(std::string_view code, size_t columns, size_t indent) {
  columns = std::max(columns, indent + 4);
  std::vector<std::string> lines;
  for (size_t margin = 0; !code.empty(); margin = indent) {
    const size_t room = offsetOfColumn(code, double(columns - margin));
    const size_t end = room == code.size() ? room : codeBreak(code, room);
    lines.push_back(std::string(margin, ' ').append(code.substr(0, end)));
    code.remove_prefix(std::min(code.find_first_not_of(' ', end), code.size()));
  }
  return lines;
}

}  // namespace gridscope
