#include "dynamics/rows/gauss_seidel.hpp"

namespace carom::core {

void GaussSeidel::add_states(const RowSystem& system) {
  const u32 first = states_.size();
  states_.resize(system.rows.size());
  for (u32 i = system.rows.size(); i-- > first;) {
    const Row& row = system.rows[i];
    const double inverse_mass = system.coupling(row, row);
    State& state = states_[i] = {inverse_mass, inverse_mass > 0 ? 1 / inverse_mass : 0, 0, 0, 0, 0};
    if (!row.paired) continue;
    state.coupling = system.coupling(row, system.rows[i + 1]);
    const double second = states_[i + 1].inverse_mass;
    const double left = std::max(second - state.coupling * state.mass * state.coupling, 1e-9 * second);
    state.second_mass = left > 0 ? 1 / left : 0;
  }
}

// The rows of a contact or a joint follow each other, so their two bodies' velocities stay in registers.
double GaussSeidel::pass(RowSystem& system) {
  if (states_.size() < system.rows.size()) add_states(system);
  for (RowBody& body : system.bodies) body.earlier = body.velocity;
  double largest = 0;
  State* state = states_.data();
  Row* const end = system.rows.end();
  for (Row* row = system.rows.begin(); row != end;) {
    const u32 index_a = row->a;
    const u32 index_b = row->b;
    RowBody& a = system.bodies[index_a];
    RowBody& b = system.bodies[index_b];
    Triple on_a = a.velocity;
    Triple on_b = b.velocity;
    for (; row != end && row->a == index_a && row->b == index_b; ++row, ++state) {
      if (row->loads > 0) row->low = -(row->high = system.grip_of(*row));
      double lack = row->target - row->along(on_a, on_b);
      if (row->paired) {
        // Allowing for the next row's share solves the two exactly, or a box that lands flat would be sent spinning.
        const Row& next = row[1];
        const double step =
            (next.target - next.along(on_a, on_b) - state->coupling * state->mass * lack) * state->second_mass;
        lack -= state->coupling * (within_bounds(next.impulse + step, next) - next.impulse);
      }
      const double impulse = within_bounds(row->impulse + state->mass * lack, *row);
      const double step = state->step = impulse - std::exchange(row->impulse, impulse);
      const Point linear = step * row->direction;
      const Point linear_a = row->is_split ? step * row->direction_a() : linear;
      on_a = on_a -
             Triple{a.inverse_mass * linear_a.x, a.inverse_mass * linear_a.y, a.inverse_inertia * row->arm_a * step};
      on_b = on_b + Triple{b.inverse_mass * linear.x, b.inverse_mass * linear.y, b.inverse_inertia * row->arm_b * step};
      const double speed = std::fabs(step * state->inverse_mass);
      largest = speed > largest ? speed : largest;
    }
    a.velocity = on_a;
    b.velocity = on_b;
  }
  return largest * largest;
}

void GaussSeidel::accelerate(RowSystem& system) {
  double agreement = 0;
  for (const State& state : states_) agreement += state.inverse_mass * state.step * state.momentum;
  const double kept = std::exchange(moving_, true) && agreement >= 0 ? 1 : 0;
  for (u32 i = 0; i < states_.size(); ++i)
    system.rows[i].impulse += states_[i].momentum = kept * (states_[i].momentum + states_[i].step);
  for (RowBody& body : system.bodies) {
    body.momentum = kept * (body.momentum + (body.velocity - body.earlier));
    body.velocity = body.velocity + body.momentum;
  }
}

void GaussSeidel::rein_in(RowSystem& system) {
  double wanted = 0;
  double given = 0;
  for (const Row& row : system.rows) {
    const double start = system.start_speed_of(row);
    wanted += row.impulse * (row.target - start);
    given += row.impulse * (system.speed_of(row) - start);
  }
  if (wanted < given) system.scale_solution(wanted > 0 ? wanted / given : 0);
}

}  // namespace carom::core
