// Tells what a level holds and what the rules make of it.
#pragma once

#include "levels/rules/plan.hpp"

namespace carom::levels {

/// For a person. Its advice names the command line's options.
std::string report_text(const Description& description, const Plan& plan);
std::string report_json(const Description& description, const Plan& plan);

}  // namespace carom::levels
