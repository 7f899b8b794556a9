#include "dynamics/rows/gauss_seidel.hpp"

namespace carom::core {

double GaussSeidel::pass(RowSystem& system) {
  for (u32 i = states_.size(); i < system.rows.size(); ++i) {
    const double inverse_mass = system.coupling(system.rows[i], system.rows[i]);
    states_.push_back({inverse_mass, inverse_mass > 0 ? 1 / inverse_mass : 0, 0, 0});
  }
  for (RowBody& body : system.bodies) body.earlier = body.velocity;
  double largest = 0;
  const auto settle = [&](u32 index, double wanted) {
    Row& row = system.rows[index];
    const double step = states_[index].step = std::clamp(wanted, row.low, row.high) - row.impulse;
    if (step == 0) return;
    row.impulse += step;
    system.push(row, step);
    const double speed = step * states_[index].inverse_mass;
    largest = std::max(largest, speed * speed);
  };
  for (u32 i = 0; i < system.rows.size(); ++i) {
    Row& row = system.rows[i];
    if (row.loads > 0) row.low = -(row.high = system.grip_of(row));
    if (row.low == row.high) {
      settle(i, 0);
      continue;
    }
    double lack = row.target - system.speed_of(row);
    if (row.paired) {
      // Allowing for the next row's share solves the two exactly, or a box that lands flat would be sent spinning.
      const Row& next = system.rows[i + 1];
      const double coupling = system.coupling(row, next);
      const double ratio = coupling * states_[i].mass;
      const double left = std::max(states_[i + 1].inverse_mass - ratio * coupling, 1e-9 * states_[i + 1].inverse_mass);
      const double step = left > 0 ? (next.target - system.speed_of(next) - ratio * lack) / left : 0;
      lack -= coupling * (std::clamp(next.impulse + step, next.low, next.high) - next.impulse);
    }
    settle(i, row.impulse + states_[i].mass * lack);
  }
  return largest;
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
