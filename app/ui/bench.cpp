#include "app/ui/bench.hpp"

#include <chrono>

#include "app/ui/app.hpp"

namespace gridscope {
namespace {

constexpr glm::ivec2 kWindowSize{1920, 1080};
constexpr Dim3 kLargestGrid{2147483647, 65535, 65535};

struct Case {
  View view;
  Dim3 grid;
  Dim3 block;
};

constexpr auto kCases = std::to_array<Case>({{View::Flat, {3, 2, 1}, {4, 3, 1}},
                                             {View::Flat, {4, 4, 1}, {16, 16, 1}},
                                             {View::Flat, {16, 16, 1}, {16, 16, 1}},
                                             {View::Flat, {64, 64, 1}, {16, 16, 1}},
                                             {View::Flat, {256, 256, 1}, {16, 16, 1}},
                                             {View::Flat, kLargestGrid, {32, 32, 1}},
                                             {View::Solid, {3, 2, 1}, {2, 3, 2}},
                                             {View::Solid, {4, 4, 4}, {4, 4, 4}},
                                             {View::Solid, {8, 8, 4}, {8, 8, 4}},
                                             {View::Solid, {16, 16, 16}, {8, 8, 4}},
                                             {View::Solid, {32, 32, 32}, {8, 8, 8}},
                                             {View::Solid, kLargestGrid, {16, 16, 4}}});

template <class Prepare, class Work>
Timing measure(int rounds, Prepare prepare, Work work) {
  std::vector<double> times;
  for (int round = 0; round < rounds; ++round) {
    prepare();
    glFinish();
    const auto start = std::chrono::steady_clock::now();
    work();
    glFinish();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  std::ranges::sort(times);
  return {times[times.size() / 2], times[(times.size() * 99 + 99) / 100 - 1]};
}

Timing measureCase(Session& session, App& app, const Case& which, bool zoomed_in, int steps) {
  Scene& scene = session.scene();
  scene = {.launch = {.grid = which.grid, .block = which.block},
           .sizing = Sizing::DataFollows,
           .view = which.view};
  applySizing(scene);
  // On the front face, where 3D shows it.
  scene.selection = scene.launch.extent() / Dim3{2, 2, 1} * Dim3{1, 1, 0};
  session.requests.go_to_selection = session.requests.zoom_in = zoomed_in;
  app.frame();
  const auto slideTo = [&](u64 blocks) {
    scene.launch.grid.x = blocks;
    app.frame();
  };
  return measure(steps, [&] { slideTo(which.grid.x - 1); }, [&] { slideTo(which.grid.x); });
}

std::vector<StepTiming> measureCases(Session& session, App& app, int steps) {
  std::vector<StepTiming> timings;
  for (const bool zoomed_in : {false, true}) {
    for (const Case& which : kCases) {
      timings.push_back({which.view, volume(which.grid * which.block), zoomed_in,
                         measureCase(session, app, which, zoomed_in, steps)});
    }
  }
  return timings;
}

RecordWindow square(u64 blocks) {
  return {.blocks = {blocks, blocks, 1}, .block_dim = {16, 16, 1}, .data = {16 * blocks, 16 * blocks, 1}};
}

Timing measureFloor(Backend backend, const GpuSearch& search, int steps) {
  RecordBuffer buffer;
  const auto recorder = startRecorder(backend, buffer, search);
  const Program program("floor.frag", "");
  const GlObject vertex_array = makeVertexArray();
  const auto pass = [&] {
    recorder->record(square(16), nullptr);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, kWindowSize.x, kWindowSize.y);
    program.use();
    buffer.bind(0);
    glBindVertexArray(vertex_array.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);
  };
  return measure(steps, pass, pass);
}

void measureRecorders(const GpuSearch& search, int steps, std::vector<RecorderTiming>& timings) {
  for (const Backend backend : kBackends) {
    RecordBuffer buffer;
    std::unique_ptr<Recorder> recorder;
    try {
      recorder = startRecorder(backend, buffer, search);
    } catch (const RecorderError&) {
      continue;  // `gridscope doctor` says why
    }
    for (const u64 blocks : {16, 64, 256}) {
      const RecordWindow window = square(blocks);
      // With no GPU to compare with, a size that the CPU recorder is never given would only waste memory.
      if (window.threads() > buffer.maxCapacity() ||
          (!search.gpu && window.threads() > threadBudget(backend)))
        continue;
      const auto record = [&] { recorder->record(window, nullptr); };
      record();
      timings.push_back({backend, window.threads(), measure(std::min(steps, 30), [] {}, record)});
    }
  }
}

}  // namespace

BenchResults measureSteps(std::optional<Backend> forced, int steps) {
  Window window({.size = kWindowSize});
  if (window.pixels() != kWindowSize)
    throw NoWindow("bench needs a window of 1920x1080 pixels, and this screen gave another size");
  const GpuSearch search = forced == Backend::Cpu ? GpuSearch{} : findGpu();
  BenchResults results{.renderer = Window::glRenderer()};
  {
    Session session(window, Work({.welcomed = true}));
    session.recording.chooseRecorder(search, forced);
    App app(session);
    app.always_draws = true;
    measureCases(session, app, 1);  // compiles the shaders and grows the buffer
    results.memory_before = memoryUse();
    results.steps = measureCases(session, app, steps);
    results.memory_after = memoryUse();
    results.backend = session.recording.recorders().backend();
  }
  results.floor = measureFloor(results.backend, search, std::max(steps, 30));
  measureRecorders(search, steps, results.recorders);
  return results;
}

}  // namespace gridscope
