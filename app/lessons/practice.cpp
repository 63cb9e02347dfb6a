// Fresh exercises. Their text is fixed when they are made, as their answers are.
#include <fmt/format.h>

#include "app/launch/counts.hpp"
#include "app/launch/numbers.hpp"
#include "app/lessons/lessons.hpp"
#include "app/scene/captions.hpp"

namespace gridscope {
namespace {

using Engine = std::mt19937_64;

// Both ends included. The standard distributions differ between libraries; a seed should not.
u64 between(Engine& random, u64 least, u64 most) { return least + random() % (most - least + 1); }

Dim3 between(Engine& random, Dim3 least, Dim3 most) {
  return {between(random, least.x, most.x), between(random, least.y, most.y), 1};
}

// Away from the first row and column, where the sums are trivial.
Dim3 positionIn(Engine& random, Dim3 size) {
  return {between(random, 1, size.x - 1), size.y == 1 ? 0 : between(random, 1, size.y - 1), 0};
}

// The data ends inside the last blocks, or with them.
Scene sceneWith(Engine& random, Dim3 grid, Dim3 block) {
  Scene scene;
  scene.launch = {grid, block, between(random, grid * block - block + kOnes, grid * block)};
  scene.selection.reset();
  scene.show_memory = scene.levels = false;
  return scene;
}

Scene smallScene(Engine& random) {
  const Dim3 grid = between(random, {2, 2}, {4, 2});
  return sceneWith(random, grid, between(random, {2, 2}, {4, 3}));
}

Scene warpScene(Engine& random) {
  const Dim3 grid = between(random, {2, 1}, {3, 2});
  Scene scene = sceneWith(random, grid, between(random, 0, 1) == 0 ? Dim3{8, 8, 1} : Dim3{16, 4, 1});
  scene.label = Label::None;
  scene.outline_warps = true;
  return scene;
}

ThreadRecord selectIn(Engine& random, Scene& scene, Dim3 size) {
  scene.selection = positionIn(random, size);
  return threadAt(scene.launch, *scene.selection);
}

Question ask(const Scene& scene, std::string_view caption, std::string_view answer, Wide number) {
  Step step{.scene = scene, .asks = true};
  step.caption = fillCaption(caption, step);
  step.answer = fillCaption(answer, step);
  return {step, std::nullopt, number};
}

Question writerOfIndex(Engine& random) {
  Scene scene = smallScene(random);
  const ThreadRecord thread = selectIn(random, scene, scene.launch.data);
  Question question =
      ask(scene, "The data is {data.x} wide and {data.y} high, row-major. Which thread writes index {index}?",
          "{index} divided by {data.x} is {y}, remainder {x}. So y = {y} and x = {x}: blockIdx {blockIdx}, "
          "threadIdx {threadIdx}.",
          0);
  question.thread = thread.global;
  question.step.scene.selection.reset();
  return question;
}

template <Order kOrder>
Question indexOfThread(Engine& random) {
  Scene scene = smallScene(random);
  scene.launch.order = kOrder;
  const ThreadRecord thread = selectIn(random, scene, scene.launch.data);
  return ask(scene,
             "The data is {data.x} wide and {data.y} high, " + std::string(choiceOf(kOrder).title) +
                 ". Which index does the outlined thread write?",
             "x is {x_sum} and y is {y_sum}, so {index_formula} is {index_sum}.", thread.index);
}

Question globalX(Engine& random) {
  const Dim3 grid = between(random, {3, 1}, {4, 1});
  Scene scene = sceneWith(random, grid, between(random, {3, 1}, {6, 1}));
  const ThreadRecord thread = selectIn(random, scene, scene.launch.data);
  Question question = ask(
      scene, "blockDim.x is {block.x}. What is x for blockIdx.x = {blockIdx} and threadIdx.x = {threadIdx}?",
      "blockIdx.x*blockDim.x + threadIdx.x is {x_sum}.", thread.global.x);
  question.step.scene.selection.reset();  // the ruler above it would tell
  return question;
}

Question idOfThread(Engine& random) {
  Scene scene = smallScene(random);
  scene.label = Label::Id;
  const ThreadRecord thread = selectIn(random, scene, scene.launch.data);
  return ask(scene,
             "A {grid} grid of {block} blocks. Counting block by block, what is the outlined thread's id?",
             "Its block's number is {block_sum} and its place is {place_sum}, so its id is {id_sum}.",
             threadId(scene.launch, thread.block_idx, thread.thread_idx));
}

Question warpOrLane(Engine& random) {
  Scene scene = sceneWith(random, kOnes, between(random, {9, 5}, {16, 8}));
  scene.launch.data = scene.launch.block;
  scene.label = Label::Warp;
  const ThreadRecord thread = selectIn(random, scene, scene.launch.block);
  const bool lane = between(random, 0, 1) == 0;
  return ask(scene,
             std::string("The block is {block}. Which ") + (lane ? "lane" : "warp") +
                 " does the thread with threadIdx {threadIdx} get?",
             "Its place in the block is {place_sum}. Divided by {warp_size}, that gives warp {warp}, and the "
             "remainder is lane {lane}.",
             lane ? thread.lane : placeInBlock(scene.launch, thread.thread_idx) / kWarpSize);
}

Question blocksNeeded(Engine& random) {
  const Dim3 grid = between(random, {2, 2}, {5, 3});
  Scene scene = sceneWith(random, grid, between(random, {2, 2}, {4, 3}));
  scene.launch.grid = kOnes;  // the grid that fits could just be counted
  return ask(
      scene, "How many blocks of {block} are needed to cover {data} data?",
      "Across: {fit_sum.x}. Down: {fit_sum.y}. A {fit} grid has " + counted(volume(grid), "block") + ".",
      volume(grid));
}

Question threadsStopped(Engine& random) {
  const Scene scene = smallScene(random);
  return ask(
      scene, "A {grid} grid of {block} blocks runs on {data} data. How many threads does the guard stop?",
      "{blocks:block} × {block_threads:thread} = {threads} launched. {data} = {working} work, so the guard "
      "stops {stopped}.",
      countLaunch(scene.launch).idle_threads);
}

// Warps here are whole rows of a block, so the working can count them by rows and columns.
template <WarpState kState>
Question warpsInState(Engine& random) {
  const Scene scene = warpScene(random);
  const Launch& launch = scene.launch;
  const u64 warp_height = kWarpSize / launch.block.x;
  const std::string working =
      fmt::format("A warp is {}×{} threads. Warps wholly inside the data: {}×{}. Warps touching it: {}×{}. ",
                  launch.block.x, warp_height, launch.data.x / launch.block.x, launch.data.y / warp_height,
                  launch.grid.x, ceilDiv(launch.data.y, warp_height));
  const Counts counts = countLaunch(launch);
  const std::string touching = decimal(counts.full_warps + counts.divergent_warps);
  const std::string opening = "A {grid} grid of {block} blocks runs on {data} data. How many warps ";
  if (kState == WarpState::Divergent) {
    return ask(scene, opening + "diverge at the guard?",
               working + "Divergent: " + touching + " touching – {full_warps} inside = {divergent_warps}.",
               counts.divergent_warps);
  }
  return ask(scene, opening + "are idle, with no thread at work?",
             working + "Idle: {warps} launched – " + touching + " touching = {idle_warps}.",
             counts.idle_warps);
}

}  // namespace

Question makeQuestion(std::mt19937_64& random, Topic topic) {
  constexpr auto kKinds = std::to_array<std::pair<Topic, Question (*)(Engine&)>>({
      {Topic::Indices, writerOfIndex},
      {Topic::Indices, indexOfThread<Order::Row>},
      {Topic::Indices, indexOfThread<Order::Column>},
      {Topic::Indices, globalX},
      {Topic::Indices, idOfThread},
      {Topic::Warps, warpOrLane},
      {Topic::Boundaries, blocksNeeded},
      {Topic::Boundaries, threadsStopped},
      {Topic::Warps, warpsInState<WarpState::Divergent>},
      {Topic::Warps, warpsInState<WarpState::Idle>},
  });
  while (true) {
    const auto& [its_topic, make] = kKinds[between(random, 0, kKinds.size() - 1)];
    if (topic == Topic::All || topic == its_topic) return make(random);
  }
}

}  // namespace gridscope
