// `carom render`: draws the last state of a scene, or its whole run.
#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/arguments.hpp"
#include "cli/output.hpp"
#include "cli/picture_file.hpp"
#include "cli/progress.hpp"
#include "cli/scene_source.hpp"
#include "levels/scenery.hpp"
#include "render/framing.hpp"
#include "render/gif.hpp"
#include "render/puppet_picture.hpp"
#include "render/theme.hpp"
#include "render/world_picture.hpp"

namespace carom::cli {
namespace {

constexpr double frames_a_second = 30;
/// A GIF takes no more than the first unless it is asked to, and never more than the second.
constexpr std::uint64_t usual_most_frames = 900, most_frames = 10'000;
/// How often a run is looked at, to frame it and for the trails of a still picture.
constexpr std::uint64_t framing_samples = 200, trail_samples = 2000;
constexpr double moving_trail_seconds = 1.2;

struct RenderOptions {
  SceneSource source;
  PictureFile file;
  std::optional<Bounds> view;
  std::optional<std::string> follow;
  float zoom = 1;
  std::optional<std::uint64_t> every;
  bool trails = false;
  bool contacts = false;
  bool labels = false;

  [[nodiscard]] bool moves() const { return file.format == PictureFile::Format::Gif; }
};

/// Calls `look(step)` before the first step, after every `every`-th and after the last.
template <class Look>
void watch(Scene& scene, const SceneSource& source, std::uint64_t every, Look&& look) {
  Progress progress(source.steps, is_terminal(stderr));
  look(0);
  for (std::uint64_t step = 1; step <= source.steps; ++step) {
    scene.step(source.dt);
    if (step % every == 0 || step == source.steps) look(step);
    progress.reach(step);
  }
}

/// A level that is shown by itself has the names of its objects, and not those that the scene made up.
std::vector<render::NamedPlace> labels_of(const Scene& scene, bool is_level) {
  std::vector<render::NamedPlace> labels;
  if (is_level) {
    for (const LevelObject& object : scene.level(SceneSource::level_name)->objects) {
      const std::string name = object.name.empty() && !object.classes.empty() ? object.classes[0] : object.name;
      const Vec2 center = object.body.exists() ? object.body.position() : object.center;
      const Vec2 half = 0.5f * core::max(object.size, -object.size);
      if (!name.empty()) labels.push_back({name, {center - half, center + half}});
    }
    return labels;
  }
  for (const Body body : scene.named_bodies()) {
    if (body.enabled()) labels.push_back({std::string(scene.name(body.id())), render::bounds_of_body(body)});
  }
  for (const Rope rope : scene.world().ropes()) {
    const Vec2 middle = rope.nodes()[rope.nodes().size() / 2].position;
    if (!scene.name(rope.id()).empty()) labels.push_back({std::string(scene.name(rope.id())), {middle, middle}});
  }
  return labels;
}

class Studio {
 public:
  explicit Studio(RenderOptions& options) : options_(options), scene_(options.source.open()) {
    const SceneSource& source = options.source;
    check_output("--out", options.file.path, source.path, scene_.files());
    if (!source.level) return;
    levels::Scenery scenery =
        levels::scenery_of(levels::Access::description(*source.level), scene_.world(), source.flags.options);
    backdrop_ = {std::move(scenery.cells), std::move(scenery.lines), std::move(scenery.areas)};
  }

  void make_still() {
    render::Trails trails(trail_samples + 2);
    survey(options_.trails ? &trails : nullptr);
    options_.file.write(draw(trails));
  }

  void make_film() {
    const SceneSource& source = options_.source;
    const std::uint64_t every = options_.every.value_or(
        std::max<std::uint64_t>({1, static_cast<std::uint64_t>(std::lround(1 / (frames_a_second * source.dt))),
                                 (source.steps + usual_most_frames - 1) / usual_most_frames}));
    if (source.steps / every > most_frames) {
      throw Error("--every",
                  fmt::format("would make {} frames, and the limit is {}", source.steps / every, most_frames));
    }
    // The frame must be known before the first picture, and a second run is the same as the first.
    survey(nullptr);
    scene_ = source.open_again();
    followed_ = first_followed_;

    render::Trails trails(2 +
                          static_cast<std::size_t>(moving_trail_seconds / (source.dt * static_cast<double>(every))));
    render::GifWriter gif(options_.file.width, height_);
    watch(scene_, source, every, [&](std::uint64_t) {
      if (options_.trails) trails.observe(scene_.world());
      follow();
      gif.add(draw(trails), source.dt * static_cast<double>(every));
    });
    options_.file.write(gif.finish());
  }

