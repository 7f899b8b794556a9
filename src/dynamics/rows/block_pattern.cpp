#include "dynamics/rows/block_pattern.hpp"

#include <functional>

namespace carom::core {

void BlockPattern::reset(u32 bodies) {
  nodes_.fill(bodies, {});
  edges_.clear();
}

u32 BlockPattern::join(u32 a, u32 b) {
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

void BlockPattern::enqueue(u32 body) {
  queue_.push_back(u64{nodes_[body].degree} << 32 | body);
  std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
}

// Until the order is known, an update names its two entries.
void BlockPattern::eliminate(u32 body) {
  nodes_[body].rank = columns.size();
  const u32 first = entries.size();
  for (u32 edge = nodes_[body].first_edge; edge != none; edge = edges_[edge].next) {
    const u32 other = edges_[edge].to;
    if (nodes_[other].rank != none) continue;
    entries.push_back({other, edge / 2});
    --nodes_[other].degree;
  }
  for (u32 p = first; p < entries.size(); ++p) {
    for (u32 q = p + 1; q < entries.size(); ++q) updates.push_back({p, q, join(entries[p].body, entries[q].body)});
  }
  columns.push_back({body, entries.size(), updates.size()});
}

// Leaves need no sorting. They take turns, so that the processor can work on both ends of a chain at once.
void BlockPattern::eliminate_trees() {
  for (u32 body = 0; body < nodes_.size(); ++body) {
    if (nodes_[body].rank == none && nodes_[body].degree <= 1) queue_.push_back(body);
  }
  for (u32 next = 0; next < queue_.size(); ++next) {
    const auto body = static_cast<u32>(queue_[next]);
    const bool has_neighbour = nodes_[body].degree == 1;
    eliminate(body);
    if (has_neighbour && nodes_[entries.back().body].degree == 1) queue_.push_back(entries.back().body);
  }
  queue_.clear();
}

bool BlockPattern::arrange(u64 most) {
  queue_.clear();
  columns.clear();
  entries.clear();
  updates.clear();
  eliminate_trees();
  for (u32 body = 0; body < nodes_.size(); ++body) {
    if (nodes_[body].rank == none) enqueue(body);
  }
  const u32 in_trees = columns.size();
  const u32 queued = queue_.size();
  while (!queue_.empty()) {
    std::pop_heap(queue_.begin(), queue_.end(), std::greater<>());
    const u64 key = queue_.pop_back();
    const auto body = static_cast<u32>(key);
    const u64 degree = key >> 32;
    if (nodes_[body].rank != none || nodes_[body].degree != degree) continue;
    // The bodies that are left will cost no less than this one, but for the last few. So a net is given up early.
    const u64 as_dear = queued - (columns.size() - in_trees) - degree;
    if (entries.size() + updates.size() + as_dear * (degree * (degree + 1) / 2) > most) return false;
    const u32 first = entries.size();
    eliminate(body);
    for (u32 p = first; p < entries.size(); ++p) enqueue(entries[p].body);
  }
  for (Update& update : updates) {
    const Entry& p = entries[update.early];
    const Entry& q = entries[update.late];
    const bool in_order = is_before(p.body, q.body);
    update = {in_order ? p.block : q.block, in_order ? q.block : p.block, update.between};
  }
  return true;
}

void BlockPattern::reserve_like(const BlockPattern& other) {
  const auto match = [&](auto... arrays) { ((this->*arrays).reserve_like(other.*arrays), ...); };
  match(&BlockPattern::nodes_, &BlockPattern::edges_, &BlockPattern::queue_, &BlockPattern::columns,
        &BlockPattern::entries, &BlockPattern::updates);
}

}  // namespace carom::core
