#include "app/layout/warps/request_drawing.hpp"

#include <map>

#include "app/launch/numbers.hpp"
#include "app/launch/warp.hpp"

namespace gridscope {
namespace {

constexpr double kLaneText = 14;
constexpr double kAddressRow = 20;
constexpr u32 kBanks = 32;
constexpr u32 kWordBytes = 4;

// A bracket under the sectors of one line, and the byte at which that starts.
void addLineBracket(Drawing& drawing, const Theme& theme, const Rect& under, double room, Wide byte,
                    Wide origin) {
  drawing.add(Box{{under.min + Vec2(1, 2), {under.max.x - 1, under.min.y + 4}}, theme.muted});
  std::string address = byte < origin ? "-" + decimal(origin - byte) : decimal(byte - origin);
  if (monoWidth(address.size() + 5, kLaneText) <= room) address = "byte " + address;
  if (const double size = sizeToFit(address.size(), room - 2, kLaneText); size >= 11)
    drawing.add(Text{under.min + Vec2(1, 13), address, size, theme.muted, Face::Mono, Align::Left});
}

}  // namespace

std::set<Wide> piecesOf(const WarpUse& use, u32 piece_bytes) {
  std::set<Wide> pieces;
  for (const std::optional<Wide>& address : use.addresses) {
    for (Wide piece = address.value_or(0) / piece_bytes;
         address && piece * piece_bytes < *address + use.bytes; ++piece)
      pieces.insert(piece);
  }
  return pieces;
}

RequestDrawing::RequestDrawing(const Scene& scene, Dim3 global, const Rect& area)
    : scene_(scene),
      theme_(themeOf(scene.theme)),
      focus_(threadAt(scene.launch, global)),
      area_(area),
      use_(activityOf(scene).useByWarp(scene, global)) {}

Rect RequestDrawing::rectOf(u32 lane) const {
  const double width = area_.size().x / kWarpSize;
  return {area_.min + Vec2(lane * width, 0), area_.min + Vec2((lane + 1) * width, kRow)};
}

std::optional<Dim3> RequestDrawing::pick(Vec2 point) const {
  const Dim3 block = scene_.launch.block;
  const u32 first = placeInBlock(scene_.launch, focus_.thread_idx) - focus_.lane;
  for (u32 lane = 0; lane < kWarpSize && first + lane < volume(block); ++lane) {
    if (rectOf(lane).contains(point))
      return globalPosition(focus_.block_idx, block, unflatten(first + lane, block));
  }
  return std::nullopt;
}

RequestDrawing::Joins RequestDrawing::addSectors(Drawing& drawing) const {
  constexpr u32 kSectorsOfLine = kLineBytes / kSectorBytes;
  const double bottom = area_.max.y - (area_.size().y >= 3 * kRow + kAddressRow ? kAddressRow : 0);
  // In sectors' widths, with a gap wherever memory is left out.
  std::map<Wide, double> starts;
  double length = 0;
  for (const Wide sector : piecesOf(*use_, kSectorBytes)) {
    if (length > 0 && !starts.contains(sector - 1)) length += 0.25;
    starts[sector] = length++;
  }
  const double width = area_.size().x / std::max(length, 4.0);
  const double left = area_.center().x - width * length / 2;
  const auto hueOf = [&](Wide sector) { return u32(std::distance(starts.begin(), starts.find(sector))); };
  for (const auto& [sector, start] : starts) {
    drawing.add(Box{{{left + start * width, bottom - kRow}, {left + (start + 1) * width, bottom}},
                    mix(theme_.paper, hueColor(hueOf(sector)), 0.2),
                    theme_.muted});
  }
  for (auto first = starts.begin(); first != starts.end() && bottom < area_.max.y;) {
    const Wide line = first->first / kSectorsOfLine;
    const auto next = starts.lower_bound((line + 1) * kSectorsOfLine);
    const Rect under{{left + first->second * width, bottom},
                     {left + (std::prev(next)->second + 1) * width, bottom}};
    const double end = next == starts.end() ? area_.max.x : left + next->second * width;
    addLineBracket(drawing, theme_, under, end - under.min.x, first->first * kSectorBytes, use_->origin);
    first = next;
  }
  Joins joins;
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    const std::optional<Wide>& address = use_->addresses[lane];
    if (!address) continue;
    const Wide sector = *address / kSectorBytes;
    const double used = width * use_->bytes / kSectorBytes;
    const double x =
        left + width * (starts[sector] + toDouble(*address % kSectorBytes) / kSectorBytes) + used / 2;
    joins[lane] = {{x, bottom - kRow}, hueOf(sector)};
    drawing.add(Box{Rect::around({x, bottom - kRow / 2}, {std::max(used - 2, 1.5), kRow - 7}),
                    hueColor(hueOf(sector))});
  }
  return joins;
}

