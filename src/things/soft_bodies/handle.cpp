// The public `SoftBody`, the members of `World` that give one, and its drawing.
#include "things/lookup.hpp"
#include "things/soft_bodies/soft_bodies.hpp"

namespace carom {

using namespace core;
using namespace core::command;

namespace {

const Fabric& fabric_of(const SoftBody& body) { return *ThingReading<SoftBodies>(body).record().fabric; }

RigidPart motion_of(const SoftBody& body) {
  const StandardFloats floats;
  return rigid_part_of(fabric_of(body), body.nodes());
}

}  // namespace

SoftBody World::add_soft_body(const SoftBodyDef& soft_body) { return add_thing(*this, AddSoftBody{soft_body}); }
SoftBody World::soft_body(SoftBodyId id) const { return Access::handle(Access::engine(*this), id); }
std::vector<SoftBody> World::soft_bodies() const { return all_handles<SoftBodies>(*this); }

bool SoftBody::exists() const { return Access::is_current(*this) && holds<SoftBodies>(engine_->state, id_); }
void SoftBody::remove() const { send<RemoveSoftBody>(*this); }
Tag SoftBody::tag() const { return ThingReading<SoftBodies>(*this).record().tag; }
SoftMaterial SoftBody::material() const { return ThingReading<SoftBodies>(*this).record().material; }
Layers SoftBody::layer() const { return ThingReading<SoftBodies>(*this).record().layer; }
Layers SoftBody::mask() const { return ThingReading<SoftBodies>(*this).record().mask; }
bool SoftBody::awake() const { return ThingReading<SoftBodies>(*this).record().is_awake(); }
void SoftBody::set_material(const SoftMaterial& material) const { send<SetSoftMaterial>(*this, material); }
void SoftBody::set_layers(Layers layer, Layers mask) const { send<SetSoftLayers>(*this, layer, mask); }

Vec2 SoftBody::position() const { return motion_of(*this).center; }
Vec2 SoftBody::velocity() const { return motion_of(*this).velocity; }
float SoftBody::angular_velocity() const { return motion_of(*this).spin; }
void SoftBody::set_position(Vec2 position) const { send<MoveSoftBody>(*this, SoftMotion{.position = position}); }
void SoftBody::set_velocity(Vec2 velocity) const { send<MoveSoftBody>(*this, SoftMotion{.velocity = velocity}); }
void SoftBody::set_angular_velocity(float angular_velocity) const {
  send<MoveSoftBody>(*this, SoftMotion{.angular_velocity = angular_velocity});
}
void SoftBody::apply_impulse(Vec2 impulse, std::optional<Vec2> point) const {
  send<PushSoftBody>(*this, impulse, point);
}
int SoftBody::attach(BodyId body, Vec2 point, float radius) const {
  return send<AttachSoftBody>(*this, body, point, radius);
}
void SoftBody::detach(BodyId body) const { send<DetachSoftBody>(*this, body); }
std::vector<SoftBodyId> SoftBody::cut(Vec2 from, Vec2 to) const { return send<CutSoftBody>(*this, from, to); }

float SoftBody::mass() const {
  const StandardFloats floats;
  const float meter = Access::engine(*this).state.objects.tolerances.meter;
  return fabric_of(*this).area * material().density / (meter * meter);
}

float SoftBody::area() const {
  const StandardFloats floats;
  const Fabric& fabric = fabric_of(*this);
  float sum = 0;
  for (u32 loop = 0; loop < fabric.loops.size(); ++loop) sum += area_within(fabric.edges_of(loop), nodes());
  return sum;
}

std::span<const SoftNode> SoftBody::nodes() const {
  const ThingReading<SoftBodies> body(*this);
  return body.things.nodes[body.index];
}

SoftMesh SoftBody::mesh() const {
  const Fabric& fabric = fabric_of(*this);
  SoftMesh result{{fabric.places.begin(), fabric.places.end()}};
  for (const Weave& weave : fabric.weaves)
    result.triangles.insert(result.triangles.end(), weave.nodes.begin(), weave.nodes.end());
  return result;
}

std::vector<Contour> SoftBody::outlines() const {
  const Fabric& fabric = fabric_of(*this);
  const std::span<const SoftNode> all = nodes();
  std::vector<Contour> result(fabric.loops.size());
  for (u32 loop = 0; loop < result.size(); ++loop) {
    for (const SkinEdge& edge : fabric.edges_of(loop)) result[loop].points.push_back(all[edge.from].position);
  }
  return result;
}

bool SoftBody::contains(Vec2 point) const {
  const StandardFloats floats;
  const std::span<const SoftNode> all = nodes();
  int winding = 0;
  for (const SkinEdge& edge : fabric_of(*this).edges) {
    const Vec2 a = all[edge.from].position - point;
    const Vec2 b = all[edge.to].position - point;
    if ((a.y > 0) != (b.y > 0) && (cross(a, b) > 0) == (b.y > 0)) winding += b.y > 0 ? 1 : -1;
  }
  return winding > 0;
}

void SoftBodies::draw(const Sketch& sketch) const {
  for (u32 index = 0; sketch.options.soft_bodies && index < pool.end(); ++index) {
    if (!pool[index].slot.occupied() || !overlaps(pool[index].box, sketch.view)) continue;
    const Fabric& fabric = *pool[index].fabric;
    const std::span<const SoftNode> all = nodes[index];
    for (const Weave& weave : fabric.weaves) {
      std::array corners{all[weave.nodes[0]].position, all[weave.nodes[1]].position, all[weave.nodes[2]].position};
      if (cross(corners[1] - corners[0], corners[2] - corners[0]) < 0) std::swap(corners[1], corners[2]);
      sketch.draw.polygon(corners, 0, Ink::SoftBody);
    }
    for (const SkinEdge& edge : fabric.edges)
      sketch.line(all[edge.from].position, all[edge.to].position, Ink::SoftBody);
  }
}

}  // namespace carom