 private:
  /// Runs the scene, and chooses the frame and the height.
  void survey(render::Trails* trails) {
    const SceneSource& source = options_.source;
    render::Framing framing;
    if (source.level) framing.show_whole(scene_.world(), backdrop_);
    const std::uint64_t every = options_.follow ? 1 : source.steps / (trails ? trail_samples : framing_samples) + 1;
    const std::uint64_t trail_every = options_.follow ? source.steps / trail_samples + 1 : 1;
    watch(scene_, source, every, [&](std::uint64_t step) {
      const bool last = step == source.steps;
      follow();
      if (step % trail_every != 0 && !last) return;
      const bool shows_run = options_.moves() || trails;
      if (shows_run || last || step == 0) framing.observe(scene_.world());
      if (!shows_run && !last) framing.forget_action();
      if (trails) trails->observe(scene_.world());
    });
    frame_ = options_.view.value_or(render::or_origin(framing.frame(), scene_.world()));
    if (options_.follow) {
      if (!first_followed_) refuse_body_name("--follow", *options_.follow, body_names(scene_));
      // Wide enough to see where the body is going.
      const float reach = 7 * std::max(core::length(first_followed_->max - first_followed_->min),
                                       scene_.world().definition().units_per_meter / 2);
      if (!options_.view) frame_ = {{}, {2 * reach, 2 * reach * 9 / 16}};
    }
    // A puppet has a stage of its own. It gets the whole picture, or the right of it.
    const auto width = static_cast<float>(options_.file.width);
    const bool only_puppet = scene_.puppet() && render::is_empty(framing.frame());
    world_width_ = only_puppet ? 0 : scene_.puppet() ? std::round(0.58f * width) : width;
    const int puppet_height = 2 * static_cast<int>((width - world_width_) / render::puppet_picture_shape / 2);
    height_ = options_.file.height.value_or(
        std::max(puppet_height, render::height_for(frame_, static_cast<int>(world_width_))));
  }

  /// Where the body is gone, the picture stays where it was.
  void follow() {
    if (!options_.follow) return;
    if (const Body body = scene_.body(*options_.follow); body.exists()) {
      followed_ = Bounds{body.position(), body.position()};
      if (!first_followed_) first_followed_ = render::bounds_of_body(body);
    }
  }

  [[nodiscard]] render::Drawing draw(const render::Trails& trails) const {
    const World& world = scene_.world();
    render::Extras extras{.contacts = options_.contacts,
                          .trails = &trails,
                          .backdrop = &backdrop_,
                          .caption = fmt::format("step {} · {:.2f} s", world.step_count(), world.time())};
    if (options_.labels) extras.labels = labels_of(scene_, options_.source.level.has_value());
    const Vec2 center = core::center_of(followed_.value_or(frame_));
    const Vec2 half = (0.5f / options_.zoom) * (frame_.max - frame_.min);
    render::Drawing drawing(options_.file.width, height_, render::theme::background);
    if (world_width_ > 0) {
      const Bounds panel{{}, {world_width_, drawing.bounds().max.y}};
      render::draw_world(drawing, world, render::Camera({center - half, center + half}, panel, world.definition().up),
                         extras);
    }
    if (const Puppet* const puppet = scene_.puppet()) {
      render::draw_puppet(drawing, {{world_width_, 0}, drawing.bounds().max}, puppet->stage, puppet->marionette,
                          options_.labels);
    }
    return drawing;
  }

  const RenderOptions& options_;
  Scene scene_;
  render::Backdrop backdrop_;
  Bounds frame_{};
  float world_width_ = 0;
  int height_ = 0;
  std::optional<Bounds> first_followed_;
  std::optional<Bounds> followed_;
};

void render_scene(RenderOptions& options) {
  Studio studio(options);
  if (options.every && !options.moves()) throw Error("--every", "is only for a .gif");
  options.moves() ? studio.make_film() : studio.make_still();
}

Bounds view_of(const std::string& text) {
  const std::vector<Vec2> corners = points("--view", text);
  if (corners.size() == 2) {
    const Bounds view{core::min(corners[0], corners[1]), core::max(corners[0], corners[1])};
    if (render::is_sound_view(view)) return view;
  }
  throw Error("--view", "takes two opposite corners, such as 0,0,16,9");
}

}  // namespace

void add_render_command(CLI::App& app) {
  const auto options = std::make_shared<RenderOptions>();
  RenderOptions& o = *options;
  CLI::App& command = *app.add_subcommand("render", "Draw a scene or a level as PNG, SVG or an animated GIF");
  add_source_options(command, o.source);
  add_picture_options(command, o.file, true);
  add_text_option(command, "--view", "X,Y,X,Y", "Two corners of what to show (all that moves)",
                  [&](const std::string& text) { o.view = view_of(text); });
  add_text_option(command, "--follow", "BODY", "Keep this body in the middle",
                  [&](const std::string& text) { o.follow = text; });
  add_text_option(command, "--zoom", "FACTOR", "Above 1 is closer (1)", [&](const std::string& text) {
    o.zoom = static_cast<float>(real_number("--zoom", text, 0.001, 1000));
  });
  add_text_option(command, "--every", "N", "The steps between a GIF's frames (30 frames a second)",
                  [&](const std::string& text) { o.every = whole_number("--every", text, 1, most_steps); });
  command.add_flag("--trails", o.trails, "Show where the bodies have been");
  command.add_flag("--contacts", o.contacts, "Show contact points and normals");
  command.add_flag("--labels", o.labels, "Show names");
  command.callback([options] { render_scene(*options); });
}

}  // namespace carom::cli
