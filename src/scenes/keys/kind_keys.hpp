// What a kind of thing adds to the scene format. Its folder's keys.cpp says so.
#pragma once

#include "scenes/keys/keys.hpp"

namespace carom::io {

struct KindKeys {
  /// A list of new things, in a scene or in an action.
  struct Section {
    Key key;
    Help action_help;
    void (*add)(NamedWorld& named, Value object);
  };

  struct Action {
    Table<NamedWorld>::Row row;
    /// The key that must stand beside it, if there is one.
    std::string_view companion{};
    /// Whether it fails when it runs again.
    bool removes = false;
  };

  std::vector<Section> sections;
  Action removal;
  /// For a kind that a script can change: the key that names one, the form of "set" beside that, and what "set" does.
  std::optional<Key> subject{};
  const Form* change_form = nullptr;
  void (*change)(NamedWorld& named, Value name, Value changes) = nullptr;
  /// They run after "set".
  std::vector<Action> actions{};
};

template <class Kind>
KindKeys keys_of();

/// By the kinds' numbers.
const std::vector<KindKeys>& kind_keys();
const KindKeys::Section& section_named(std::string_view key);

template <class Handle>
void remove_unless_gone(NamedWorld& named, Value name) {
  if (!named.is_gone<Handle>(name)) named.find<Handle>(name).remove();
}

}  // namespace carom::io
