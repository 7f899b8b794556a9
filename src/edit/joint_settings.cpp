#include "edit/joint_settings.hpp"

#include "base/checks.hpp"

namespace carom::core {

namespace {

constexpr Spring usual_target_spring{5, 0.7f};
/// Beyond this one body's rounding errors would be the other's whole motion.
constexpr float highest_ratio = 1e4f;

/// Which settings a type of joint takes.
namespace takes {
constexpr u32 limits = 1U << 0;
constexpr u32 motor = 1U << 1;
constexpr u32 spring = 1U << 2;
constexpr u32 length = 1U << 3;
constexpr u32 linear_spring = 1U << 4;
constexpr u32 forces = 1U << 5;
constexpr u32 velocity = 1U << 6;
constexpr u32 ratio = 1U << 7;
/// Its coordinate is an angle.
constexpr u32 angles = 1U << 8;
constexpr u32 drive = limits | motor | spring;
}  // namespace takes

struct JointTraits {
  const char* name;
  u32 takes;
};

/// In the order of `JointType`.
constexpr std::array<JointTraits, 13> joint_traits{{
    {"revolute", takes::drive | takes::angles},
    {"prismatic", takes::drive},
    {"wheel", takes::drive},
    {"weld", takes::spring | takes::linear_spring | takes::angles},
    {"distance", takes::drive | takes::length},
    {"rope", takes::spring | takes::length},
    {"target", takes::motor | takes::spring},
    {"friction", takes::forces},
    {"drive", takes::forces | takes::velocity | takes::spring | takes::linear_spring | takes::angles},
    {"gear", takes::drive | takes::ratio | takes::angles},
    {"rack", takes::ratio},
    {"pulley", takes::spring | takes::length | takes::ratio},
    {"slot", takes::drive},
}};

bool has_setting(JointType type, u32 setting) { return (joint_traits[static_cast<u32>(type)].takes & setting) != 0; }

[[noreturn]] void refuse_setting(const char* name, JointType type) {
  throw Error(name, std::string("a ") + joint_traits[static_cast<u32>(type)].name + " joint has none");
}

class JointConfigurer {
 public:
  JointConfigurer(JointRecord& joint, const JointDef& definition, const Tolerances& tolerances)
      : joint_(joint), def_(definition), tolerances_(tolerances) {}

  void run() const {
    set_limits();
    configure_motor(joint_, def_.motor, tolerances_);
    set_spring();
    set_length();
    set_forces();
    set_ratio();
    set_ratchet();
    set_grounds();
    check_between("break_force", def_.break_force, 0, largest_amount);
    check_between("break_torque", def_.break_torque, 0, largest_amount);
    joint_.break_force = def_.break_force;
    joint_.break_torque = def_.break_torque;
    joint_.flags.set(JointFlag::Breakable, def_.break_force > 0 || def_.break_torque > 0);
    joint_.rest = def_.spring_target.value_or(joint_.length);
  }

 private:
  [[nodiscard]] bool has(u32 setting) const { return has_setting(def_.type, setting); }
  [[nodiscard]] float widest_coordinate() const { return has(takes::angles) ? largest_angle : tolerances_.range; }

  /// Returns `given`.
  bool allow(const char* name, bool given, bool allowed) const {
    if (given && !allowed) refuse_setting(name, def_.type);
    return given;
  }

  void set_limits() const {
    joint_.limits = def_.limits.value_or(Limits{});
    joint_.flags.set(JointFlag::Limits, allow("limits", def_.limits.has_value(), has(takes::limits)));
    check_within("limits", Vec2{joint_.limits.low, joint_.limits.high}, widest_coordinate());
    if (joint_.limits.low > joint_.limits.high) throw Error("limits", "the low one is above the high one");
  }

