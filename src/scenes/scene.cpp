#include "carom/scene.hpp"

#include "carom/save.hpp"
#include "json/document.hpp"
#include "scenes/director.hpp"
#include "scenes/scene_block.hpp"
#include "state/engine.hpp"

namespace carom {

using io::in_file;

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
  data->director = io::director_of(*data);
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

std::vector<std::string> Scene::files() const {
  std::vector<std::string> all;
  if (!data_->schema.empty()) all.push_back(data_->schema);
  for (const auto& [name, placed] : data_->named.levels)
    all.insert(all.end(), placed.files.begin(), placed.files.end());
  return all;
}

void Scene::step(float dt) { world().step(dt); }
std::vector<std::byte> Scene::save() const { return carom::save(world()); }

void Scene::resume(std::span<const std::byte> bytes) {
  const Snapshot snapshot = load(bytes, data_->allocator);
  if (core::Access::scene_state(snapshot).bytes.empty()) throw Error("bytes", "was not saved from a scene");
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
