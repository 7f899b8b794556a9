// The fields of arcade settings, tilemaps and wrapping. As in layouts.hpp, their order and defaults are part of the
// file formats.
#pragma once

#include "bodies/objects.hpp"
#include "codec/wire.hpp"

namespace carom::core {

void layout(Of<Cell> /*type*/, auto&& field) {
  field("column", &Cell::column);
  field("row", &Cell::row);
}

void layout(Of<Bounds> /*type*/, auto&& field) {
  field("min", &Bounds::min);
  field("max", &Bounds::max);
}

void layout(Of<Wrap> /*type*/, auto&& field) {
  field("mode", &Wrap::mode);
  field("area", &Wrap::area);
}

void layout(Of<TileShape> /*type*/, auto&& field) {
  field("shape", &TileShape::shape);
  field("offset", &TileShape::offset);
  field("angle", &TileShape::angle);
}

void layout(Of<Tile> /*type*/, auto&& field) {
  field("form", &Tile::form);
  field("shapes", &Tile::shapes);
  field("collision_scale", &Tile::collision_scale);
  field("solid_sides", &Tile::solid_sides);
  field("material", &Tile::material);
  field("trigger", &Tile::trigger);
  field("tag", &Tile::tag);
}

void layout(Of<Contour> /*type*/, auto&& field) { field("points", &Contour::points); }

void layout(Of<CutTile> /*type*/, auto&& field) {
  field("cell", &CutTile::cell);
  field("outlines", &CutTile::outlines);
}

void layout(Of<Tilemap> /*type*/, auto&& field) {
  field("cell_size", &Tilemap::cell_size);
  field("first", &Tilemap::first);
  field("columns", &Tilemap::columns);
  field("cells", &Tilemap::cells);
  field("tiles", &Tilemap::tiles);
  field("cuts", &Tilemap::cuts);
}

void layout(Of<Car> /*type*/, auto&& field) {
  field("engine_power", &Car::engine_power);
  field("turn_rate", &Car::turn_rate);
  field("grip", &Car::grip);
  field("drag", &Car::drag);
  field("throttle", &Car::throttle);
  field("steering", &Car::steering);
  field("drift", &Car::drift);
  field("skid_speed", &Car::skid_speed);
}

void layout(Of<Character> /*type*/, auto&& field) {
  field("max_slope", &Character::max_slope);
  field("step_height", &Character::step_height);
  field("snap", &Character::snap);
  field("corner_correction", &Character::corner_correction);
  field("push_force", &Character::push_force);
  field("immovable", &Character::immovable);
}

void layout(Of<Platformer> /*type*/, auto&& field) {
  field("run_speed", &Platformer::run_speed);
  field("jump_height", &Platformer::jump_height);
  field("run_up_time", &Platformer::run_up_time);
  field("stop_time", &Platformer::stop_time);
  field("air_control", &Platformer::air_control);
  field("jump_cut", &Platformer::jump_cut);
  field("coyote_time", &Platformer::coyote_time);
  field("jump_buffer", &Platformer::jump_buffer);
  field("wall_jump", &Platformer::wall_jump);
  field("wall_jump_time", &Platformer::wall_jump_time);
  field("ladders", &Platformer::ladders);
  field("climb_speed", &Platformer::climb_speed);
  field("crouch_speed", &Platformer::crouch_speed);
  field("crouch_depth", &Platformer::crouch_depth);
  field("swim_speed", &Platformer::swim_speed);
  field("stroke", &Platformer::stroke);
  field("pump", &Platformer::pump);
  field("slip_friction", &Platformer::slip_friction);
}

void layout(Of<PlatformerInput> /*type*/, auto&& field) {
  field("move", &PlatformerInput::move);
  field("jump", &PlatformerInput::jump);
  field("up", &PlatformerInput::up);
  field("down", &PlatformerInput::down);
}

void layout(Of<ArcadeDef> /*type*/, auto&& field) {
  field("acceleration", &ArcadeDef::acceleration);
  field("thrust", &ArcadeDef::thrust);
  field("max_speed", &ArcadeDef::max_speed);
  field("max_fall_speed", &ArcadeDef::max_fall_speed);
  field("wall_slide_speed", &ArcadeDef::wall_slide_speed);
  field("impact_threshold", &ArcadeDef::impact_threshold);
  field("keep_platform_speed", &ArcadeDef::keep_platform_speed);
  field("keep_wall_speed", &ArcadeDef::keep_wall_speed);
  field("attachment", &ArcadeDef::attachment);
  field("car", &ArcadeDef::car);
  field("character", &ArcadeDef::character);
  field("platformer", &ArcadeDef::platformer);
  field("ignore_zones", &ArcadeDef::ignore_zones);
}

void layout(Of<ArcadeStatus> /*type*/, auto&& field) {
  field("grounded", &ArcadeStatus::grounded);
  field("on_ceiling", &ArcadeStatus::on_ceiling);
  field("wall", &ArcadeStatus::wall);
  field("crushed", &ArcadeStatus::crushed);
  field("skidding", &ArcadeStatus::skidding);
  field("climbing", &ArcadeStatus::climbing);
  field("crouching", &ArcadeStatus::crouching);
  field("support", &ArcadeStatus::support);
  field("support_point", &ArcadeStatus::support_point);
  field("support_normal", &ArcadeStatus::support_normal);
  field("swimming", &ArcadeStatus::swimming);
  field("swinging", &ArcadeStatus::swinging);
}

void layout(Of<PlatformerState> /*type*/, auto&& field) {
  field("input", &PlatformerState::input);
  field("jump_was_held", &PlatformerState::jump_was_held);
  field("jumping", &PlatformerState::jumping);
  field("coyote", &PlatformerState::coyote);
  field("buffer", &PlatformerState::buffer);
  field("overruled", &PlatformerState::overruled);
  field("standing_a", &PlatformerState::standing_a);
  field("standing_b", &PlatformerState::standing_b);
  field("standing_offset", &PlatformerState::standing_offset);
  field("inherited", &PlatformerState::inherited);
  field("inherited_rise", &PlatformerState::inherited_rise);
  field("given", &PlatformerState::given);
  field("wall_coyote", &PlatformerState::wall_coyote);
  field("last_wall", &PlatformerState::last_wall);
}

/// Without `body`.
void layout(Of<ArcadeBody> /*type*/, auto&& field) {
  field("settings", &ArcadeBody::settings);
  field("status", &ArcadeBody::status);
  field("support_given", &ArcadeBody::support_given);
  field("belt", &ArcadeBody::belt);
  field("platformer", &ArcadeBody::platformer);
  field("last_velocity", &ArcadeBody::last_velocity);
  field("ground_velocity", &ArcadeBody::ground_velocity);
  field("steep_face", &ArcadeBody::steep_face);
  field("slip", &ArcadeBody::slip);
  field("thrown", &ArcadeBody::thrown);
  field("soaked", &ArcadeBody::soaked);
  field("shove", &ArcadeBody::shove);
}

void layout(Of<ArcadeTouch> /*type*/, auto&& field) {
  field("a", &ArcadeTouch::a);
  field("b", &ArcadeTouch::b);
  field("tile", &ArcadeTouch::tile);
  field("side", &ArcadeTouch::side);
  field("point", &ArcadeTouch::point);
  field("normal", &ArcadeTouch::normal);
  field("speed", &ArcadeTouch::speed);
  field("impulse", &ArcadeTouch::impulse);
}

}  // namespace carom::core