  void set_spring() const {
    check_between("stiffness", def_.stiffness, 0, largest_amount);
    const bool is_target = def_.type == JointType::Target;
    const bool by_stiffness = allow("stiffness", def_.stiffness > 0, has(takes::spring));
    const bool sprung = allow("spring", def_.spring.has_value(), has(takes::spring)) || by_stiffness || is_target;
    joint_.spring = def_.spring.value_or(is_target ? usual_target_spring : Spring{});
    if (by_stiffness && !def_.spring) joint_.spring.hertz = 0;
    check_between("spring.hertz", joint_.spring.hertz, 0, 1e6f);
    check_between("spring.damping_ratio", joint_.spring.damping_ratio, 0, 1e6f);
    if (by_stiffness && joint_.spring.hertz > 0) throw Error("stiffness", "takes the place of hertz; give only one");
    joint_.flags.set(JointFlag::Spring, sprung);
    joint_.stiffness = def_.stiffness;

    joint_.flags.set(JointFlag::SpringTarget, def_.spring_target.has_value());
    joint_.spring_target = def_.spring_target.value_or(0);
    if (allow("spring_target", def_.spring_target.has_value(), has(takes::spring) && !is_target) && !sprung)
      throw Error("spring_target", "needs a spring");
    check_between("spring_target", joint_.spring_target, has(takes::length) ? 0 : -widest_coordinate(),
                  widest_coordinate());

    Spring& linear = joint_.linkage.linear_spring = def_.linear_spring.value_or(Spring{});
    joint_.flags.set(JointFlag::LinearSpring,
                     allow("linear_spring", def_.linear_spring.has_value(), has(takes::linear_spring)));
    check_between("linear_spring.hertz", linear.hertz, 0, 1e6f);
    check_between("linear_spring.damping_ratio", linear.damping_ratio, 0, 1e6f);
  }

  void set_length() const {
    if (!allow("length", def_.length.has_value(), has(takes::length)) && !has(takes::length)) return;
    const float given = def_.length.value_or(0);
    check_between("length", given, 0, 2 * tolerances_.range);
    joint_.length = max(given, tolerances_.smallest);
  }

  void set_forces() const {
    Linkage& linkage = joint_.linkage;
    allow("max_force", def_.max_force.has_value(), has(takes::forces));
    allow("max_torque", def_.max_torque.has_value(), has(takes::forces));
    allow("velocity", def_.velocity != Vec2{}, has(takes::velocity));
    allow("angular_velocity", def_.angular_velocity != 0, has(takes::velocity));
    linkage.max_force = def_.linear_spring ? largest_amount : 0;
    if (!has(takes::forces)) return;
    if (def_.type == JointType::Friction && !def_.max_force && !def_.max_torque)
      throw Error("max_force", "a friction joint needs a bound on its force or on its torque");
    const float usual = def_.type == JointType::Drive ? Motor{}.max_force : 0;
    linkage.max_force = def_.max_force.value_or(usual);
    linkage.velocity = def_.velocity;
    joint_.motor = {def_.angular_velocity, def_.max_torque.value_or(usual)};
    joint_.flags.set(JointFlag::Motor);
    check_between("max_force", linkage.max_force, 0, largest_amount);
    check_between("max_torque", joint_.motor.max_force, 0, largest_amount);
    check_within("velocity", def_.velocity, tolerances_.top_speed);
    check_within("angular_velocity", def_.angular_velocity, top_spin);
    if (def_.linear_spring && def_.velocity != Vec2{})
      throw Error("velocity", "a drive joint has this or a linear spring, and not both");
    if (joint_.flags.has(JointFlag::Spring) && def_.angular_velocity != 0)
      throw Error("angular_velocity", "a drive joint has this or a spring, and not both");
  }

  void set_ratio() const {
    if (!allow("ratio", def_.ratio.has_value(), has(takes::ratio)) && !has(takes::ratio)) return;
    const bool is_rack = def_.type == JointType::Rack;
    if (is_rack && !def_.ratio) throw Error("ratio", "a rack needs one: its pinion's radius, with a sign");
    const float ratio = joint_.linkage.ratio = def_.ratio.value_or(1);
    const float unit = is_rack ? tolerances_.meter : 1;
    check_between("ratio", ratio, def_.type == JointType::Pulley ? unit / highest_ratio : -highest_ratio * unit,
                  highest_ratio * unit);
    if (abs(ratio) < unit / highest_ratio)
      throw Error("ratio", "must be at least " + text_of(unit / highest_ratio) + " in size");
  }

  void set_ratchet() const {
    joint_.flags.set(JointFlag::Ratchet, allow("ratchet", def_.ratchet, def_.type == JointType::Gear));
    if (def_.tooth < 0) throw Error("tooth", "must not be negative");
    check_between("tooth", def_.tooth, def_.tooth > 0 ? 1e-4f : 0, largest_angle);
    if (def_.tooth > 0 && !def_.ratchet) throw Error("tooth", "needs a ratchet");
    joint_.linkage.tooth = def_.tooth;
    if (!def_.ratchet) return;
    if (def_.limits) throw Error("limits", "a ratchet has none");
    joint_.flags.set(JointFlag::Limits);
    joint_.limits = {0, huge};
  }

