// `carom plot`: charts how bodies move, at one step rate or several.
#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <array>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "cli/picture_file.hpp"
#include "cli/progress.hpp"
#include "cli/scene_source.hpp"
#include "json/angles.hpp"
#include "render/chart.hpp"
#include "text/spelling.hpp"

namespace carom::cli {
namespace {

constexpr std::size_t most_curves = 12;
/// A longer run is thinned: each stretch keeps its least and its greatest value, so no peak is lost.
constexpr std::uint64_t most_stretches = 2000;

/// In joules: of motion and spin, and of height above `start`. A body without a mass counts as 1 kg.
float energy_of(Body body, const WorldDef& world, Vec2 start) {
  const Vec2 velocity = body.velocity();
  const float mass = body.mass() > 0 ? body.mass() : 1, spin = body.angular_velocity();
  const float height = -body.definition().gravity_scale * core::dot(world.gravity, body.center_of_mass() - start);
  return (mass * (core::dot(velocity, velocity) / 2 + height) + body.inertia() * spin * spin / 2) /
         (world.units_per_meter * world.units_per_meter);
}

struct Quantity {
  std::string_view name;
  /// "L" stands for the world's unit of length.
  std::string_view unit;
  bool vertical;
  float (*measure)(Body body, const WorldDef& world, Vec2 start);
};

constexpr std::array<Quantity, 8> quantities{{
    {"x", "L", false, [](Body body, const WorldDef&, Vec2) { return body.position().x; }},
    {"y", "L", true, [](Body body, const WorldDef&, Vec2) { return body.position().y; }},
    {"speed", "L/s", false, [](Body body, const WorldDef&, Vec2) { return core::length(body.velocity()); }},
    {"velocity_x", "L/s", false, [](Body body, const WorldDef&, Vec2) { return body.velocity().x; }},
    {"velocity_y", "L/s", true, [](Body body, const WorldDef&, Vec2) { return body.velocity().y; }},
    {"angle", "degrees", false, [](Body body, const WorldDef&, Vec2) { return io::to_degrees(body.angle()); }},
    {"angular_velocity", "degrees/s", false,
     [](Body body, const WorldDef&, Vec2) { return io::to_degrees(body.angular_velocity()); }},
    {"energy", "J", false, energy_of},
}};

struct PlotOptions {
  SceneSource source;
  PictureFile file;
  std::vector<std::string> bodies;
  std::vector<Quantity> shown;
  std::vector<double> rates;
};

void add_quantities(const std::string& text, std::vector<Quantity>& shown) {
  std::vector<std::string_view> names{"position", "velocity"};
  for (const Quantity& quantity : quantities) names.push_back(quantity.name);
  for (const std::string& word : comma_separated(text)) {
    const auto found =
        std::ranges::find_if(names, [&](std::string_view name) { return io::equal_ignoring_case(name, word); });
    if (found == names.end())
      throw Error("--show", "takes " + io::alternatives(names) + ", not " + io::in_quotes(word));
    if (*found == "position" || *found == "velocity") {
      add_quantities(*found == "position" ? "x,y" : "velocity_x,velocity_y", shown);
    } else if (std::ranges::find(shown, *found, &Quantity::name) == shown.end()) {
      shown.push_back(*std::ranges::find(quantities, *found, &Quantity::name));
    }
  }
}

/// One quantity of one body over one run.
struct Series {
  render::Curve curve{};
  /// Each is a time and a value.
  std::optional<Vec2> least{}, greatest{}, last{};
  std::vector<Vec2> stretch{};
  bool broken = true;

  void add(Vec2 point) {
    if (!least || point.y < least->y) least = point;
    if (!greatest || point.y > greatest->y) greatest = point;
    last = point;
    stretch.push_back(point);
    if (stretch.size() == 3) thin();
  }

  void end_stretch() {
    if (stretch.empty()) return;
    if (std::exchange(broken, false)) curve.runs.emplace_back();
    curve.runs.back().insert(curve.runs.back().end(), stretch.begin(), stretch.end());
    stretch.clear();
  }

  /// Drops the one of three whose value is between the others'.
  void thin() {
    const auto [low, high] = std::ranges::minmax_element(stretch, {}, &Vec2::y);
    stretch = {*std::min(low, high), *std::max(low, high)};
  }
};

/// For each body, a series for each quantity.
std::vector<std::vector<Series>> measure(Scene& scene, const PlotOptions& options, std::uint64_t steps, float dt) {
  std::vector<std::vector<Series>> all(options.bodies.size(), std::vector<Series>(options.shown.size()));
  std::vector<std::optional<Vec2>> starts(options.bodies.size());
  Progress progress(steps, is_terminal(stderr));
  for (std::uint64_t step = 0; step <= steps; ++step) {
    if (step > 0) scene.step(dt);
    const WorldDef world = scene.world().definition();
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Body body = scene.body(options.bodies[i]);
      const Vec2 start = body.exists() ? *(starts[i] = starts[i].value_or(body.center_of_mass())) : Vec2{};
      for (std::size_t k = 0; k < options.shown.size(); ++k) {
        Series& series = all[i][k];
        if (body.exists())
          series.add({static_cast<float>(scene.world().time()), options.shown[k].measure(body, world, start)});
        if (!body.exists() || step % (steps / most_stretches + 1) == 0 || step == steps) series.end_stretch();
        series.broken = series.broken || !body.exists();
      }
    }
    if (step > 0) progress.reach(step);
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!starts[i]) refuse_body_name("--body", options.bodies[i], body_names(scene));
  }
  return all;
}

