// `carom run`: simulates a scene, and prints a summary or a trace.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>
#include <optional>

#include "carom/files.hpp"
#include "carom/recording.hpp"
#include "carom/scene.hpp"
#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "cli/csv_trace.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/scene_source.hpp"
#include "cli/stage_timer.hpp"
#include "scenes/trace.hpp"

namespace carom::cli {
namespace {

using Clock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

constexpr std::uint64_t most_threads = 64;

struct Options {
  SceneSource source;
  Runtime runtime;
  std::optional<std::string> trace;
  std::uint64_t every = 1;
  std::optional<std::string> save;
  std::optional<std::string> resume;
  std::optional<std::string> record;
  bool csv = false;
  bool profile = false;

  [[nodiscard]] bool traces_to_standard_output() const { return trace == "-"; }
};

// These two return the time spent in steps.

Milliseconds simulate(Scene& scene, const Options& options) {
  Progress progress(options.source.steps, is_terminal(stderr));
  const Clock::time_point start = Clock::now();
  for (std::uint64_t step = 1; step <= options.source.steps; ++step) {
    scene.step(options.source.dt);
    progress.reach(step);
  }
  return Clock::now() - start;
}

Milliseconds simulate_with_trace(Scene& scene, const Options& options, const std::string& path) {
  Output output(path);
  const bool trace_fills_terminal = options.traces_to_standard_output() && is_terminal(stdout);
  Progress progress(options.source.steps, is_terminal(stderr) && !trace_fills_terminal);
  io::Trace trace;
  Milliseconds spent{};
  const bool csv = options.csv || has_ending(path, ".csv");
  const auto write_state = [&] { csv ? output.write(csv_rows(scene)) : output.write(trace.line(scene)); };
  if (csv) output.write(csv_header());
  write_state();
  for (std::uint64_t step = 1; step <= options.source.steps; ++step) {
    const Clock::time_point start = Clock::now();
    scene.step(options.source.dt);
    spent += Clock::now() - start;
    if (!csv) trace.collect_events(scene);
    if (scene.world().step_count() % options.every == 0 || step == options.source.steps) write_state();
    progress.reach(step);
  }
  output.finish();
  return spent;
}

std::string summary(const Scene& scene, const Options& options, Milliseconds spent) {
  const World& world = scene.world();
  const Statistics numbers = world.statistics();
  std::string text;
  const auto row = [&](std::string_view label, const auto& value) { text += fmt::format("{:<14}{}\n", label, value); };
  row("steps", fmt::format("{} ({:.6g} s)", world.step_count(), world.time()));
  row("bodies", numbers.bodies);
  row("awake", numbers.awake);
  row("colliders", numbers.colliders);
  row("joints", numbers.joints);
  row("contacts", numbers.contacts);
  for (const auto& [name, count] : {std::pair("crowded", numbers.crowded),
                                    {"iterated", numbers.iterated_joints},
                                    {"battered", numbers.battered_bodies},
                                    {"soft islands", numbers.soft_islands}}) {
    if (count > 0) row(name, count);
  }
  if (options.source.steps > 0)
    row("ms a step", fmt::format("{:.4f}", spent.count() / static_cast<double>(options.source.steps)));
  if (numbers.bodies > 0) row("bytes a body", numbers.bytes / numbers.bodies);
  row("lanes", numbers.lanes);
  row("threads", numbers.threads);
  row("hash", io::hash_text(scene.hash()));
  return text;
}

// Before the run, which may be long.
void check_outputs(const Options& options, const Scene& scene) {
  const auto trace = options.traces_to_standard_output() ? std::nullopt : options.trace;
  for (const auto& [name, path] :
       {std::pair("--trace", trace), {"--save", options.save}, {"--record", options.record}}) {
    if (path) check_output(name, *path, options.source.path, scene.files());
  }
  if (is_same_file(trace, options.resume) || is_same_file(trace, options.save) || is_same_file(trace, options.record)) {
    throw Error("--trace", "needs a file of its own");
  }
  if (is_same_file(options.record, options.resume) || is_same_file(options.record, options.save)) {
    throw Error("--record", "needs a file of its own");
  }
}

void resume(Scene& scene, const std::filesystem::path& path) {
  const std::vector<std::byte> bytes = read_bytes(path);
  try {
    scene.resume(bytes);
  } catch (const Error& error) {
    throw Error(path.string(), error.cause());
  }
}

void run(Options& options) {
  StageTimer timer;
  Runtime runtime = options.runtime;
  if (options.profile) runtime.profiler = &timer;
  Scene scene = options.source.open(runtime);
  if (options.resume) resume(scene, *options.resume);
  check_outputs(options, scene);
  std::optional<Recorder> recorder;
  if (options.record) recorder.emplace(scene.world());

  const Milliseconds spent =
      options.trace ? simulate_with_trace(scene, options, *options.trace) : simulate(scene, options);
  if (options.save) write_atomically(*options.save, scene.save());
  if (options.record && recorder) write_atomically(*options.record, recorder->bytes());

  const std::string profile = options.profile ? "\n" + timer.report(options.source.steps, runtime.threads) : "";
  if (options.traces_to_standard_output()) {
    std::cerr << profile;
  } else {
    print(summary(scene, options, spent) + profile);
  }
}

}  // namespace

void add_run_command(CLI::App& app) {
  const auto options = std::make_shared<Options>();
  Options& o = *options;
  CLI::App* command = app.add_subcommand("run", "Simulate a scene or a level, and print a summary or a trace");
  const auto add = [&](const char* name, const char* value, const char* help, const TakeText& take) {
    add_text_option(*command, name, value, help, take);
  };

  add_source_options(*command, o.source);
  add("--threads", "N", "How many threads share the work (1)", [&](const std::string& text) {
    o.runtime.threads = static_cast<int>(whole_number("--threads", text, 1, most_threads));
  });
  add("--simd", "best|four|scalar", "How many lanes to use (best)",
      [&](const std::string& text) { o.runtime.simd = simd_choice("--simd", text); });
  add("--trace", "FILE|-", "Write the named bodies and their events as JSON Lines, or as CSV to a .csv",
      [&](const std::string& text) { o.trace = text; });
  command->add_flag("--csv", o.csv, "Write the trace as CSV, whatever its name")->needs("--trace");
  add("--every", "N", "Trace only every Nth step, and the last (1)",
      [&](const std::string& text) { o.every = whole_number("--every", text, 1, most_steps); });
  add("--save", "FILE", "Write the state after the last step", [&](const std::string& text) { o.save = text; });
  add("--resume", "FILE", "Start from a state that was saved from this scene",
      [&](const std::string& text) { o.resume = text; });
  add("--record", "FILE", "Write a recording of the run, for carom verify",
      [&](const std::string& text) { o.record = text; });
  command->add_flag("--profile", o.profile, "Show the time spent in each stage of a step");
  command->callback([options] { run(*options); });
}

}  // namespace carom::cli
