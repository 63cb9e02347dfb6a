#include "app/layout/levels/strip.hpp"

#include <fmt/format.h>

#include <set>

#include "app/launch/numbers.hpp"
#include "app/launch/working.hpp"
#include "app/layout/paint.hpp"

namespace gridscope {
namespace {

constexpr double kEllipsisShare = 0.45;  // of one thing's width

double slotsFor(const std::set<u64>& things) {
  double slots = 0;
  for (const u64 thing : things) slots += thing == 0 || things.contains(thing - 1) ? 1 : 1 + kEllipsisShare;
  return slots;
}

}  // namespace

u64 Strip1D::Row::count() const { return ceilDiv(end - first, threads); }

const Rect& Strip1D::Row::chosenRect() const {
  return std::ranges::find(shown, chosen, &std::pair<u64, Rect>::first)->second;
}

Strip1D::Strip1D(const Scene& scene, const Rect& area)
    : area_{area.min, glm::max(area.max, area.min + Vec2(200, 120))},
      focus_(focusOf(scene).x),
      names_above_(area.size().x < 520),
      text_(std::clamp(std::floor(std::min(area.size().x / 49, area.size().y / 17)), 14.0, 22.0)) {
  const Launch& launch = scene.launch;
  const u64 block = focus_ / launch.block.x * launch.block.x;
  const u64 warp = block + (focus_ - block) / kWarpSize * kWarpSize;
  rows_.push_back({Scope::Block, 0, launch.extent().x, launch.block.x});
  if (launch.block.x > kWarpSize) rows_.push_back({Scope::Warp, block, block + launch.block.x, kWarpSize});
  rows_.push_back({Scope::Thread, warp, std::min(warp + kWarpSize, block + launch.block.x), 1});

  // Each row is followed by a funnel, and the last by the sum.
  const auto count = double(rows_.size());
  const double over = (names_above_ ? 2.6 : 1.3) * text_;
  const double room = area_.size().y - over - (scene.activity == nullptr ? 2 : 0.3) * text_;
  const double height = std::min(room / (count + 0.8 * (count - 1)), 3.8 * text_);
  const double gap = std::min((room - count * height) / (count - 1), 1.3 * height);
  double y = area_.min.y + over + (room - count * height - (count - 1) * gap) / 2;
  const double names =
      names_above_ ? 0 : 0.56 * text_ * double(std::max(grouped(launch.grid.x).size() + 6, size_t{11})) + 6;
  const size_t digits =
      std::max(decimal(launch.grid.x - 1).size(), grouped(launch.extent().x - launch.block.x).size() * 6 / 7);
  const std::array least{
      monoWidth(longestLabel(scene), text_) + 14, monoWidth(7, text_ - 2) + 10,
      monoWidth(names_above_ ? digits + 1 : std::max(digits, decimal(launch.grid.x - 1).size() + 9),
                text_ - 2) +
          12};
  for (Row& row : rows_) {
    row.rect = {{area_.min.x + names, y}, {area_.max.x - 2, y + height}};
    row.chosen = (focus_ - row.first) / row.threads;
    fill(row, std::max(least[size_t(row.level)], 2.4 * text_), activityOf(scene).tellingBlock(scene));
    y += height + gap;
  }
}

// The first, the last and the chosen one always show, and so does the telling block if there is room.
void Strip1D::fill(Row& row, double least_width, u64 telling) const {
  const u64 last = row.count() - 1;
  const double room = row.rect.size().x / least_width;
  std::set<u64> things{0, row.chosen, last};
  std::vector<u64> wishes;
  if (row.level == Scope::Block) wishes = {telling, 1, last - 1, 2};
  // Neighbors come by the page, so that a row holds still under a click.
  const u64 page = u64(std::max(1.0, room - 2 - 2 * kEllipsisShare));
  const u64 start = row.chosen / page * page;
  for (u64 thing = start; thing < start + page; ++thing) wishes.push_back(thing);
  for (u64 step = 1; step <= page + 2; ++step)
    wishes.insert(wishes.end(), {start + page + step - 1, start - step});
  for (const u64 wish : wishes) {
    if (wish <= last && things.insert(wish).second && slotsFor(things) > room) things.erase(wish);
  }
  if (double(last) + 1 <= room) {
    for (u64 thing = 0; thing <= last; ++thing) things.insert(thing);
  }
  const double width = row.rect.size().x / slotsFor(things);
  double x = row.rect.min.x;
  for (const u64 thing : things) {
    if (thing > 0 && !things.contains(thing - 1)) {
      row.ellipses.emplace_back(x + kEllipsisShare * width / 2, row.rect.center().y);
      x += kEllipsisShare * width;
    }
    row.shown.emplace_back(thing, Rect{{x + 2.5, row.rect.min.y}, {x + width - 2.5, row.rect.max.y}});
    x += width;
  }
}

std::optional<Spot> Strip1D::pick(Vec2 point) const {
  for (const Row& row : rows_) {
    for (const auto& [thing, rect] : row.shown) {
      if (!rect.grown(2.5).contains(point)) continue;
      const u64 within = (focus_ - row.first) % row.threads;
      return Spot{{std::min(row.startOf(thing) + within, row.endOf(thing) - 1), 0, 0}, row.level};
    }
  }
  return std::nullopt;
}

std::vector<Rect> Strip1D::rectsOf(u64 x) const {
  std::vector<Rect> smallest;
  for (const Row& row : rows_) {
    for (const auto& [thing, rect] : row.shown) {
      if (x >= row.startOf(thing) && x < row.endOf(thing)) smallest = {rect};
    }
  }
  return smallest;
}

Scope Strip1D::levelBeside(Scope level, bool below) const {
  const auto place =
      std::min(std::ranges::find(rows_, level, &Row::level) - rows_.begin(), std::ssize(rows_) - 1);
  return rows_[size_t(std::clamp<std::ptrdiff_t>(place + (below ? 1 : -1), 0, std::ssize(rows_) - 1))].level;
}

void Strip1D::addName(Drawing& drawing, const LevelInk& ink, const Row& row, bool active) const {
  const bool tells = !ink.scene.hides_answers;
  const auto place = size_t(&row - rows_.data());
  const std::string owner = place == 0 ? "Grid" : rows_[place - 1].level == Scope::Block ? "Block" : "Warp";
  const std::string name = place > 0 && tells ? fmt::format("{} {}", owner, rows_[place - 1].chosen) : owner;
  const std::string count = tells ? counted(row.count(), choiceOf(row.level).name) : "";
  const double small = std::max(14.0, text_ - 3);
  Vec2 at{area_.min.x, row.rect.center().y - 0.62 * small};
  Vec2 next = at + Vec2(0, 1.32 * text_);
  if (names_above_) {
    at.y = row.rect.min.y - (place == 0 ? 1.9 : 0.7) * text_;
    next = at + Vec2(ink.measure(name, Face::SansBold, text_) + 8, 0);
  }
  drawing.add(
      Text{at, name, text_, active ? ink.theme().axis[1] : ink.theme().ink, Face::SansBold, Align::Left});
  drawing.add(Text{next, count, small, ink.theme().muted, Face::Sans, Align::Left});
}

// A block or a warp, with its marked threads gathered at its end.
void Strip1D::addGroup(Drawing& drawing, const LevelInk& ink, const Row& row, u64 thing,
                       const Rect& rect) const {
  const Scene& scene = ink.scene;
  const u64 first = row.startOf(thing);
  const u64 end = row.endOf(thing);
  const bool is_block = row.level == Scope::Block;
  const bool by_warp = ink.palette.colorBy() == ColorBy::Warp || ink.palette.colorBy() == ColorBy::WarpState;
  const auto paintAs = [&](Mark mark) {
    return paintOf(scene, ink.palette, threadAt(scene.launch, {first, 0, 0}),
                   by_warp && !is_block ? Grain::Threads : Grain::Blocks, mark);
  };
  const MarkTally tally = activityOf(scene).tally(scene, first, end);
  const Paint paint = paintAs(tally.count == end - first ? tally.mark : tally.usual);
  addTile(drawing, rect, paintAs(tally.mark), 6);
  if (tally.count < end - first) {
    // One faulty thread must not vanish among many.
    const double marked = std::max(rect.size().x * double(tally.count) / double(end - first),
                                   tally.count > 0 && isFault(tally.mark) ? 8.0 : 0);
    addTile(drawing, {rect.min, {rect.max.x - marked, rect.max.y}}, paint, 6);
  }
  if (is_block) drawing.add(Box{rect, {}, ink.palette.border(hueOfBlock({thing, 0, 0})), 1.5, 6});
  if (ink.hovered && ink.hovered->x >= first && ink.hovered->x < end)
    drawing.add(Box{rect, {}, ink.theme().muted, 2, 6});
  if (scene.hides_answers) return;

  // One wording for the whole row, the longest that its last thing has room for.
  const auto fits = [&](size_t characters, double size) {
    return monoWidth(characters, size) <= rect.size().x - 5;
  };
  const size_t digits = decimal(row.count() - 1).size();
  const std::string word = is_block ? "blockIdx " : "warp ";
  const bool worded = fits(word.size() + digits, text_ - 2);
  const double size = sizeToFit((worded ? word.size() : 0) + digits, rect.size().x - 5, text_);
  const double small = std::max(ink.small_print ? 13.0 : 14.0, text_ - 5);
  const size_t range_length = 2 * decimal(row.end - row.first - 1).size() + 1;
  const bool two_lines = !is_block && rect.size().y >= 1.2 * (size + small) && fits(range_length, small);
  const bool on_hatch = tally.count > 0 && tally.mark == Mark::Stopped;
  const Color color = on_hatch && !by_warp ? ink.theme().ink : inkOn(paint.fill);
  if (size > 0)
    drawing.add(Text{rect.center() - Vec2(0, two_lines ? 0.66 * small : 0),
                     (worded ? word : "") + decimal(thing), size, color, Face::MonoBold});
  if (two_lines) {
    drawing.add(Text{rect.center() + Vec2(0, 0.7 * size),
                     fmt::format("{}{}–{}", fits(range_length + 10, small) ? "threadIdx " : "",
                                 first - row.first, end - 1 - row.first),
                     small, color.withAlpha(0.86)});
  }
  if (const double fitted = sizeToFit(grouped(first).size(), rect.size().x, std::max(14.0, text_ - 3));
      is_block && fitted > 0)
    drawing.add(Text{rect.min - Vec2(0, 0.75 * fitted), grouped(first), fitted, ink.theme().axis[0],
                     Face::Mono, Align::Left});
}

void Strip1D::addThreads(Drawing& drawing, const LevelInk& ink, const Row& row) const {
  std::vector<Dim3> globals;
  for (const auto& [thing, rect] : row.shown) globals.push_back({row.startOf(thing), 0, 0});
  const std::vector<ThreadRecord> threads = ink.look_up(globals);
  const Vec2 cell = row.shown[0].second.size();
  const double size = sizeToFit(longestLabel(ink.scene), cell.x - 9, std::min(text_ + 4, 0.6 * cell.y));
  const double small = std::max(ink.small_print ? 13.0 : 14.0, text_ - 5);
  for (size_t i = 0; i < threads.size(); ++i)
    addThread(drawing, ink, threads[i], row.shown[i].second, size,
              cell.y >= 1.25 * (size + small) ? small : 0);
  if (ink.scene.hides_answers || ink.scene.activity != nullptr) return;
  const std::string sum =
      coordinateWorking(ink.scene.launch, threadAt(ink.scene.launch, {focus_, 0, 0}), 0).sum;
  const double sum_size = std::max(kSmallestText, sizeToFit(sum.size(), area_.size().x, text_ + 1));
  const double reach = monoWidth(sum.size(), sum_size) / 2;
  const double x = std::max(std::min(row.chosenRect().center().x, area_.max.x - reach), area_.min.x + reach);
  drawing.add(Text{{x, row.rect.max.y + 1.2 * text_}, sum, sum_size, ink.theme().axis[0], Face::MonoBold});
}

void Strip1D::addTail(Drawing& drawing, const LevelInk& ink) const {
  const Launch& launch = ink.scene.launch;
  const u64 threads = launch.extent().x;
  const u64 elements = launch.data.x;
  if (ink.scene.hides_answers || threads == elements) return;
  const u64 spare = threads - elements;
  const char* fate = ink.scene.guard ? spare == 1 ? "is stopped by the guard" : "are stopped by the guard"
                                     : "go past the end";
  std::string note = fmt::format("the last {} {}", counted(spare, "thread"), fate);
  if (spare < launch.block.x && !names_above_)
    note = fmt::format("the last block: {} at work, {} {}", grouped(launch.block.x - spare), grouped(spare),
                       fate);
  if (elements > threads) note = "no thread for the last " + counted(elements - threads, "element");
  const double size = names_above_ ? 13 : std::max(14.0, text_ - 3);
  const Rect& row = rows_[0].rect;
  drawing.add(Text{{row.max.x, row.max.y + 0.85 * size},
                   note,
                   size,
                   elements > threads || !ink.scene.guard ? ink.theme().bad : ink.theme().caution,
                   Face::Sans,
                   Align::Right});
}

void Strip1D::draw(Drawing& drawing, const LevelInk& ink, Scope active) const {
  for (size_t i = 1; i < rows_.size(); ++i)
    addFunnel(drawing, ink.theme(), rows_[i - 1].chosenRect(), rows_[i].rect);
  for (const Row& row : rows_) {
    addName(drawing, ink, row, active == row.level && active != Scope::Thread);
    if (row.level == Scope::Thread) addThreads(drawing, ink, row);
    for (const auto& [thing, rect] : row.shown) {
      if (row.level != Scope::Thread) addGroup(drawing, ink, row, thing, rect);
    }
    for (const Vec2 at : row.ellipses) {
      for (const double dot : {-6.0, 0.0, 6.0})
        drawing.add(Box{Rect::around(at + Vec2(dot, 0), Vec2(3.5)), ink.theme().muted, {}, 0, 1.75});
    }
    if (row.level != Scope::Thread || outlinesFocus(ink.scene))
      addChosen(drawing, ink.theme(), row.chosenRect());
  }
  addTail(drawing, ink);
}

}  // namespace gridscope
