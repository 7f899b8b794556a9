#include "levels/rules/subject.hpp"

namespace carom::levels {

Subject subject_in(const Map& map, const Layer& layer, const Marks* own, const Tile* tile) {
  Subject subject{.own = own ? 1U : 0U,
                  .tile = tile,
                  .is_cell = layer.kind != LayerKind::Objects,
                  .is_value = layer.kind == LayerKind::Values && tile,
                  .is_intgrid_art = layer.is_intgrid_art};
  if (own) subject.scopes.push_back(own);
  if (tile) subject.scopes.push_back(&tile->set->marks);
  subject.first_layer = subject.scopes.size();
  subject.scopes.push_back(&layer.marks);
  for (u32 group = layer.group; group != core::none; group = map.layers[group].group) {
    subject.scopes.push_back(&map.layers[group].marks);
  }
  return subject;
}

Subject subject_of(const Map& map, const Layer& layer, const Stamp& stamp) {
  Subject subject = subject_in(map, layer, &stamp.tile->marks, stamp.tile);
  if (stamp.art) subject.art = &stamp.art->marks;
  return subject;
}

Subject subject_of(const Map& map, const Layer& layer, const Object& object) {
  return subject_in(map, layer, &object.marks, object.stamp.tile);
}

}  // namespace carom::levels
