// Runs a scene's script and puppet with its world.
#pragma once

#include "scenes/scene_data.hpp"

namespace carom::io {

/// Puts the file's name before the place of any mistake that `call` finds in it.
template <class Call>
auto in_file(std::string_view source, Call&& call) {
  try {
    return call();
  } catch (const FileError& error) {
    throw Error(std::string(source) + (error.argument().empty() ? "" : ": ") + error.argument(), error.cause());
  }
}

/// `scene` must outlive it.
std::shared_ptr<core::Director> director_of(SceneData& scene);

}  // namespace carom::io