RequestDrawing::Joins RequestDrawing::addBanks(Drawing& drawing) const {
  const Vec2 down{0, area_.size().y - kRow};
  std::array<size_t, kBanks> words{};
  for (const Wide word : piecesOf(*use_, kWordBytes)) ++words[size_t(word % kBanks)];
  for (u32 bank = 0; bank < kBanks; ++bank) {
    const Rect rect = Rect{rectOf(bank).min + down, rectOf(bank).max + down}.grown(-0.75);
    const size_t asked = words[bank];
    const bool crowded = use_->wavefronts > use_->least_wavefronts && asked > 1;
    const Color fill = crowded     ? styleOf(Mark::PastEnd, theme_).fill
                       : asked > 0 ? mix(theme_.paper, hueColor(bank), theme_.tint)
                                   : theme_.paper;
    drawing.add(Box{rect, fill, asked == 0 ? theme_.hatch : Color{}, 1, 2});
    if (asked == 0) continue;
    const double size = std::max(kSmallestText, sizeToFit(decimal(asked).size(), rect.size().x, kLaneText));
    drawing.add(Text{rect.center(), decimal(asked), size, inkOn(fill), Face::MonoBold});
  }
  Joins joins;
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    if (!use_->addresses[lane]) continue;
    const auto bank = u32(*use_->addresses[lane] / kWordBytes % kBanks);
    joins[lane] = {{rectOf(bank).center().x, area_.max.y - kRow}, bank};
  }
  return joins;
}

void RequestDrawing::draw(Drawing& drawing) const {
  const Joins joins = !use_ || (scene_.hides_answers && scene_.activity != nullptr) ? Joins{}
                      : use_->is_shared                                             ? addBanks(drawing)
                                                                                    : addSectors(drawing);
  const u32 first = placeInBlock(scene_.launch, focus_.thread_idx) - focus_.lane;
  const double text = sizeToFit(2, rectOf(0).size().x - 3, kLaneText);
  for (u32 lane = 0; lane < kWarpSize; ++lane) {
    const Rect rect = rectOf(lane).grown(-0.75);
    if (first + lane >= volume(scene_.launch.block)) {
      drawing.add(Box{rect, {}, theme_.line});
      continue;
    }
    const std::optional<Join>& join = joins[lane];
    const Paint paint = use_ && use_->addresses[lane]
                            ? Paint{mix(theme_.paper, hueColor(join ? join->hue : 0), theme_.tint)}
                            : styleOf(Mark::Stopped, theme_);
    addTile(drawing, rect, paint, 2);
    if (text > kSmallestText) drawing.add(Text{rect.center(), decimal(lane), text, inkOn(paint.fill)});
    if (join) drawing.line({rect.center().x, rect.max.y}, join->at, hueColor(join->hue), 1.3);
  }
  if (scene_.selection == focus_.global) drawing.add(Box{rectOf(focus_.lane), {}, theme_.ink, 2, 3});
}

}  // namespace gridscope
