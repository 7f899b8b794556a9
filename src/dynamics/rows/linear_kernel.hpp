// Sums rows into a `LinearSystem`, factors it as L D L^T, and solves it.
#pragma once

#include "base/lanes/doubles.hpp"
#include "dynamics/rows/linear_system.hpp"

CAROM_LANES_BEGIN

struct LaneBlock {
  Doubles x, y, w;
};

CAROM_INLINE Doubles get(const PaddedTriple& source) { return load_doubles(&source); }
CAROM_INLINE LaneBlock get(const Block& source) { return {get(source[0]), get(source[1]), get(source[2])}; }
CAROM_INLINE void set(Block& target, const LaneBlock& value) {
  store(target.data(), value.x);
  store(&target[1], value.y);
  store(&target[2], value.w);
}
CAROM_INLINE void add_to(Block& target, const LaneBlock& value) {
  const LaneBlock old = get(target);
  set(target, {old.x + value.x, old.y + value.y, old.w + value.w});
}
CAROM_INLINE void take_from(Block& target, const LaneBlock& value) {
  const LaneBlock old = get(target);
  set(target, {old.x - value.x, old.y - value.y, old.w - value.w});
}
CAROM_INLINE Doubles times(const LaneBlock& block, double x, double y, double w) {
  return x * block.x + y * block.y + w * block.w;
}
/// `left` times the transpose of `right`.
CAROM_INLINE LaneBlock times_transposed(const LaneBlock& left, const Block& right) {
  return {times(left, right[0].x, right[1].x, right[2].x), times(left, right[0].y, right[1].y, right[2].y),
          times(left, right[0].w, right[1].w, right[2].w)};
}
CAROM_INLINE LaneBlock outer(const Triple& column_factors, Doubles column) {
  return {column_factors.x * column, column_factors.y * column, column_factors.w * column};
}

/// A pulley's row, whose direction differs between its bodies.
inline void add_split_row(const Row& row, const RowRun& run, double impulse, double gain, LinearSystem& system) {
  const Triple a{row.direction_a().x, row.direction_a().y, row.arm_a};
  const Triple b{row.direction.x, row.direction.y, row.arm_b};
  const Doubles on_a = doubles(a.x, a.y, a.w, 0);
  const Doubles on_b = doubles(b.x, b.y, b.w, 0);
  store(&system.changes[run.a], get(system.changes[run.a]) - impulse * on_a);
  store(&system.changes[run.b], get(system.changes[run.b]) + impulse * on_b);
  if (gain == 0) return;
  add_to(system.diagonals[run.a], outer(a, gain * on_a));
  add_to(system.diagonals[run.b], outer(b, gain * on_b));
  if (run.block != none)
    take_from(system.blocks[run.block], run.is_a_first ? outer(a, gain * on_b) : outer(b, gain * on_a));
}

// A row's direction and its two arms lie side by side, so four products give all that it adds to three blocks.
template <bool Refactor>
CAROM_INLINE void add_rows(const Row* rows, LinearSystem& system) {
  PaddedTriple* const changes = system.changes.data();
  Block* const diagonals = system.diagonals.data();
  Block* const blocks = system.blocks.data();
  const Doubles zero = doubles(0, 0, 0, 0);
  const RowTerm* term = system.terms.data();
  const Row* row = rows;
  for (const RowRun& run : system.runs) {
    const Row* const end = rows + run.end;
    if (run.is_split) [[unlikely]] {
      for (; row != end; ++row, ++term)
        add_split_row(*row, run, term->gain * term->lack + term->push, Refactor ? term->gain : 0, system);
      continue;
    }
    Doubles impulse = zero;
    Doubles by_x = zero, by_y = zero, by_a = zero, by_b = zero;
    do {
      const Doubles jacobian = load_doubles(&row->direction);
      impulse = impulse + (term->gain * term->lack + term->push) * jacobian;
      if (Refactor) {
        const Doubles pull = term->gain * jacobian;
        by_x = by_x + row->direction.x * pull;
        by_y = by_y + row->direction.y * pull;
        by_a = by_a + row->arm_a * pull;
        by_b = by_b + row->arm_b * pull;
      }
      ++term;
    } while (++row != end);
    Block& on_a = diagonals[run.a];
    Block& on_b = diagonals[run.b];
    const u32 block = run.block;
    const bool is_a_first = run.is_a_first;
    PaddedTriple& change_b = changes[run.b];
    store(changes + run.a, get(changes[run.a]) - impulse);
    store(&change_b, get(change_b) + with_last_two_swapped(impulse));
    if (!Refactor) continue;
    const Doubles x_on_b = with_last_two_swapped(by_x);
    const Doubles y_on_b = with_last_two_swapped(by_y);
    add_to(on_a, {by_x, by_y, by_a});
    add_to(on_b, {x_on_b, y_on_b, with_last_two_swapped(by_b)});
    if (block == none) continue;
    if (is_a_first) {
      take_from(blocks[block], {x_on_b, y_on_b, with_last_two_swapped(by_a)});
    } else {
      take_from(blocks[block], {by_x, by_y, by_b});
    }
  }
}

