// Says what is in doubt about a level, each thing once, with the rules that would settle it.
#pragma once

#include "levels/rules/markings.hpp"
#include "levels/rules/plan.hpp"

namespace carom::levels {

/// A layer to which the markings have been applied.
struct JudgedLayer {
  const Map& map;
  const Layer& layer;
  const Context& context;
  const std::vector<Fate>& fates;
  const std::string& place;
  /// A rule of the caller has decided something in it.
  bool is_ruled = false;
};

class Questions {
 public:
  explicit Questions(std::vector<std::string>& warnings) : warnings_(warnings) {}

  void ask_about(const JudgedLayer& judged);

 private:
  void ask(const JudgedLayer& judged, const std::string& question, const std::string& rules);
  void ask_about_values(const JudgedLayer& judged);
  void ask_about_water(const JudgedLayer& judged);
  void ask_about_slopes(const JudgedLayer& judged);

  std::vector<std::string>& warnings_;
  std::set<std::string> asked_;
};

}  // namespace carom::levels
