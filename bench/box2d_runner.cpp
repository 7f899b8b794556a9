// Runs a benchmark scene on an installed Box2D 3, with its default settings and Carom's rule for friction. It takes
// the flags of `carom run` that compare.py uses, and refuses a scene that asks for more than the benchmarks do.
#include <box2d/box2d.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Json = nlohmann::json;

constexpr float degree = std::numbers::pi_v<float> / 180;
constexpr int sub_steps = 4;

void allow_only(const Json& object, std::initializer_list<std::string_view> keys) {
  for (const auto& [key, value] : object.items()) {
    if (std::ranges::find(keys, key) == keys.end()) throw std::runtime_error("not offered: " + key);
  }
}

b2Vec2 to_vector(const Json& pair) { return {pair.at(0).get<float>(), pair.at(1).get<float>()}; }

b2Vec2 vector_at(const Json& object, const char* key, b2Vec2 otherwise = {0, 0}) {
  return object.contains(key) ? to_vector(object[key]) : otherwise;
}

b2Rot rotation_of(const Json& object) {
  const float angle = object.value("angle", 0.0f) * degree;
  return {std::cos(angle), std::sin(angle)};
}

b2Polygon convex_polygon(const Json& corners, b2Transform place) {
  std::vector<b2Vec2> points;
  for (const Json& corner : corners) points.push_back(to_vector(corner));
  const b2Hull hull = b2ComputeHull(points.data(), static_cast<int>(points.size()));
  if (hull.count != std::ssize(points)) throw std::runtime_error("not offered: a concave or large polygon");
  return b2MakeOffsetPolygon(&hull, place.p, place.q);
}

template <class Definition>
void set_spring(Definition& definition, const Json& joint) {
  definition.enableSpring = joint.contains("spring");
  if (!definition.enableSpring) return;
  definition.hertz = joint["spring"].at("hertz");
  definition.dampingRatio = joint["spring"].value("damping_ratio", 0.0f);
}

/// Sets the motor's speed, and returns its greatest force.
template <class Definition>
float set_motor(Definition& definition, const Json& joint, float unit) {
  definition.enableMotor = joint.contains("motor");
  if (!definition.enableMotor) return 0;
  definition.motorSpeed = joint["motor"].value("speed", 0.0f) * unit;
  return joint["motor"].value("max_force", 0.0f);
}

template <class Definition>
void set_travel(Definition& definition, const Json& joint) {
  definition.enableLimit = joint.contains("limits");
  definition.lowerTranslation = vector_at(joint, "limits").x;
  definition.upperTranslation = vector_at(joint, "limits").y;
}

class PeerWorld {
 public:
  PeerWorld(const Json& scene, int threads) {
    allow_only(scene, {"version", "world", "bodies", "joints", "script"});
    const Json settings = scene.value("world", Json::object());
    allow_only(settings, {"units", "gravity", "sleep"});
    const bool pixels = settings.value("units", "meters") == "pixels";
    units_per_meter_ = pixels ? 100 : 1;
    b2SetLengthUnitsPerMeter(units_per_meter_);
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = vector_at(settings, "gravity", pixels ? b2Vec2{0, 980} : b2Vec2{0, -9.8f});
    definition.enableSleep = settings.value("sleep", true);
    definition.workerCount = threads;
    definition.frictionCallback = [](float a, uint64_t, float b, uint64_t) { return (a + b) / 2; };
    world_ = b2CreateWorld(&definition);
    for (const Json& body : scene.at("bodies")) add_body(body);
    for (const Json& joint : scene.value("joints", Json::array())) add_joint(joint);
    for (const Json& action : scene.value("script", Json::array())) {
      allow_only(action, {"step", "add"});
      births_[action.at("step")].push_back(action.at("add"));
    }
  }
  PeerWorld(const PeerWorld&) = delete;
  PeerWorld& operator=(const PeerWorld&) = delete;
  ~PeerWorld() { b2DestroyWorld(world_); }

  void add_bodies_of(int step) {
    const auto due = births_.find(step);
    if (due == births_.end()) return;
    for (const Json& body : due->second) add_body(body);
  }