/// A factored diagonal block: the inverse pivots, and the entries of L below them.
struct Pivots {
  double x, xy, xw, y, yw, w;
};

CAROM_INLINE Pivots pivots_in(const Block& d) { return {d[0].x, d[0].y, d[0].w, d[1].y, d[1].w, d[2].w}; }

// No pivot is less than the body's own mass, except by rounding. They are found from the leading minors, so
// that no division waits for another.
CAROM_INLINE Pivots factor_diagonal(Block& d, const Triple& least) {
  const auto at_least = [](double value, double bound) { return value > bound ? value : bound; };
  const double xx = at_least(d[0].x, least.x);
  const double minor = at_least(xx * d[1].y - d[0].y * d[0].y, xx * least.y);
  const double left = xx * d[1].w - d[0].y * d[0].w;
  const double last = (xx * d[2].w - d[0].w * d[0].w) * minor - left * left;
  const double inverse_minor = 1 / minor;
  Pivots p;
  p.w = xx * minor / at_least(last, least.w * (xx * minor));
  p.x = 1 / xx;
  p.y = xx * inverse_minor;
  p.xy = d[0].y * p.x;
  p.xw = d[0].w * p.x;
  p.yw = left * inverse_minor;
  d[0].x = p.x, d[0].y = p.xy, d[0].w = p.xw, d[1].y = p.y, d[1].w = p.yw, d[2].w = p.w;
  return p;
}

CAROM_INLINE LaneBlock scaled(const LaneBlock& block, const Pivots& p) {
  return {p.x * block.x, p.y * block.y, p.w * block.w};
}

// The blocks below the diagonal are left as L D. The right side is carried forward in the same pass.
template <bool Refactor>
CAROM_INLINE void eliminate(LinearSystem& system) {
  PaddedTriple* const changes = system.changes.data();
  Block* const diagonals = system.diagonals.data();
  Block* const blocks = system.blocks.data();
  const Triple* const masses = system.masses.data();
  const BlockPattern::Entry* const entries = system.pattern.entries.data();
  const BlockPattern::Update* const updates = system.pattern.updates.data();
  u32 entry = 0;
  u32 update = 0;
  for (const BlockPattern::Column column : system.pattern.columns) {
    Block& diagonal = diagonals[column.body];
    const Pivots p = Refactor ? factor_diagonal(diagonal, masses[column.body]) : pivots_in(diagonal);
    Triple& own = changes[column.body];
    const double x = own.x;
    const double y = own.y - p.xy * x;
    const double w = own.w - (p.xw * x + p.yw * y);
    own.y = y;
    own.w = w;
    for (; entry < column.entries_end; ++entry) {
      const auto [other, index] = entries[entry];
      LaneBlock block = get(blocks[index]);
      if (Refactor) {
        block.y = block.y - p.xy * block.x;
        block.w = block.w - p.xw * block.x - p.yw * block.y;
        set(blocks[index], block);
      }
      const LaneBlock lower = scaled(block, p);
      if (Refactor) take_from(diagonals[other], times_transposed(lower, blocks[index]));
      store(changes + other, get(changes[other]) - times(lower, x, y, w));
    }
    for (; Refactor && update < column.updates_end; ++update) {
      const auto [early, late, between] = updates[update];
      take_from(blocks[between], times_transposed(scaled(get(blocks[late]), p), blocks[early]));
    }
  }
}

