#include "scenes/trace.hpp"

#include <fmt/core.h>

#include <cmath>

#include "json/angles.hpp"
#include "text/spelling.hpp"

namespace carom::io {
namespace {

void append_vector(std::string& text, Vec2 vector) {
  append_number(text += '[', vector.x);
  append_number(text += ',', vector.y);
  text += ']';
}

/// Appends one JSON object to a text.
class ObjectWriter {
 public:
  explicit ObjectWriter(std::string& text) : text_(text) { text_ += '{'; }

  /// Starts a member, and gives the text for its value to be appended to.
  std::string& key(std::string_view name) {
    if (text_.back() != '{') text_ += ',';
    return (text_ += json_string(name)) += ':';
  }

  void put(std::string_view name, float number) { append_number(key(name), number); }

  void put(std::string_view name, Vec2 vector) { append_vector(key(name), vector); }

  void put(std::string_view name, const Vec3& vector) {
    key(name) += fmt::format("[{},{},{}]", vector.x, vector.y, vector.z);
  }

  void put_name(std::string_view name, std::string_view value) {
    key(name) += value.empty() ? "null" : json_string(value);
  }

  void close() { text_ += '}'; }

 private:
  std::string& text_;
};

/// From above -180 up to 180.
float degrees_of(float angle) {
  const float degrees = to_degrees(angle);
  return degrees <= -180 || degrees > 180 ? 180 : degrees;
}

void append_body(std::string& text, Body body) {
  ObjectWriter state(text);
  state.put("position", body.position());
  state.put("angle", degrees_of(body.angle()));
  state.put("velocity", body.velocity());
  state.put("angular_velocity", to_degrees(body.angular_velocity()));
  state.put("mass", body.mass());
  state.key("awake") += body.awake() ? "true" : "false";
  if (body.type() == BodyType::Arcade) {
    const ArcadeStatus status = body.arcade_status();
    state.key("grounded") += status.grounded ? "true" : "false";
    if (status.wall != 0) state.key("wall") += std::to_string(status.wall);
    for (const auto& [name, flag] : {std::pair("on_ceiling", status.on_ceiling), std::pair("crushed", status.crushed),
                                     std::pair("skidding", status.skidding), std::pair("climbing", status.climbing),
                                     std::pair("crouching", status.crouching), std::pair("swimming", status.swimming),
                                     std::pair("swinging", status.swinging)}) {
      if (flag) state.key(name) += "true";
    }
  }
  state.close();
}

void append_rope(std::string& text, Rope rope) {
  text += '[';
  for (const RopeNode& node : rope.nodes()) append_vector(text += text.back() == '[' ? "" : ",", node.position);
  text += ']';
}

void append_emitter(std::string& text, Emitter emitter) {
  ObjectWriter state(text);
  state.key("particles") += std::to_string(emitter.particles().size());
  state.close();
}

void append_points(std::string& text, const std::vector<Vec2>& points) {
  text += '[';
  for (const Vec2 point : points) append_vector(text += text.back() == '[' ? "" : ",", point);
  text += ']';
}

void append_fluid(std::string& text, Fluid fluid) {
  ObjectWriter state(text);
  append_points(state.key("positions"), fluid.positions());
  state.key("awake") += fluid.awake() ? "true" : "false";
  state.close();
}

void append_soft_body(std::string& text, SoftBody body) {
  ObjectWriter state(text);
  append_points(state.key("outline"), body.outlines()[0].points);
  state.put("position", body.position());
  state.put("velocity", body.velocity());
  state.put("mass", body.mass());
  state.key("awake") += body.awake() ? "true" : "false";
  state.close();
}

/// Leaves the key out where none of them has a name.
template <class Handle>
void put_named(ObjectWriter& line, std::string_view key, const Scene& scene, const std::vector<Handle>& things,
               void (*append)(std::string&, Handle)) {
  std::optional<ObjectWriter> named;
  for (const Handle thing : things) {
    const std::string_view name = scene.name(thing.id());
    if (name.empty()) continue;
    if (!named) named.emplace(line.key(key));
    append(named->key(name), thing);
  }
  if (named) named->close();
}

void append_puppet(std::string& text, const PuppetPose& pose) {
  ObjectWriter parts(text);
  parts.put("bar", pose.bar);
  parts.put("torso", pose.torso);
  parts.put("head", pose.head);
  parts.put("hand_l", pose.hand_l);
  parts.put("hand_r", pose.hand_r);
  parts.put("foot_l", pose.foot_l);
  parts.put("foot_r", pose.foot_r);
  parts.close();
}

std::string_view name_of(EventType type) {
  switch (type) {
    case EventType::Exit:
      return "exit";
    case EventType::Enter:
      return "enter";
    case EventType::Stay:
      return "stay";
    case EventType::AnimationEnd:
      return "animation_end";
    case EventType::Timer:
      return "timer";
    case EventType::Impact:
      return "impact";
    case EventType::Land:
      return "land";
    case EventType::LoseSupport:
      return "lose_support";
    case EventType::Crush:
      return "crush";
    case EventType::OutOfRange:
      return "out_of_range";
    case EventType::Hit:
      return "hit";
    case EventType::Split:
      return "split";
    case EventType::Dust:
      return "dust";
    case EventType::SoftExit:
      return "soft_exit";
    case EventType::SoftEnter:
      return "soft_enter";
    case EventType::Tear:
      return "tear";
    case EventType::JointBreak:
      break;
  }
  return "joint_break";
}

void append_event(std::string& list, const Scene& scene, const Event& event) {
  const std::string_view a = event.soft_body ? scene.name(event.soft_body) : scene.name(event.a.body);
  const std::string_view b = event.other_soft_body ? scene.name(event.other_soft_body) : scene.name(event.b.body);
  const std::string_view joint = scene.name(event.joint);
  const std::string_view collider_a = scene.name(event.a.collider), collider_b = scene.name(event.b.collider);
  const std::string_view thing = event.timer ? scene.name(event.timer) : scene.name(event.animation);
  if (a.empty() && b.empty() && collider_a.empty() && collider_b.empty() && joint.empty() && thing.empty()) return;

  if (!list.empty()) list += ',';
  ObjectWriter object(list);
  object.put_name("type", name_of(event.type));
  object.key("step") += std::to_string(event.step);
  object.put_name("a", a);
  object.put_name("b", b);
  if (!collider_a.empty()) object.put_name("collider_a", collider_a);
  if (!collider_b.empty()) object.put_name("collider_b", collider_b);
  if (event.type == EventType::JointBreak) object.put_name("joint", joint);
  if (event.timer || event.animation) object.put_name(event.timer ? "timer" : "animation", thing);
  for (const Party* party : {&event.a, &event.b}) {
    if (party->cell) {
      object.key("cell") += fmt::format("[{},{}]", party->cell->column, party->cell->row);
    }
  }
  const Party& tagged = event.b.cell || (!event.a.cell && event.a.collider_tag == 0) ? event.b : event.a;
  if (tagged.collider_tag != 0) object.key("tag") += std::to_string(tagged.collider_tag);
  object.put("point", event.point);
  object.put("normal", event.normal);
  object.put("speed", event.speed);
  object.put("impulse", event.impulse);
  if (event.type == EventType::JointBreak) {
    object.put("force", event.force);
    object.put("torque", event.torque);
  }
  if (event.type == EventType::Split || event.type == EventType::Dust) object.put("area", event.area);
  object.close();
}

}  // namespace

std::string hash_text(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

void append_number(std::string& text, float number) {
  // Most readers round twice, to a double and then to a float, which spoils the shortest form of this one float.
  constexpr float rounded_wrongly = 7.038531e-26f;
  if (!std::isfinite(number)) {
    text += "null";
  } else if (number == 0 && std::signbit(number)) {
    text += "-0.0";  // "-0" would be read as a whole number, and lose its sign
  } else if (std::abs(number) == rounded_wrongly) {
    text += fmt::format("{:.9}", number);
  } else {
    // Not `format_to`, which Clang 18 and later cannot link against an fmt 9 that GCC built.
    text += fmt::format("{}", number);
  }
}

void Trace::collect_events(const Scene& scene) {
  for (const Event& event : scene.world().events()) append_event(events_, scene, event);
}

std::string_view Trace::line(const Scene& scene) {
  line_.clear();
  ObjectWriter line(line_);
  line.key("step") += std::to_string(scene.world().step_count());
  line.put_name("hash", hash_text(scene.hash()));
  ObjectWriter bodies(line.key("bodies"));
  for (const Body body : scene.named_bodies()) append_body(bodies.key(scene.name(body.id())), body);
  bodies.close();
  put_named(line, "ropes", scene, scene.world().ropes(), append_rope);
  put_named(line, "emitters", scene, scene.world().emitters(), append_emitter);
  put_named(line, "fluids", scene, scene.world().fluids(), append_fluid);
  put_named(line, "soft_bodies", scene, scene.world().soft_bodies(), append_soft_body);
  if (const Puppet* puppet = scene.puppet()) append_puppet(line.key("puppet"), puppet->marionette.pose(puppet->stage));
  line.key("events").append("[").append(events_).append("]");
  line.close();
  events_.clear();
  return line_ += '\n';
}

}  // namespace carom::io