  void step() { b2World_Step(world_, 1 / 60.f, sub_steps); }

  void print(int step) const {
    Json states = Json::object();
    for (const auto& [name, body] : bodies_) {
      const b2Vec2 position = b2Body_GetPosition(body), velocity = b2Body_GetLinearVelocity(body);
      const b2Rot rotation = b2Body_GetRotation(body);
      states[name] = {{"position", {position.x, position.y}},
                      {"angle", std::atan2(rotation.s, rotation.c) / degree},
                      {"velocity", {velocity.x, velocity.y}}};
    }
    std::cout << Json{{"step", step}, {"bodies", states}} << '\n';
  }

 private:
  uint64_t layer_bit(const std::string& name) {
    return uint64_t{1} << layers_.emplace(name, layers_.size()).first->second;
  }

  void add_collider(b2BodyId body, const Json& collider) {
    allow_only(collider, {"box", "circle", "capsule", "polygon", "offset", "angle", "friction", "restitution",
                          "density", "layer", "mask"});
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.material.friction = collider.value("friction", 0.5f);
    definition.material.restitution = collider.value("restitution", 0.0f);
    definition.density = collider.value("density", 1.0f) / (units_per_meter_ * units_per_meter_);
    definition.enableContactEvents = definition.enableSensorEvents = false;
    definition.filter.categoryBits = layer_bit(collider.value("layer", "default"));
    if (collider.contains("mask")) definition.filter.maskBits = 0;
    for (const Json& layer : collider.value("mask", Json::array())) definition.filter.maskBits |= layer_bit(layer);
    const b2Transform place{vector_at(collider, "offset"), rotation_of(collider)};
    if (collider.contains("box")) {
      const b2Vec2 size = to_vector(collider["box"]);
      const b2Polygon box = b2MakeOffsetBox(size.x / 2, size.y / 2, place.p, place.q);
      b2CreatePolygonShape(body, &definition, &box);
    } else if (collider.contains("circle")) {
      const b2Circle circle{place.p, collider["circle"].get<float>()};
      b2CreateCircleShape(body, &definition, &circle);
    } else if (collider.contains("capsule")) {
      const Json& parts = collider["capsule"];
      const b2Capsule capsule{b2TransformPoint(place, vector_at(parts, "a")),
                              b2TransformPoint(place, vector_at(parts, "b")), parts.at("radius").get<float>()};
      b2CreateCapsuleShape(body, &definition, &capsule);
    } else {
      const b2Polygon polygon = convex_polygon(collider.at("polygon"), place);
      b2CreatePolygonShape(body, &definition, &polygon);
    }
  }

  void add_body(const Json& body) {
    allow_only(body, {"name", "type", "position", "angle", "velocity", "angular_velocity", "colliders"});
    static const std::map<std::string, b2BodyType> types{
        {"static", b2_staticBody}, {"kinematic", b2_kinematicBody}, {"dynamic", b2_dynamicBody}};
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = types.at(body.value("type", "dynamic"));
    definition.position = vector_at(body, "position");
    definition.rotation = rotation_of(body);
    definition.linearVelocity = vector_at(body, "velocity");
    definition.angularVelocity = body.value("angular_velocity", 0.0f) * degree;
    const b2BodyId id = b2CreateBody(world_, &definition);
    for (const Json& collider : body.at("colliders")) add_collider(id, collider);
    if (body.contains("name")) bodies_[body["name"]] = id;
  }

