// Against tests/data: what an H100 did, and the answers to classroom exercises.
#include <gtest/gtest.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "app/launch/counts.hpp"
#include "app/launch/occupancy.hpp"
#include "app/launch/problems.hpp"
#include "app/launch/warp.hpp"
#include "app/layout/warps/request_drawing.hpp"
#include "tests/support/launches.hpp"

namespace gridscope {
namespace {

using Json = nlohmann::json;

Json rowsOf(const std::string& file) {
  Json rows = Json::parse(std::ifstream(GRIDSCOPE_TEST_DATA "/" + file));
  EXPECT_FALSE(rows.empty());
  return rows;
}

u64 number(const Json& row, const char* key) { return row.at(key).get<u64>(); }

Dim3 dim3(const Json& row, const char* key) {
  const Json& value = row.at(key);
  return {value[0].get<u64>(), value[1].get<u64>(), value[2].get<u64>()};
}

Launch launchIn(const Json& row) { return launchOf(dim3(row, "grid"), dim3(row, "block")); }

// The index expressions of memory.json: whole numbers, built-in variables, + - * / % and parentheses.
class IndexExpression {
 public:
  IndexExpression(std::string_view text, const Launch& launch, const ThreadRecord& thread)
      : rest_(text),
        variables_{
            {"blockIdx.", thread.block_idx}, {"blockDim.", launch.block}, {"threadIdx.", thread.thread_idx}} {
  }

  u64 value() {
    const u64 result = sum();
    EXPECT_EQ(rest_, "");
    return result;
  }

 private:
  bool take(std::string_view token) {
    const bool found = rest_.starts_with(token);
    if (found) rest_.remove_prefix(token.size());
    return found;
  }

  u64 sum() {
    u64 result = product();
    while (rest_.starts_with('+') || rest_.starts_with('-')) {
      const bool adds = take("+") || !take("-");
      result = adds ? result + product() : result - product();
    }
    return result;
  }

  u64 product() {
    for (u64 result = atom();;) {
      if (take("*")) {
        result *= atom();
      } else if (take("/")) {
        result /= atom();
      } else if (take("%")) {
        result %= atom();
      } else {
        return result;
      }
    }
  }

  u64 atom() {
    if (take("(")) {
      const u64 inner = sum();
      take(")");
      return inner;
    }
    for (const auto& [prefix, variable] : variables_) {
      if (take(prefix)) return take("x") ? variable.x : take("y") ? variable.y : take("z") ? variable.z : 0;
    }
    size_t length = 0;
    const u64 literal = std::stoull(std::string(rest_), &length);
    rest_.remove_prefix(length);
    return literal;
  }

