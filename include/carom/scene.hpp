// A world made from a scene file. This is the library carom::io, not part of the core.
#pragma once

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#include "carom/level.hpp"
#include "carom/puppet.hpp"
#include "carom/world.hpp"

namespace carom {

namespace io {
struct SceneData;
}

/// What the key `puppet` adds.
struct Puppet {
  PuppetStage stage;
  Marionette marionette;
};

/// A world, the names that its file gave, and its script. Tags are left to the game.
class Scene {
 public:
  /// A mistake, in the script too, throws an `Error` that gives the file, the line or the key's path, and the cause.
  [[nodiscard]] static Scene from_file(const std::filesystem::path& path, const Runtime& runtime = {});
  /// `source` stands for the file's name: in errors, and to find the levels that it names, which `reader` may supply.
  [[nodiscard]] static Scene from_text(std::string_view text, const Runtime& runtime = {},
                                       std::string_view source = "scene", const FileReader& reader = {});

  Scene(Scene&& other) noexcept;
  Scene& operator=(Scene&& other) noexcept;
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  /// The game may edit it and rewind it. Whatever steps it also runs the script and the puppet, and its hash,
  /// snapshots, saves, forks and recordings cover them.
  [[nodiscard]] World& world();
  [[nodiscard]] const World& world() const;

  /// Null for a scene without one. It steps, rewinds and is saved with the scene.
  [[nodiscard]] Puppet* puppet();
  [[nodiscard]] const Puppet* puppet() const;
  /// The world's.
  [[nodiscard]] std::uint64_t hash() const;

  /// Its ground gets `name`, and its objects' bodies and colliders "name/object". It throws where `name` is taken.
  const PlacedLevel& add_level(std::string_view name, const Level& level, const LevelOptions& options = {});
  /// Null where no level has the name.
  [[nodiscard]] const PlacedLevel* level(std::string_view name) const;
  /// Those of all its levels.
  [[nodiscard]] std::vector<std::string> warnings() const;
  /// The paths of all other files that it refers to, itself or through its levels.
  [[nodiscard]] std::vector<std::string> files() const;

  /// Steps the world, after the actions that are due. If an action is refused, such as one on a body that the
  /// game has removed, it throws without stepping, and what the script did before that stays done.
  void step(float dt);

  /// The world's save, which holds the names too.
  [[nodiscard]] std::vector<std::byte> save() const;
  /// Goes on from such a save. It throws, and changes nothing, unless that was made from the same text.
  void resume(std::span<const std::byte> bytes);

  /// What has the name now. Where nothing does, a handle whose `exists()` is false.
  [[nodiscard]] Body body(std::string_view name) const;
  [[nodiscard]] Collider collider(std::string_view name) const;
  [[nodiscard]] Joint joint(std::string_view name) const;
  [[nodiscard]] Rope rope(std::string_view name) const;
  [[nodiscard]] Animation animation(std::string_view name) const;
  [[nodiscard]] Emitter emitter(std::string_view name) const;
  [[nodiscard]] Timer timer(std::string_view name) const;
  [[nodiscard]] Fluid fluid(std::string_view name) const;
  [[nodiscard]] SoftBody soft_body(std::string_view name) const;
  /// Empty for a thing without a name. Stale ids, as in `Exit` events, keep theirs. Valid until the next step.
  [[nodiscard]] std::string_view name(BodyId id) const;
  [[nodiscard]] std::string_view name(ColliderId id) const;
  [[nodiscard]] std::string_view name(JointId id) const;
  [[nodiscard]] std::string_view name(RopeId id) const;
  [[nodiscard]] std::string_view name(AnimationId id) const;
  [[nodiscard]] std::string_view name(EmitterId id) const;
  [[nodiscard]] std::string_view name(TimerId id) const;
  [[nodiscard]] std::string_view name(FluidId id) const;
  [[nodiscard]] std::string_view name(SoftBodyId id) const;
  /// Those that exist now, in the order in which they were made.
  [[nodiscard]] std::vector<Body> named_bodies() const;

 private:
  explicit Scene(std::unique_ptr<io::SceneData> data);
  std::unique_ptr<io::SceneData> data_;
};

}  // namespace carom
