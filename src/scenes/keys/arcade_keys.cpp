// The keys of arcade bodies, and of wrapping.
#include "scenes/keys/keys.hpp"

namespace carom::io {
namespace {

std::optional<float> real_or_none(Value value) { return value.is_null() ? std::nullopt : std::optional(value.real()); }

const Form& amount_or_null() {
  static const Form form = or_null(forms().amount);
  return form;
}

const Table<Car>& car_table() {
  const CommonForms& f = forms();
  static const Table<Car> table(
      "car",
      {
          {{"engine_power", &f.amount, "The acceleration at full throttle."},
           [](Car& c, Value v) { c.engine_power = v.real(); }},
          {{"turn_rate", &f.degrees, "In degrees/s."}, [](Car& c, Value v) { c.turn_rate = v.radians(); }},
          {{"grip", &f.amount, "Per second: how fast sideways speed dies away."},
           [](Car& c, Value v) { c.grip = v.real(); }},
          {{"drag", &f.amount, "Per second: how fast forward speed dies away."},
           [](Car& c, Value v) { c.drag = v.real(); }},
          {{"throttle", &pedal_form(), "Negative brakes, and then reverses."},
           [](Car& c, Value v) { c.throttle = v.real(); }},
          {{"steering", &pedal_form(), "Positive raises the angle."}, [](Car& c, Value v) { c.steering = v.real(); }},
          {{"drift", &f.flag, "The velocity keeps the old heading through a turn, so that low grip slides."},
           [](Car& c, Value v) { c.drift = v.flag(); }},
          {{"skid_speed", &f.amount, "The sideways speed above which it skids."},
           [](Car& c, Value v) { c.skid_speed = v.real(); }},
      });
  return table;
}

const Table<Character>& character_table() {
  const CommonForms& f = forms();
  static const Form slope{.kind = Kind::Number, .low = 0, .high = 85};
  static const Table<Character> table(
      "character",
      {
          {{"max_slope", &slope, "The steepest that it walks on, in degrees."},
           [](Character& c, Value v) { c.max_slope = v.radians(); }},
          {{"step_height", &f.amount, "The highest stair that it takes."},
           [](Character& c, Value v) { c.step_height = v.real(); }},
          {{"snap", &f.amount, "It keeps to ground that falls away by this much."},
           [](Character& c, Value v) { c.snap = v.real(); }},
          {{"corner_correction", &f.amount, "When it jumps into a ceiling by no more than this, it is moved aside."},
           [](Character& c, Value v) { c.corner_correction = v.real(); }},
          {{"push_force", &f.amount, "The most with which it pushes dynamic bodies."},
           [](Character& c, Value v) { c.push_force = v.real(); }},
          {{"immovable", &f.flag, "No dynamic body or joint moves it."},
           [](Character& c, Value v) { c.immovable = v.flag(); }},
      });
  return table;
}

const Table<Platformer>& platformer_table() {
  const CommonForms& f = forms();
  using P = Platformer;
  static const Table<P> table(
      "platformer",
      {
          {{"run_speed", &f.amount, "In units/s."}, [](P& p, Value v) { p.run_speed = v.real(); }},
          {{"jump_height", &f.amount, "With the button held."}, [](P& p, Value v) { p.jump_height = v.real(); }},
          {{"run_up_time", &f.amount, "From standing to the run speed."},
           [](P& p, Value v) { p.run_up_time = v.real(); }},
          {{"stop_time", &f.amount, "From the run speed to standing."}, [](P& p, Value v) { p.stop_time = v.real(); }},
          {{"air_control", &f.amount, "The share of those accelerations that it has in the air."},
           [](P& p, Value v) { p.air_control = v.real(); }},
          {{"jump_cut", &f.fraction, "The share of its rising speed that is left when the button is let go."},
           [](P& p, Value v) { p.jump_cut = v.real(); }},
          {{"coyote_time", &f.amount, "A jump still counts this long after leaving the ground."},
           [](P& p, Value v) { p.coyote_time = v.real(); }},
          {{"jump_buffer", &f.amount, "A jump counts when pressed this long before landing."},
           [](P& p, Value v) { p.jump_buffer = v.real(); }},
          {{"wall_jump", &f.vector, "The speeds away from a wall and upward."},
           [](P& p, Value v) { p.wall_jump = v.vector(); }},
          {{"wall_jump_time", &f.amount, "How long a wall jump overrules steering."},
           [](P& p, Value v) { p.wall_jump_time = v.real(); }},
          {{"ladders", &f.names, "The layers whose triggers can be climbed. Otherwise the ladders of the levels."}},
          {{"climb_speed", &f.amount, "As a share of the run speed."}, [](P& p, Value v) { p.climb_speed = v.real(); }},
          {{"crouch_speed", &f.amount, "As a share of the run speed."},
           [](P& p, Value v) { p.crouch_speed = v.real(); }},
          {{"crouch_depth", &f.amount, "By how much crouching lowers the top of its first collider."},
           [](P& p, Value v) { p.crouch_depth = v.real(); }},
          {{"swim_speed", &f.amount, "As a share of the run speed."}, [](P& p, Value v) { p.swim_speed = v.real(); }},
          {{"stroke", &f.amount, "The share of a jump's speed that the button gives under water."},
           [](P& p, Value v) { p.stroke = v.real(); }},
          {{"pump", &f.amount, "The share of its weight with which the stick pumps a swing."},
           [](P& p, Value v) { p.pump = v.real(); }},
          {{"slip_friction", &f.amount, "It slips on ground with less friction than this."},
           [](P& p, Value v) { p.slip_friction = v.real(); }},
      });
  return table;
}

const Table<PlatformerInput>& input_table() {
  using I = PlatformerInput;
  static const Table<I> table(
      "input", {
                   {{"move", &pedal_form(), "Along x."}, [](I& i, Value v) { i.move = v.real(); }},
                   {{"jump", &forms().flag, "Whether the button is held."}, [](I& i, Value v) { i.jump = v.flag(); }},
                   {{"up", &forms().flag, "Climbs and swims up."}, [](I& i, Value v) { i.up = v.flag(); }},
                   {{"down", &forms().flag, "Crouches, climbs down, and with jump drops through a platform."},
                    [](I& i, Value v) { i.down = v.flag(); }},
               });
  return table;
}

template <class Part>
void read_part(std::optional<Part>& part, const Table<Part>& table, Value value) {
  part = value.is_null() ? std::nullopt : std::optional(table.read_over(value, part.value_or(Part{})));
}

struct ArcadeDraft : ArcadeDef {
  NamedWorld& named;
};

const Table<ArcadeDraft>& arcade_table() {
  const CommonForms& f = forms();
  using D = ArcadeDraft;
  static const Form car = or_null(car_table().form()), character = or_null(character_table().form()),
                    platformer = or_null(platformer_table().form());
  static const Table<D> table(
      "arcade",
      {
          {{"acceleration", &f.vector, "Arcade: added to gravity."},
           [](D& d, Value v) { d.acceleration = v.vector(); }},
          {{"thrust", &f.number, "Arcade: an acceleration along its heading."},
           [](D& d, Value v) { d.thrust = v.real(); }},
          {{"max_speed", &amount_or_null(), "Arcade: caps its speed while it has thrust, and a car's."},
           [](D& d, Value v) { d.max_speed = real_or_none(v); }},
          {{"max_fall_speed", &amount_or_null(), "Arcade: caps its falling speed."},
           [](D& d, Value v) { d.max_fall_speed = real_or_none(v); }},
          {{"wall_slide_speed", &amount_or_null(), "Arcade: caps its falling speed while it touches a wall."},
           [](D& d, Value v) { d.wall_slide_speed = real_or_none(v); }},
          {{"impact_threshold", &f.amount, "Arcade: the least closing speed that reports an impact."},
           [](D& d, Value v) { d.impact_threshold = v.real(); }},
          {{"keep_platform_speed", &f.flag, "Arcade: it takes along the speed of what carried it."},
           [](D& d, Value v) { d.keep_platform_speed = v.flag(); }},
          {{"keep_wall_speed", &f.flag, "Arcade: its speed toward a wall is not lost."},
           [](D& d, Value v) { d.keep_wall_speed = v.flag(); }},
          {{"ignore_zones", &f.flag, "Arcade: it feels no zone."}, [](D& d, Value v) { d.ignore_zones = v.flag(); }},
          {{"attachment", &f.vector_or_null, "Arcade: it stays this far from its parent, without turning."},
           [](D& d, Value v) { d.attachment = v.is_null() ? std::nullopt : std::optional(v.vector()); }},
          {{"car", &car, "Arcade: it drives."}, [](D& d, Value v) { read_part(d.car, car_table(), v); }},
          {{"character", &character, "Arcade: it walks on slopes and steps."},
           [](D& d, Value v) { read_part(d.character, character_table(), v); }},
          {{"platformer", &platformer, "Arcade: it runs and jumps by its input."},
           [](D& d, Value v) {
             if (!d.platformer) d.platformer = Platformer{.ladders = level_ladders(d.named)};
             read_part(d.platformer, platformer_table(), v);
             if (d.platformer && v.has("ladders")) d.platformer->ladders = d.named.layers(v.find("ladders"));
           }},
      });
  return table;
}

const Table<Wrap>& area_table() {
  static const Form corners{
      .kind = Kind::List, .title = "[[x, y], [x, y]]", .item = &forms().vector, .fewest = 2, .most = 2};
  static const Table<Wrap> table(
      "wrap", {
                  {{"screen", &corners, "Once it has wholly left this area it comes back in at the opposite edge."},
                   [](Wrap& w, Value v) { w = {WrapMode::Screen, {v.at(0).vector(), v.at(1).vector()}}; }},
                  {{"scroll", &corners, "When its position moves out of this area it jumps back by the area's size."},
                   [](Wrap& w, Value v) { w = {WrapMode::Scroll, {v.at(0).vector(), v.at(1).vector()}}; }},
              });
  return table;
}

}  // namespace

const Form& pedal_form() {
  static const Form form{.kind = Kind::Number, .low = -1, .high = 1};
  return form;
}

const Form& arcade_form() { return arcade_table().form(); }
const Form& input_form() { return input_table().form(); }
PlatformerInput read_input(Value object) { return input_table().read_over(object); }

bool read_arcade(NamedWorld& named, Value body, ArcadeDef& settings) {
  ArcadeDraft draft{settings, named};
  const bool any = arcade_table().read_own(body, draft);
  settings = draft;
  return any;
}

const Form& wrap_form() {
  static const Form form{.title = "true, false or an object", .alternatives = {&forms().flag, &area_table().form()}};
  return form;
}

Wrap read_wrap(Value value) {
  if (value.kind() == Kind::Flag) return {value.flag() ? WrapMode::World : WrapMode::None};
  const Wrap wrap = area_table().read_over(value);
  if (value.size() != 1) value.fail(R"(needs either "screen" or "scroll")");
  return wrap;
}

}  // namespace carom::io
