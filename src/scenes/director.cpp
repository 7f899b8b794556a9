#include "scenes/director.hpp"

#include "scenes/scene_block.hpp"

namespace carom::io {
namespace {

/// In seconds: what `World::step` takes. For any other time the world does not advance, so no action is due.
constexpr float shortest_step = 1e-6f, longest_step = 1;

struct KeptNames {
  std::uint64_t fingerprint = 0;
  Names::Marks marks{};
};

class SceneDirector final : public core::Director {
 public:
  explicit SceneDirector(SceneData& scene) : scene_(scene) {}

  void before_step(float dt) override {
    if (!(dt >= shortest_step && dt <= longest_step)) return;
    core::Access::engine(scene_.named.world).check_editable();
    scene_.named.dt = dt;
    in_file(scene_.source, [&] { scene_.script.run(scene_.named); });
  }

  void after_step(float dt) override {
    const core::Objects& objects = core::Access::engine(scene_.named.world).state.objects;
    if (objects.any_breakable || objects.any_matter) name_pieces(scene_.named);
    if (!scene_.puppet) return;
    scene_.puppet->marionette.drive(scene_.puppet->stage, static_cast<double>(dt));
    scene_.puppet->stage.step(static_cast<double>(dt));
  }

  [[nodiscard]] std::uint64_t hash() const override { return scene_.puppet ? scene_.puppet->stage.hash() : 0; }
  [[nodiscard]] core::Bytes head() const override {
    return SceneBlock{scene_.fingerprint, {}, scene_.puppet ? scene_.puppet->stage.save() : core::Bytes{}}.to_bytes();
  }
  [[nodiscard]] core::Bytes names() const override { return scene_.named.names.to_bytes(); }
  [[nodiscard]] std::uint64_t names_version() const override { return scene_.named.names.changes(); }
  [[nodiscard]] std::string_view name_of(BodyId body) const override {
    return scene_.named.names.of<Body>().name(body);
  }

  void keep(core::SceneState& into) const override {
    into.bytes = scene_.puppet ? head() : core::Bytes{};
    if (into.names.use_count() != 1) into.names = std::make_shared<KeptNames>();
    *static_cast<KeptNames*>(into.names.get()) = {scene_.fingerprint, scene_.named.names.marks()};
  }

  void restore(const core::SceneState& state) override {
    if (!state.bytes.empty()) {
      const SceneBlock saved = SceneBlock::from_bytes(state.bytes);
      if (saved.fingerprint != scene_.fingerprint) {
        throw Error("snapshot", "was saved from another scene than " + scene_.source + ", or before that was edited");
      }
      if (scene_.puppet) scene_.puppet->stage.load(saved.puppet);
      if (saved.names) scene_.named.names.go_to(saved.names->marks());
    }
    const auto* kept = static_cast<const KeptNames*>(state.names.get());
    if (kept != nullptr && kept->fingerprint == scene_.fingerprint) scene_.named.names.go_to(kept->marks);
  }

  [[nodiscard]] std::shared_ptr<core::Director> fork(core::Engine& copy) const override;

 private:
  SceneData& scene_;
};

/// A scene that belongs to its world, where usually the world belongs to the scene.
struct ForkedScene {
  SceneData scene;
  SceneDirector director{scene};

  explicit ForkedScene(core::Engine& engine) : scene{{core::Access::world(std::unique_ptr<core::Engine>(&engine))}} {}
  ForkedScene(const ForkedScene&) = delete;
  ForkedScene& operator=(const ForkedScene&) = delete;
  ~ForkedScene() { core::Access::release(scene.named.world); }
};

std::shared_ptr<core::Director> SceneDirector::fork(core::Engine& copy) const {
  const auto forked = std::make_shared<ForkedScene>(copy);
  SceneData& scene = forked->scene;
  scene.named.names = scene_.named.names;
  scene.named.tile_symbols = scene_.named.tile_symbols;
  scene.script = scene_.script;
  if (!scene.script.empty()) scene.named.levels = scene_.named.levels;
  scene.source = scene_.source;
  scene.fingerprint = scene_.fingerprint;
  if (scene_.puppet) {
    // The stage's constraints are callbacks, which a fork does not take.
    scene.puppet = Puppet{PuppetStage(), scene_.puppet->marionette};
    scene.puppet->stage.restore(scene_.puppet->stage.state());
  }
  return {forked, &forked->director};
}

}  // namespace

std::shared_ptr<core::Director> director_of(SceneData& scene) { return std::make_shared<SceneDirector>(scene); }

}  // namespace carom::io