CAROM_INLINE void substitute_back(LinearSystem& system) {
  PaddedTriple* const changes = system.changes.data();
  const BlockPattern& pattern = system.pattern;
  u32 entry = pattern.entries.size();
  for (u32 index = pattern.columns.size(); index-- > 0;) {
    const u32 body = pattern.columns[index].body;
    double x = changes[body].x;
    double y = changes[body].y;
    double w = changes[body].w;
    for (const u32 first = index == 0 ? 0 : pattern.columns[index - 1].entries_end; entry > first;) {
      const Block& block = system.blocks[pattern.entries[--entry].block];
      const Triple& other = changes[pattern.entries[entry].body];
      // `other.x` is the last to be known.
      const auto less = [&](double sum, const Triple& column) {
        return ((sum - column.w * other.w) - column.y * other.y) - column.x * other.x;
      };
      x = less(x, block[0]);
      y = less(y, block[1]);
      w = less(w, block[2]);
    }
    const Pivots p = pivots_in(system.diagonals[body]);
    changes[body].padding = 0;
    changes[body].w = w = p.w * w;
    changes[body].y = y = p.y * y - p.yw * w;
    changes[body].x = p.x * x - p.xw * w - p.xy * y;
  }
}

/// What a row's direction and arms multiply to give its speed. The paddings must be 0.
CAROM_INLINE Doubles relative(const PaddedTriple& a, const PaddedTriple& b) {
  return with_last_two_swapped(get(b)) - get(a);
}

/// Calls `take(row, term, speed)` with each row's speed at the velocities that `ends_of(run, first_row)` points to.
template <class AnyRow, class EndsOf, class Take>
CAROM_INLINE void for_each_speed(AnyRow* rows, LinearSystem& system, EndsOf ends_of, Take take) {
  RowTerm* term = system.terms.data();
  AnyRow* row = rows;
  for (const RowRun& run : system.runs) {
    const auto [a, b] = ends_of(run, *row);
    AnyRow* const end = rows + run.end;
    if (run.is_split) [[unlikely]] {
      for (; row != end; ++row) take(*row, *term++, row->along(*a, *b));
      continue;
    }
    const Doubles velocities = relative(*a, *b);
    do take(*row, *term++, dot(load_doubles(&row->direction), velocities));
    while (++row != end);
  }
}

inline void measure_lacks(const Row* rows, LinearSystem& system) {
  const PaddedTriple* const starts = system.starts.data();
  for_each_speed(
      rows, system, [&](const RowRun&, const Row& row) { return std::pair(starts + row.a, starts + row.b); },
      [](const Row& row, RowTerm& term, double speed) {
        term.lack = row.target - speed;
        term.gain = row.bound == Bound::Between ? row.gain : 0;
        term.push = 0;
      });
}

CAROM_INLINE void set_impulses(Row* rows, LinearSystem& system) {
  const PaddedTriple* const changes = system.changes.data();
  for_each_speed(
      rows, system, [&](const RowRun& run, const Row&) { return std::pair(changes + run.a, changes + run.b); },
      [](Row& row, RowTerm& term, double speed) {
        term.miss = term.lack - speed;
        row.impulse = term.gain * term.miss + term.push;
      });
}

inline void solve_linear(Row* rows, LinearSystem& system, bool refactor) {
  const Doubles zero = doubles(0, 0, 0, 0);
  for (PaddedTriple& change : system.changes) store(&change, zero);
  if (refactor) {
    for (Block& block : system.blocks) set(block, {zero, zero, zero});
    set(system.diagonals[system.ground], {zero, zero, zero});
    for (const BlockPattern::Column column : system.pattern.columns) {
      const Triple mass = system.masses[column.body];
      set(system.diagonals[column.body],
          {doubles(mass.x, 0, 0, 0), doubles(0, mass.y, 0, 0), doubles(0, 0, mass.w, 0)});
    }
    add_rows<true>(rows, system);
    eliminate<true>(system);
  } else {
    add_rows<false>(rows, system);
    eliminate<false>(system);
  }
  substitute_back(system);
  store(&system.changes[system.ground], zero);
  set_impulses(rows, system);
}

// NOLINTNEXTLINE(misc-definitions-in-headers): one source file includes this for each width
const LinearKernels linear_kernels{measure_lacks, solve_linear};

CAROM_LANES_END
