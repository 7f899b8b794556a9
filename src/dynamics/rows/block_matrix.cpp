#include "dynamics/rows/block_matrix.hpp"

#include <functional>

namespace carom::core {

void BlockMatrix::reset(u32 bodies) {
  nodes_.fill(bodies, {});
  edges_.clear();
}

u32 BlockMatrix::join(u32 a, u32 b) {
  if (nodes_[b].degree < nodes_[a].degree) std::swap(a, b);
  for (u32* edge = &nodes_[a].first_edge; *edge != none;) {
    Edge& each = edges_[*edge];
    if (each.to == b) return *edge / 2;
    if (nodes_[each.to].rank == none) {
      edge = &each.next;
    } else {
      *edge = each.next;
    }
  }
  for (const auto& [from, to] : {std::pair(a, b), std::pair(b, a)}) {
    edges_.push_back({to, std::exchange(nodes_[from].first_edge, edges_.size())});
    ++nodes_[from].degree;
  }
  return edges_.size() / 2 - 1;
}

void BlockMatrix::enqueue(u32 body) {
  queue_.push_back(u64{nodes_[body].degree} << 32 | body);
  std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
}

void BlockMatrix::eliminate(u32 body) {
  nodes_[body].rank = columns_.size();
  const u32 first = entries_.size();
  for (u32 edge = nodes_[body].first_edge; edge != none; edge = edges_[edge].next) {
    const u32 other = edges_[edge].to;
    if (nodes_[other].rank != none) continue;
    entries_.push_back({other, edge / 2});
    --nodes_[other].degree;
  }
  columns_.push_back({body, entries_.size()});
  for (u32 p = first; p < entries_.size(); ++p) {
    for (u32 q = p + 1; q < entries_.size(); ++q) updates_.push_back(join(entries_[p].body, entries_[q].body));
  }
}

bool BlockMatrix::arrange(u64 most) {
  queue_.clear();
  columns_.clear();
  entries_.clear();
  updates_.clear();
  // Leaves need no queue: each is eliminated at once, followed by its neighbour if that becomes a leaf.
  for (u32 start = 0; start < nodes_.size(); ++start) {
    for (u32 body = start; nodes_[body].rank == none && nodes_[body].degree <= 1;) {
      const bool is_last = nodes_[body].degree == 0;
      eliminate(body);
      if (!is_last) body = entries_.back().body;
    }
  }
  for (u32 body = 0; body < nodes_.size(); ++body) {
    if (nodes_[body].rank == none) enqueue(body);
  }
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    const u64 key = queue_.pop_back();
    const auto body = static_cast<u32>(key);
    const u64 degree = key >> 32;
    if (nodes_[body].rank != none || nodes_[body].degree != degree) continue;
    if (entries_.size() + updates_.size() + degree * (degree + 1) / 2 > most) return false;
    const u32 first = entries_.size();
    eliminate(body);
    for (u32 p = first; p < entries_.size(); ++p) enqueue(entries_[p].body);
  }
  return true;
}

void BlockMatrix::start(std::span<const Triple> masses) {
  diagonals_.resize(nodes_.size());
  for (u32 i = 0; i < nodes_.size(); ++i) diagonals_[i] = {masses[i].x, 0, 0, masses[i].y, 0, masses[i].w};
  blocks_.fill(edges_.size() / 2, {});
}

void BlockMatrix::add_split(const Row& row, u32 block, double gain) {
  const Triple on_a{row.direction_a().x, row.direction_a().y, row.arm_a};
  const Triple on_b{row.direction.x, row.direction.y, row.arm_b};
  for (const auto& [body, j] : {std::pair(row.a, on_a), std::pair(row.b, on_b)}) {
    Diagonal& d = diagonals_[body];
    const Triple g = gain * j;
    d = {d.xx + g.x * j.x, d.xy + g.x * j.y, d.xw + g.x * j.w, d.yy + g.y * j.y, d.yw + g.y * j.w, d.ww + g.w * j.w};
  }
  if (block == none) return;
  const bool a_first = nodes_[row.a].rank < nodes_[row.b].rank;
  const Triple early = gain * (a_first ? on_a : on_b);
  const Triple& late = a_first ? on_b : on_a;
  Block& m = blocks_[block];
  m = {m[0] - late.x * early, m[1] - late.y * early, m[2] - late.w * early};
}