  void set_grounds() const {
    const bool is_pulley = def_.type == JointType::Pulley;
    for (const auto& [name, point] : {std::pair("ground_a", def_.ground_a), std::pair("ground_b", def_.ground_b)}) {
      if (!allow(name, point.has_value(), is_pulley) && is_pulley) throw Error(name, "a pulley needs one");
      check_within(name, point.value_or(Vec2{}), tolerances_.range);
    }
    joint_.linkage.ground_a = def_.ground_a.value_or(Vec2{});
    joint_.linkage.ground_b = def_.ground_b.value_or(Vec2{});
  }

  JointRecord& joint_;
  const JointDef& def_;
  const Tolerances& tolerances_;
};

}  // namespace

void configure_joint(JointRecord& joint, const JointDef& definition, const Tolerances& tolerances) {
  if (definition.type > JointType::Slot) throw Error("type", "is not a joint type");
  joint.type = definition.type;
  joint.tag = definition.tag;
  joint.flags.set(JointFlag::Collide, definition.collide || joint.type == JointType::Target);
  JointConfigurer(joint, definition, tolerances).run();
}

void configure_motor(JointRecord& joint, const std::optional<Motor>& given, const Tolerances& tolerances) {
  if (given && !has_setting(joint.type, takes::motor)) refuse_setting("motor", joint.type);
  // These keep their torque in the motor's place.
  if (has_setting(joint.type, takes::forces)) return;
  const Motor motor = given.value_or(joint.type == JointType::Target ? Motor{} : Motor{0, 0});
  check_within("motor.speed", motor.speed, max(tolerances.top_speed, top_spin));
  check_between("motor.max_force", motor.max_force, 0, largest_amount);
  joint.motor = motor;
  joint.flags.set(JointFlag::Motor, given.has_value());
}

std::optional<Motor> motor_of(const JointRecord& joint) {
  if (!joint.flags.has(JointFlag::Motor) || has_setting(joint.type, takes::forces)) return std::nullopt;
  return joint.motor;
}

JointDef settings_of(const JointRecord& joint) {
  const auto when = [](bool present, auto value) { return present ? std::optional(value) : std::nullopt; };
  const Linkage& linkage = joint.linkage;
  const bool is_planar = has_setting(joint.type, takes::forces);
  const bool is_ratchet = joint.flags.has(JointFlag::Ratchet);
  return {.type = joint.type,
          .length = when(joint.length > 0, joint.length),
          .limits = when(joint.flags.has(JointFlag::Limits) && !is_ratchet, joint.limits),
          .motor = motor_of(joint),
          .spring = when(joint.flags.has(JointFlag::Spring), joint.spring),
          .collide = joint.flags.has(JointFlag::Collide),
          .break_force = joint.break_force,
          .break_torque = joint.break_torque,
          .tag = joint.tag,
          .spring_target = when(joint.flags.has(JointFlag::SpringTarget), joint.spring_target),
          .stiffness = joint.stiffness,
          .linear_spring = when(joint.flags.has(JointFlag::LinearSpring), linkage.linear_spring),
          .max_force = when(is_planar, linkage.max_force),
          .max_torque = when(is_planar, joint.motor.max_force),
          .velocity = linkage.velocity,
          .angular_velocity = is_planar ? joint.motor.speed : 0,
          .ratio = when(linkage.ratio != 0, linkage.ratio),
          .ratchet = is_ratchet,
          .tooth = linkage.tooth,
          .ground_a = when(joint.type == JointType::Pulley, linkage.ground_a),
          .ground_b = when(joint.type == JointType::Pulley, linkage.ground_b)};
}

float angle_of(const Objects& objects, const JointRecord& joint) {
  const Rotation a = frame_of(objects, joint.ends[0]).rotation;
  const Rotation b = frame_of(objects, joint.ends[1]).rotation;
  if (joint.type != JointType::Gear) return joint.with_turns(angle_of(inverse(a) * b));
  const auto since = [](float phase, Rotation now) { return angle_of(inverse(rotation_of(phase)) * now); };
  return joint.winding + (since(joint.linkage.phases.y, b) - joint.linkage.ratio * since(joint.linkage.phases.x, a));
}

}  // namespace carom::core