  std::string_view rest_;
  std::vector<std::pair<std::string_view, Dim3>> variables_;
};

TEST(Hardware, RefusesTheLaunchesThatWeDo) {
  for (const Json& row : rowsOf("launches.json")) {
    Launch launch = launchIn(row);
    launch.shared_bytes = number(row, "shared_bytes");
    const std::vector<Problem> problems = findProblems(launch);
    EXPECT_EQ(problems.empty() ? "cudaSuccess" : cudaErrors(problems[0])[0].name,
              row.at("result").get<std::string>())
        << row;
  }
}

TEST(Hardware, FormsTheWarpsThatWeDo) {
  for (const Json& row : rowsOf("threads.json")) {
    const Launch launch = launchIn(row);
    const ThreadRecord thread = threadAt(launch, dim3(row, "global"));
    EXPECT_EQ(thread.block_idx, dim3(row, "block_idx")) << row;
    EXPECT_EQ(thread.thread_idx, dim3(row, "thread_idx")) << row;
    EXPECT_EQ(thread.lane, number(row, "lane")) << row;
    const std::vector<ThreadRecord> warp = threadsOfWarp(launch, thread.block_idx, u32(number(row, "warp")));
    ASSERT_EQ(warp.size(), number(row, "warp_lanes")) << row;
    EXPECT_EQ(warp.at(thread.lane), thread) << row;
  }
}

TEST(Hardware, HoldsAsManyBlocksAsWeSay) {
  for (const Json& row : rowsOf("occupancy.json")) {
    Launch launch = launchOf(kOnes, {number(row, "threads_per_block"), 1, 1});
    launch.registers = number(row, "registers");
    launch.shared_bytes = number(row, "shared_bytes");
    EXPECT_EQ(occupancyOf(launch).value().blocks(), number(row, "blocks_per_sm")) << row;
    EXPECT_EQ(findProblems(launch).empty(), number(row, "blocks_per_sm") > 0) << row;
  }
}

TEST(Hardware, TouchesAsManySectorsAsWeSay) {
  int checked = 0;
  for (const Json& row : rowsOf("memory.json")) {
    if (row.at("space") != "global") continue;
    const Launch launch = launchIn(row);
    const auto expression = row.at("index").get<std::string>();
    u64 sectors = 0;
    for (const Dim3 block_idx : positionsIn(launch.grid)) {
      for (u32 warp = 0; warp < warpsPerBlock(launch.block); ++warp) {
        WarpUse use{.bytes = u32(number(row, "element_bytes"))};
        for (const ThreadRecord& thread : threadsOfWarp(launch, block_idx, warp))
          use.addresses[thread.lane] = Wide(IndexExpression(expression, launch, thread).value()) * use.bytes;
        sectors += piecesOf(use, kSectorBytes).size();
      }
    }
    EXPECT_EQ(countLaunch(launch).warps, number(row, "requests")) << row;
    EXPECT_EQ(sectors, number(row, "sectors")) << row;
    ++checked;
  }
  EXPECT_GT(checked, 40);
}

TEST(WarpUse, ListsEachElementSectorAndLineOnce) {
  const WarpUse use{.addresses = {4 * 33, 4 * 7, 4 * 8, 4 * 7, 4 * 31}};
  EXPECT_EQ(piecesOf(use, 4), (std::set<Wide>{7, 8, 31, 33}));
  EXPECT_EQ(piecesOf(use, kSectorBytes), (std::set<Wide>{0, 1, 3, 4}));
  EXPECT_EQ(piecesOf(use, kLineBytes), (std::set<Wide>{0, 1}));
}

TEST(Classroom, ExercisesGetTheirKnownAnswers) {
  const std::map<std::string, Wide Counts::*> fields{{"blocks", &Counts::blocks},
                                                     {"threads", &Counts::threads},
                                                     {"warps", &Counts::warps},
                                                     {"active_threads", &Counts::active_threads},
                                                     {"idle_threads", &Counts::idle_threads},
                                                     {"uncovered_elements", &Counts::uncovered_elements},
                                                     {"full_warps", &Counts::full_warps},
                                                     {"divergent_warps", &Counts::divergent_warps},
                                                     {"idle_warps", &Counts::idle_warps}};
  for (const Json& row : rowsOf("classroom.json")) {
    Launch launch = launchIn(row);
    launch.data = dim3(row, "data");
    launch.order = row.at("order") == "row" ? Order::Row : Order::Column;
    for (const auto& [key, field] : fields) {
      EXPECT_EQ(countLaunch(launch).*field, number(row.at("expect"), key.c_str())) << key << " of " << row;
    }
    if (!row.contains("at")) continue;
    const Json& expected = row.at("thread");
    const ThreadRecord thread = threadAt(launch, dim3(row, "at"));
    EXPECT_EQ(thread.block_idx, dim3(expected, "block_idx")) << row;
    EXPECT_EQ(thread.thread_idx, dim3(expected, "thread_idx")) << row;
    EXPECT_EQ(threadId(launch, thread.block_idx, thread.thread_idx), number(expected, "thread_id")) << row;
    EXPECT_EQ(thread.lane, number(expected, "lane")) << row;
    EXPECT_EQ(thread.active, expected.at("active").get<bool>()) << row;
    if (!thread.active) continue;
    EXPECT_EQ(thread.index, number(expected, "index")) << row;
  }
}

}  // namespace
}  // namespace gridscope