void BlockMatrix::add(const Row& row, u32 block, double gain) {
  if (row.is_split) [[unlikely]]
    return add_split(row, block, gain);
  const Point pull = gain * row.direction;
  const double xx = pull.x * row.direction.x;
  const double xy = pull.x * row.direction.y;
  const double yy = pull.y * row.direction.y;
  const auto add_to = [&](Diagonal& d, double arm) {
    d = {d.xx + xx, d.xy + xy, d.xw + pull.x * arm, d.yy + yy, d.yw + pull.y * arm, d.ww + gain * arm * arm};
  };
  add_to(diagonals_[row.a], row.arm_a);
  add_to(diagonals_[row.b], row.arm_b);
  if (block == none) return;
  const bool a_first = nodes_[row.a].rank < nodes_[row.b].rank;
  const double early = a_first ? row.arm_a : row.arm_b;
  const double late = a_first ? row.arm_b : row.arm_a;
  Block& m = blocks_[block];
  m[0] = m[0] - Triple{xx, xy, pull.x * early};
  m[1] = m[1] - Triple{xy, yy, pull.y * early};
  m[2] = m[2] - Triple{pull.x * late, pull.y * late, gain * late * early};
}

void BlockMatrix::factor(std::span<const Triple> masses) {
  const u32* update = updates_.data();
  u32 first = 0;
  for (const Column& column : columns_) {
    // No pivot is less than the body's own mass, except by rounding.
    const Triple& least = masses[column.body];
    Diagonal& d = diagonals_[column.body];
    const double x = 1 / std::max(d.xx, least.x);
    const double xy = d.xy * x;
    const double xw = d.xw * x;
    const double y = 1 / std::max(d.yy - xy * d.xy, least.y);
    const double left = d.yw - xy * d.xw;
    const double yw = left * y;
    const double w = 1 / std::max(d.ww - xw * d.xw - yw * left, least.w);
    d = {x, xy, xw, y, yw, w};

    const std::span<const Entry> entries(entries_.data() + first, column.end - first);
    first = column.end;
    scaled_.resize(static_cast<u32>(entries.size()));
    for (u32 p = 0; p < entries.size(); ++p) {
      Block& m = blocks_[entries[p].block];
      Block& l = scaled_[p];
      for (u32 i = 0; i < 3; ++i) {
        m[i].y -= xy * m[i].x;
        m[i].w -= xw * m[i].x + yw * m[i].y;
        l[i] = {m[i].x * x, m[i].y * y, m[i].w * w};
      }
      Diagonal& o = diagonals_[entries[p].body];
      o = {o.xx - dot(m[0], l[0]), o.xy - dot(m[0], l[1]), o.xw - dot(m[0], l[2]),
           o.yy - dot(m[1], l[1]), o.yw - dot(m[1], l[2]), o.ww - dot(m[2], l[2])};
    }
    for (u32 p = 0; p < entries.size(); ++p) {
      for (u32 q = p + 1; q < entries.size(); ++q) {
        const bool p_first = nodes_[entries[p].body].rank < nodes_[entries[q].body].rank;
        const Block& late = blocks_[entries[p_first ? q : p].block];
        const Block& early = scaled_[p_first ? p : q];
        Block& z = blocks_[*update++];
        for (u32 i = 0; i < 3; ++i)
          z[i] = z[i] - Triple{dot(late[i], early[0]), dot(late[i], early[1]), dot(late[i], early[2])};
      }
      blocks_[entries[p].block] = scaled_[p];
    }
  }
}

void BlockMatrix::solve(std::span<Triple> values) const {
  u32 entry = 0;
  for (const Column& column : columns_) {
    const Diagonal& d = diagonals_[column.body];
    Triple v = values[column.body];
    v.y -= d.xy * v.x;
    v.w -= d.xw * v.x + d.yw * v.y;
    for (; entry < column.end; ++entry) {
      const Block& l = blocks_[entries_[entry].block];
      Triple& other = values[entries_[entry].body];
      other = other - Triple{dot(l[0], v), dot(l[1], v), dot(l[2], v)};
    }
    values[column.body] = {v.x * d.xx, v.y * d.yy, v.w * d.ww};
  }
  for (u32 index = columns_.size(); index-- > 0;) {
    const u32 body = columns_[index].body;
    Triple v = values[body];
    for (const u32 first = index == 0 ? 0 : columns_[index - 1].end; entry > first;) {
      const Block& l = blocks_[entries_[--entry].block];
      const Triple& other = values[entries_[entry].body];
      v = v - (other.x * l[0] + other.y * l[1] + other.w * l[2]);
    }
    const Diagonal& d = diagonals_[body];
    v.y -= d.yw * v.w;
    v.x -= d.xy * v.y + d.xw * v.w;
    values[body] = v;
  }
}

void BlockMatrix::reserve_like(const BlockMatrix& other) {
  const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
  match(&BlockMatrix::nodes_, &BlockMatrix::edges_, &BlockMatrix::queue_, &BlockMatrix::columns_,
        &BlockMatrix::entries_, &BlockMatrix::updates_, &BlockMatrix::diagonals_, &BlockMatrix::blocks_,
        &BlockMatrix::scaled_);
}

}  // namespace carom::core
