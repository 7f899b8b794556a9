#include "carom/scene.hpp"

#include "carom/save.hpp"
#include "json/document.hpp"
#include "scenes/keys/keys.hpp"
#include "scenes/scene_block.hpp"
#include "scenes/scene_data.hpp"
#include "state/engine.hpp"

namespace carom {
namespace {

/// In seconds: what `World::step` takes. For any other time the world does not advance, so no action is due.
constexpr float shortest_step = 1e-6f, longest_step = 1;

/// Puts the file's name before the place of any mistake that `call` finds in it.
template <class Call>
auto in_file(std::string_view source, Call&& call) {
  try {
    return call();
  } catch (const io::FileError& error) {
    throw Error(std::string(source) + (error.argument().empty() ? "" : ": ") + error.argument(), error.cause());
  }
}

/// Runs the script and the puppet with the world.
class SceneDirector final : public core::Director {
 public:
  explicit SceneDirector(io::SceneData& scene) : scene_(scene) {}

  void before_step(float dt) override {
    if (!(dt >= shortest_step && dt <= longest_step)) return;
    core::Access::engine(scene_.named.world).check_editable();
    scene_.named.dt = dt;
    in_file(scene_.source, [&] { scene_.script.run(scene_.named); });
  }

  void after_step(float dt) override {
    if (!scene_.puppet) return;
    scene_.puppet->marionette.drive(scene_.puppet->stage, static_cast<double>(dt));
    scene_.puppet->stage.step(static_cast<double>(dt));
  }

  [[nodiscard]] std::uint64_t hash() const override { return scene_.puppet ? scene_.puppet->stage.hash() : 0; }
  [[nodiscard]] core::Bytes for_snapshot() const override { return scene_.puppet ? block({}) : core::Bytes{}; }
  [[nodiscard]] core::Bytes for_save() const override { return block(scene_.named.names); }

  void restore(core::ByteView bytes) override {
    if (bytes.empty()) return;
    io::SceneBlock saved = io::SceneBlock::from_bytes(bytes);
    if (saved.fingerprint != scene_.fingerprint) {
      throw Error("snapshot", "was saved from another scene than " + scene_.source + ", or before that was edited");
    }
    if (scene_.puppet) scene_.puppet->stage.load(saved.puppet);
    if (saved.names) scene_.named.names = std::move(*saved.names);
  }

 private:
  [[nodiscard]] core::Bytes block(std::optional<io::Names> names) const {
    return io::SceneBlock{scene_.fingerprint, std::move(names),
                          scene_.puppet ? scene_.puppet->stage.save() : core::Bytes{}}
        .to_bytes();
  }

  io::SceneData& scene_;
};

}  // namespace

Scene Scene::from_file(const std::filesystem::path& path, const Runtime& runtime) {
  const std::string source = path.string();
  return from_text(in_file(source, [&] { return io::read_file(path); }), runtime, source);
}

Scene Scene::from_text(std::string_view text, const Runtime& runtime, std::string_view source,
                       const FileReader& reader) {
  const std::filesystem::path folder = std::filesystem::path(source).parent_path();
  auto data =
      std::make_unique<io::SceneData>(in_file(source, [&] { return io::read_scene(text, runtime, folder, reader); }));
  data->source = source;
  data->fingerprint = io::fingerprint_of(text);
  data->allocator = runtime.allocator;
  data->director = std::make_shared<SceneDirector>(*data);
  core::Access::engine(data->named.world).director = data->director;
  return Scene(std::move(data));
}

Scene::Scene(std::unique_ptr<io::SceneData> data) : data_(std::move(data)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

World& Scene::world() { return data_->named.world; }
const World& Scene::world() const { return data_->named.world; }

Puppet* Scene::puppet() { return data_->puppet ? &*data_->puppet : nullptr; }
const Puppet* Scene::puppet() const { return data_->puppet ? &*data_->puppet : nullptr; }
std::uint64_t Scene::hash() const { return world().hash(); }

const PlacedLevel& Scene::add_level(std::string_view name, const Level& level, const LevelOptions& options) {
  return io::place_level(data_->named, std::string(name), level, options);
}

const PlacedLevel* Scene::level(std::string_view name) const {
  for (const auto& [given, placed] : data_->named.levels) {
    if (given == name) return &placed;
  }
  return nullptr;
}

std::vector<std::string> Scene::warnings() const {
  std::vector<std::string> all;
  for (const auto& [name, placed] : data_->named.levels)
    all.insert(all.end(), placed.warnings.begin(), placed.warnings.end());
  return all;
}

void Scene::step(float dt) { world().step(dt); }
std::vector<std::byte> Scene::save() const { return carom::save(world()); }

void Scene::resume(std::span<const std::byte> bytes) {
  const Snapshot snapshot = load(bytes, data_->allocator);
  if (core::Access::scene_data(snapshot).empty()) throw Error("bytes", "was not saved from a scene");
  try {
    world().restore(snapshot);
  } catch (const Error& error) {
    throw Error(error.argument() == "snapshot" ? "bytes" : error.argument(), error.cause());
  }
}

Body Scene::body(std::string_view name) const { return data_->named.names.of<Body>().find(world(), name); }
Collider Scene::collider(std::string_view name) const { return data_->named.names.of<Collider>().find(world(), name); }
Joint Scene::joint(std::string_view name) const { return data_->named.names.of<Joint>().find(world(), name); }

std::string_view Scene::name(BodyId id) const { return data_->named.names.of<Body>().name(id); }
std::string_view Scene::name(ColliderId id) const { return data_->named.names.of<Collider>().name(id); }
std::string_view Scene::name(JointId id) const { return data_->named.names.of<Joint>().name(id); }

std::vector<Body> Scene::named_bodies() const {
  std::vector<Body> bodies;
  for (const auto& entry : data_->named.names.of<Body>().entries()) {
    const Body found = world().body(io::NameLog<Body>::unpacked(entry.id));
    if (found.exists() && name(found.id()) == entry.name) bodies.push_back(found);
  }
  return bodies;
}

}  // namespace carom