std::vector<std::string> moving_bodies(const Scene& scene, std::size_t most) {
  std::vector<std::string> names;
  for (const Body body : scene.named_bodies()) {
    if (body.type() != BodyType::Static && body.type() != BodyType::None) names.emplace_back(scene.name(body.id()));
  }
  if (names.empty()) throw Error("--body", "is needed, as the scene starts without a named body that moves");
  if (names.size() > most) {
    throw Error("--body", fmt::format("is needed, as the scene has {} named bodies that move, such as {}", names.size(),
                                      io::in_quotes(names[0])));
  }
  return names;
}

std::string title_of(const Quantity& quantity, const WorldDef& world) {
  std::string unit(quantity.unit);
  if (unit[0] == 'L') unit.replace(0, 1, world.units_per_meter == 1 ? "m" : "units");
  return fmt::format("{} ({})", quantity.name, unit);
}

std::string table_row(const std::string& name, const Series& series) {
  const Vec2 least = series.least.value_or(Vec2{}), greatest = series.greatest.value_or(Vec2{});
  return fmt::format("{:>12.6g}{:>9.3f}{:>12.6g}{:>9.3f}{:>12.6g}  {}\n", least.y, least.x, greatest.y, greatest.x,
                     series.last.value_or(Vec2{}).y, name);
}

void plot(PlotOptions options) {
  SceneSource& source = options.source;
  Scene scene = source.open();
  check_output("--out", options.file.path, source.path, scene.files());
  if (options.shown.empty()) add_quantities("position,speed", options.shown);
  const std::size_t runs = std::max<std::size_t>(options.rates.size(), 1);
  if (options.bodies.empty()) options.bodies = moving_bodies(scene, std::max<std::size_t>(most_curves / runs, 1));
  if (options.bodies.size() * runs > most_curves) {
    throw Error(fmt::format("{} bodies at {} rates are more than the limit of {} curves", options.bodies.size(), runs,
                            most_curves));
  }

  const WorldDef world = scene.world().definition();
  render::Chart chart{.title = std::filesystem::path(source.path).filename().string(), .axis = "time (s)"};
  for (const Quantity& quantity : options.shown) {
    chart.panels.push_back({title_of(quantity, world), quantity.vertical && world.up == Up::NegativeY});
  }
  std::vector<std::string> tables(options.shown.size());
  for (std::size_t run = 0; run < runs; ++run) {
    const bool compares = !options.rates.empty();
    const float dt = compares ? static_cast<float>(1 / options.rates[run]) : source.dt;
    const double ratio = static_cast<double>(source.dt) / dt;
    if (compares) scene = source.open_again(ratio);
    const auto steps = static_cast<std::uint64_t>(std::llround(static_cast<double>(source.steps) * ratio));
    std::vector<std::vector<Series>> all = measure(scene, options, steps, dt);
    for (std::size_t i = 0; i < all.size(); ++i) {
      const std::string rate = compares ? fmt::format(" at {:g} Hz", options.rates[run]) : "";
      chart.legend.push_back(options.bodies[i] + rate);
      for (std::size_t k = 0; k < all[i].size(); ++k) {
        tables[k] += table_row(io::in_quotes(options.bodies[i]) + rate, all[i][k]);
        chart.panels[k].curves.push_back(std::move(all[i][k].curve));
      }
    }
  }
  const int width = options.file.width;
  const int suited = std::max(width, 640) *
                     (110 + static_cast<int>(chart.panels.size()) * (chart.panels.size() == 1 ? 330 : 190)) / 960;
  options.file.write(
      render::draw_chart(chart, width, options.file.height.value_or(std::min(suited, render::most_side))));
  for (std::size_t k = 0; k < tables.size(); ++k) {
    print(fmt::format("{}\n{:>12}{:>9}{:>12}{:>9}{:>12}\n{}", chart.panels[k].title, "least", "at s", "greatest",
                      "at s", "last", tables[k]));
  }
}

}  // namespace

void add_plot_command(CLI::App& app) {
  const auto options = std::make_shared<PlotOptions>();
  PlotOptions& o = *options;
  CLI::App& command = *app.add_subcommand("plot", "Chart the position, speed or energy of bodies over time");
  add_source_options(command, o.source);
  add_picture_options(command, o.file, false);
  add_repeated_option(command, "--body", "NAME", "May be repeated (all named bodies that move)",
                      [&](const std::string& text) { o.bodies.push_back(text); });
  add_repeated_option(command, "--show", "LIST",
                      "Of x, y, speed, velocity_x, velocity_y, angle, angular_velocity and energy (x,y,speed)",
                      [&](const std::string& text) { add_quantities(text, o.shown); });
  add_repeated_option(command, "--rates", "LIST", "Steps a second to compare, such as 30,60,240",
                      [&](const std::string& text) {
                        for (const std::string& rate : comma_separated(text))
                          o.rates.push_back(real_number("--rates", rate, 1, 100'000));
                      });
  command.callback([options] { plot(*options); });
}

}  // namespace carom::cli
