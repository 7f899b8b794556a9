#include "carom/predictor.hpp"

#include "base/checks.hpp"
#include "state/engine.hpp"

namespace carom {

using namespace core;

namespace {

constexpr float longest_prediction = 1e6f;

void collect_hits(const World& world, BodyId body, std::vector<Event>& hits) {
  const Objects& objects = Access::engine(world).state.objects;
  const auto is_ours = [&](const Party& party) {
    return party.body == body || objects.colliders[party.collider.index].holder == body.index;
  };
  for (Event event : world.events(EventType::Enter)) {
    if (!is_ours(event.a)) {
      if (!is_ours(event.b)) continue;
      std::swap(event.a, event.b);
      event.normal = Vec2{} - event.normal;
    }
    hits.push_back(event);
  }
}

}  // namespace

Prediction Predictor::predict(const World& world, BodyId body, int steps, float dt) {
  return predict(world, [body](World&) { return body; }, steps, dt);
}

Prediction Predictor::predict(const World& world, const WhatIf& what_if, int steps, float dt) {
  const StandardFloats floats;
  const Engine& real = Access::engine(world);
  real.check_between_steps();
  check_between("steps", static_cast<float>(steps), 0, longest_prediction);
  check_between("dt", dt, 1e-6f, 1);
  if (!what_if) throw Error("what_if", "is empty");
  if (copy_) {
    Access::engine(*copy_).replace_state(real.state);
  } else {
    copy_ = world.fork();
  }
  copy_->set_pre_solve(real.pre_solve);

  const CallbackGuard guard(real);
  const Body body = copy_->body(what_if(*copy_));
  path_.assign(1, body.pose());
  hits_.clear();
  for (int step = 0; step < steps; ++step) {
    copy_->step(dt);
    path_.push_back(body.pose());
    collect_hits(*copy_, body, hits_);
  }
  return {path_, hits_};
}

}  // namespace carom