  void add_joint(const Json& joint) {
    allow_only(joint, {"type", "a", "b", "anchor", "anchor_a", "anchor_b", "axis", "limits", "motor", "spring"});
    const b2Vec2 anchor_a = vector_at(joint, "anchor_a", vector_at(joint, "anchor"));
    const b2Vec2 anchor_b = vector_at(joint, "anchor_b", vector_at(joint, "anchor"));
    const auto attached = [&](auto definition) {
      const b2Vec2 axis = b2Normalize(vector_at(joint, "axis", {1, 0}));
      b2JointDef& base = definition.base;
      base.bodyIdA = bodies_.at(joint.at("a"));
      base.bodyIdB = bodies_.at(joint.at("b"));
      base.localFrameA = b2InvMulTransforms(b2Body_GetTransform(base.bodyIdA), {anchor_a, {axis.x, axis.y}});
      base.localFrameB = b2InvMulTransforms(b2Body_GetTransform(base.bodyIdB), {anchor_b, {axis.x, axis.y}});
      return definition;
    };
    const std::string type = joint.at("type");
    if (type == "revolute") {
      b2RevoluteJointDef hinge = attached(b2DefaultRevoluteJointDef());
      set_spring(hinge, joint);
      hinge.maxMotorTorque = set_motor(hinge, joint, degree);
      hinge.enableLimit = joint.contains("limits");
      hinge.lowerAngle = vector_at(joint, "limits").x * degree;
      hinge.upperAngle = vector_at(joint, "limits").y * degree;
      b2CreateRevoluteJoint(world_, &hinge);
    } else if (type == "prismatic") {
      b2PrismaticJointDef slider = attached(b2DefaultPrismaticJointDef());
      set_spring(slider, joint);
      set_travel(slider, joint);
      slider.maxMotorForce = set_motor(slider, joint, 1);
      b2CreatePrismaticJoint(world_, &slider);
    } else if (type == "wheel") {
      b2WheelJointDef wheel = attached(b2DefaultWheelJointDef());
      set_spring(wheel, joint);
      set_travel(wheel, joint);
      wheel.maxMotorTorque = set_motor(wheel, joint, degree);
      b2CreateWheelJoint(world_, &wheel);
    } else if (type == "distance") {
      allow_only(joint, {"type", "a", "b", "anchor_a", "anchor_b", "spring"});
      b2DistanceJointDef rod = attached(b2DefaultDistanceJointDef());
      set_spring(rod, joint);
      rod.length = b2Distance(anchor_a, anchor_b);
      b2CreateDistanceJoint(world_, &rod);
    } else if (type == "weld") {
      allow_only(joint, {"type", "a", "b", "anchor"});
      const b2WeldJointDef weld = attached(b2DefaultWeldJointDef());
      b2CreateWeldJoint(world_, &weld);
    } else {
      throw std::runtime_error("not offered: " + type);
    }
  }

  b2WorldId world_{};
  float units_per_meter_ = 1;
  std::map<std::string, b2BodyId> bodies_;
  std::map<std::string, std::size_t> layers_;
  /// By step.
  std::map<int, std::vector<Json>> births_;
};

void run(std::vector<std::string> arguments) {
  const bool profiles = std::erase(arguments, "--profile") > 0;
  if (arguments.size() < 2 || arguments.size() % 2 != 0 || arguments[0] != "run") {
    throw std::runtime_error("usage: run SCENE [--steps N] [--threads N] [--trace -] [--every N] [--profile]");
  }
  std::map<std::string, std::string> flags{{"--steps", "600"}, {"--threads", "1"}, {"--every", "1"}, {"--trace", ""}};
  for (std::size_t i = 2; i < arguments.size(); i += 2) {
    if (!flags.contains(arguments[i])) throw std::runtime_error("not offered: " + arguments[i]);
    flags[arguments[i]] = arguments[i + 1];
  }
  const int steps = std::stoi(flags["--steps"]), every = std::max(1, std::stoi(flags["--every"]));
  const bool tracing = flags["--trace"] == "-";

  PeerWorld world(Json::parse(std::ifstream(arguments[1])), std::stoi(flags["--threads"]));
  if (tracing) world.print(0);
  using Clock = std::chrono::steady_clock;
  std::chrono::duration<double, std::milli> worst{};
  for (int step = 1; step <= steps; ++step) {
    world.add_bodies_of(step);
    const Clock::time_point start = profiles ? Clock::now() : Clock::time_point{};
    world.step();
    if (profiles) worst = std::max<decltype(worst)>(worst, Clock::now() - start);
    if (tracing && (step % every == 0 || step == steps)) world.print(step);
  }
  if (profiles) std::cout << "worst step, ms " << std::fixed << worst.count() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  b2SetLogFcn([](const char* /*message*/) {});  // it would write into the trace
  try {
    run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
