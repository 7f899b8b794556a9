#include "carom/predictor.hpp"

#include "base/checks.hpp"
#include "drivers/frozen_world.hpp"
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
    Access::engine(*copy_).check_editable();
    Access::engine(*copy_).become_fork_of(real);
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

Prediction Predictor::aim(const World& world, BodyId body, int steps, float dt) {
  const Body original = world.body(body);
  BodyDef definition = original.definition();
  if (std::exchange(definition.parent, {})) {
    const Matrix& stretch = Access::engine(world).state.objects.bodies[body.index].stretch;
    definition.scale = {std::copysign(length(stretch.x), stretch.x.x), std::copysign(length(stretch.y), stretch.y.y)};
  }
  definition.position = original.position();
  definition.angle = original.angle();
  std::vector<ColliderDef> colliders;
  for (const Collider& collider : original.colliders()) colliders.push_back(collider.definition());
  return aim_alone(world, definition, colliders, original, steps, dt);
}

Prediction Predictor::aim(const World& world, const BodyDef& body, const std::vector<ColliderDef>& colliders, int steps,
                          float dt) {
  if (body.parent) throw Error("parent", "a body that is aimed has none");
  return aim_alone(world, body, colliders, {}, steps, dt);
}

Prediction Predictor::aim_alone(const World& world, const BodyDef& body, const std::vector<ColliderDef>& colliders,
                                Body original, int steps, float dt) {
  const StandardFloats floats;
  Access::engine(world).check_between_steps();
  check_between("steps", static_cast<float>(steps), 0, longest_prediction);
  check_between("dt", dt, 1e-6f, 1);
  FrozenWorld frozen(world, body, colliders, original);
  path_.assign(1, frozen.body().pose());
  hits_.clear();
  for (int step = 0; step < steps; ++step) {
    if (!original.exists() || original.awake()) frozen.step(dt);
    path_.push_back(frozen.body().pose());
    collect_hits(frozen.world(), frozen.body(), hits_);
  }
  for (Event& hit : hits_) frozen.translate(hit);
  std::erase_if(hits_, [&](const Event& hit) {
    return original.exists() && hit.step == world.step_count() + 1 && world.is_touching(hit.a.collider, hit.b.collider);
  });
  return {path_, hits_};
}

}  // namespace carom
