#include "geometry/box_tree.hpp"

#include "base/sort.hpp"

namespace carom::core {

namespace {

constexpr u32 fan = TreeNode::width;

Bounds bounds_of(const TreeNode& node) {
  Bounds box = node.box(0);
  for (u32 slot = 1; slot < fan; ++slot) box = merged(box, node.box(slot));
  return box;
}

float half_perimeter(const Bounds& box) { return (box.max.x - box.min.x) + (box.max.y - box.min.y); }

u32 cheapest_slot(const TreeNode& node, const Bounds& box) {
  u32 best = 0;
  float least = huge;
  for (u32 slot = 0; slot < node.count; ++slot) {
    const float before = half_perimeter(node.box(slot));
    // The least growth wins. Size breaks ties between boxes that already contain the new box.
    const float cost = half_perimeter(merged(node.box(slot), box)) - 0.99f * before;
    if (cost < least) {
      least = cost;
      best = slot;
    }
  }
  return best;
}

// The Hilbert curve as a state machine over two bits of each coordinate. A state is "swap the axes" and "invert
// both"; an entry is the next state and four bits of the distance along the curve.
constexpr std::array<u8, 64> hilbert_steps = [] {
  std::array<u8, 64> steps{};
  for (u32 entry = 0; entry < 64; ++entry) {
    u32 swap = entry >> 4 & 1;
    u32 invert = entry >> 5;
    u32 distance = 0;
    for (u32 bit = 2; bit-- > 0;) {
      const u32 x = (entry >> (swap != 0 ? bit : bit + 2) & 1) ^ invert;
      const u32 y = (entry >> (swap != 0 ? bit + 2 : bit) & 1) ^ invert;
      distance = distance << 2 | ((3 * x) ^ y);
      swap ^= y ^ 1;
      invert ^= x & (y ^ 1);
    }
    steps[entry] = static_cast<u8>(invert << 5 | swap << 4 | distance);
  }
  return steps;
}();

u32 hilbert_distance(u32 x, u32 y) {
  u32 state = 0;
  u32 distance = 0;
  for (int shift = 14; shift >= 0; shift -= 2) {
    const u32 step = hilbert_steps[state | (x >> shift & 3) << 2 | (y >> shift & 3)];
    state = step & 0x30;
    distance = distance << 4 | (step & 15);
  }
  return distance;
}

void assign_keys(std::span<BoxTree::Entry> entries) {
  Bounds centers = empty_bounds;
  for (const auto& entry : entries) centers = merged(centers, {center_of(entry.box), center_of(entry.box)});
  const Vec2 size = centers.max - centers.min;
  const float scale = 65535 / max(max(size.x, size.y), 1e-20f);
  for (auto& entry : entries) {
    const Vec2 cell = min(max(scale * (center_of(entry.box) - centers.min), {}), {65535, 65535});
    entry.key = hilbert_distance(static_cast<u32>(cell.x), static_cast<u32>(cell.y));
  }
}

void radix_sort(std::span<BoxTree::Entry> entries, std::span<BoxTree::Entry> spare) {
  std::array<std::array<u32, 256>, 4> starts{};
  for (const auto& entry : entries) {
    for (u32 digit = 0; digit < 4; ++digit) ++starts[digit][entry.key >> (8 * digit) & 255];
  }
  for (u32 digit = 0; digit < 4; ++digit) {
    u32 total = 0;
    for (u32& start : starts[digit]) total += std::exchange(start, total);
    for (const auto& entry : entries) spare[starts[digit][entry.key >> (8 * digit) & 255]++] = entry;
    std::swap(entries, spare);
  }
}

// A few far outliers squeeze everything else into one cell of the curve, so crowded cells are sorted again.
void sort_along_curve(std::span<BoxTree::Entry> entries, std::span<BoxTree::Entry> spare, int refinements) {
  assign_keys(entries);
  if (entries.size() < 96) {
    sort_items(entries, [](const auto& a, const auto& b) { return a.key < b.key; });
  } else {
    radix_sort(entries, spare);
  }
  for (std::size_t first = 0, end = 0; refinements > 0 && first < entries.size(); first = end) {
    while (end < entries.size() && entries[end].key == entries[first].key) ++end;
    const std::size_t count = end - first;
    if (count > fan) sort_along_curve(entries.subspan(first, count), spare.first(count), refinements - 1);
  }
}

}  // namespace

u32 BoxTree::new_node(u8 height) {
  u32 index = free_node_;
  if (index == none) {
    index = nodes_.push_back({});
  } else {
    free_node_ = nodes_[index].place;
  }
  nodes_.edit(index) = {.height = height};
  return index;
}

void BoxTree::attach(u32 node, u32 child, const Bounds& box) {
  TreeNode& parent = nodes_.edit(node);
  const u32 slot = parent.count++;
  ++structure_;
  parent.children[slot] = child;
  parent.set_box(slot, box);
  if (parent.height == 0) {
    while (places_.size() <= child) places_.push_back(none);
    places_.edit(child) = node * fan + slot;
  } else {
    nodes_.edit(child).place = node * fan + slot;
  }
}

void BoxTree::tighten(u32 node) {
  for (u32 place = nodes_[node].place; place != none; place = nodes_[node].place) {
    const Bounds box = bounds_of(nodes_[node]);
    node = place / fan;
    nodes_.edit(node).set_box(place % fan, box);
  }
}

// A full node splits at the median of its longer axis, which keeps every leaf at one depth.
void BoxTree::add_child(u32 node, u32 child, const Bounds& box) {
  const TreeNode full = nodes_[node];
  if (full.count < fan) {
    attach(node, child, box);
    tighten(node);
    return;
  }
  std::array<Entry, fan + 1> entries{};
  Bounds centers{center_of(box), center_of(box)};
  entries[fan] = {box, child, 0};
  for (u32 slot = 0; slot < fan; ++slot) {
    entries[slot] = {full.box(slot), full.children[slot], 0};
    centers = merged(centers, {center_of(full.box(slot)), center_of(full.box(slot))});
  }
  const Vec2 size = centers.max - centers.min;
  const Vec2 axis = size.x > size.y ? Vec2{1, 0} : Vec2{0, 1};
  sort_items(entries,
             [&](const Entry& a, const Entry& b) { return dot(axis, center_of(a.box)) < dot(axis, center_of(b.box)); });

  const u32 sibling = new_node(full.height);
  nodes_.edit(node) = {.place = full.place, .height = full.height};
  for (u32 i = 0; i <= fan; ++i) attach(i <= fan / 2 ? node : sibling, entries[i].item, entries[i].box);
  if (full.place == none) {
    root_ = new_node(static_cast<u8>(full.height + 1));
    attach(root_, node, bounds_of(nodes_[node]));
  } else {
    const Bounds remainder = bounds_of(nodes_[node]);
    nodes_.edit(full.place / fan).set_box(full.place % fan, remainder);
  }
  add_child(nodes_[node].place / fan, sibling, bounds_of(nodes_[sibling]));
}

void BoxTree::insert(u32 item, const Bounds& box) {
  if (root_ == none) root_ = new_node(0);
  u32 node = root_;
  while (nodes_[node].height > 0) node = nodes_[node].children[cheapest_slot(nodes_[node], box)];
  add_child(node, item, box);
  ++size_;
  ++edits_;
}

void BoxTree::remove(u32 item) {
  --size_;
  ++structure_;
  ++edits_;
  for (u32 place = places_[item]; place != none;) {
    const u32 index = place / fan;
    TreeNode& node = nodes_.edit(index);
    const u32 last = --node.count;
    const Bounds box = node.box(last);
    node.set_box(last, empty_bounds);
    if (place % fan != last) {
      node.set_box(place % fan, box);
      node.children[place % fan] = node.children[last];
      (node.height == 0 ? places_.edit(node.children[last]) : nodes_.edit(node.children[last]).place) = place;
    }
    if (last > 0) {
      tighten(index);
      return;
    }
    place = std::exchange(node.place, std::exchange(free_node_, index));
  }
  root_ = none;
}

void BoxTree::renumber(u32 item, u32 number) {
  const u32 place = places_[item];
  while (places_.size() <= number) places_.push_back(none);
  places_.edit(number) = place;
  nodes_.edit(place / fan).children[place % fan] = number;
}

void BoxTree::move(u32 item, const Bounds& box) {
  set_box(item, box);
  for (u32 place = nodes_[places_[item] / fan].place; place != none; place = nodes_[place / fan].place) {
    const Bounds above = nodes_[place / fan].box(place % fan);
    if (contains(above, box)) break;
    ++widenings_;
    nodes_.edit(place / fan).set_box(place % fan, merged(above, box));
  }
}

Bounds BoxTree::refit_below(u32 node) {
  if (nodes_[node].height == 0) {
    const Bounds box = bounds_of(nodes_[node]);
    girth_ += half_perimeter(box);
    return box;
  }
  TreeNode& parent = nodes_.edit(node);
  for (u32 slot = 0; slot < parent.count; ++slot) parent.set_box(slot, refit_below(parent.children[slot]));
  return bounds_of(parent);
}

void BoxTree::refit() {
  girth_ = 0;
  widenings_ = 0;
  ++refits_;
  if (root_ != none) refit_below(root_);
}

bool BoxTree::is_worn() const {
  if (size_ <= fan) return root_ != none && nodes_[root_].height > 0;
  return edits_ > size_ / 4 + fan || widenings_ > size_ || (refits_ >= 4 && girth_ > 1.25f * fresh_girth_) ||
         refits_ >= 120;
}

void BoxTree::rebuild(Scratch& scratch) {
  scratch.entries.clear();
  scratch.entries.reserve(size_);
  for (u32 index = 0; index < nodes_.size(); ++index) {
    const TreeNode& leaf = nodes_[index];
    if (leaf.height != 0) continue;
    for (u32 slot = 0; slot < leaf.count; ++slot) scratch.entries.push_back({leaf.box(slot), leaf.children[slot], 0});
  }
  build(scratch);
}

void BoxTree::build(Scratch& scratch) {
  Array<Entry>& entries = scratch.entries;
  scratch.sorted.resize(entries.size());
  sort_along_curve(entries, scratch.sorted, 1);
  nodes_.clear();
  root_ = free_node_ = none;
  size_ = entries.size();
  edits_ = widenings_ = refits_ = 0;
  girth_ = 0;
  for (u8 height = 0; !entries.empty() && root_ == none; ++height) {
    u32 made = 0;
    for (u32 first = 0; first < entries.size(); first += fan) {
      const u32 node = new_node(height);
      for (u32 i = first; i < std::min(first + fan, entries.size()); ++i) attach(node, entries[i].item, entries[i].box);
      entries[made++] = {bounds_of(nodes_[node]), node, 0};
      if (height == 0) girth_ += half_perimeter(entries[made - 1].box);
    }
    entries.resize(made);
    if (made == 1) root_ = entries[0].item;
  }
  fresh_girth_ = girth_;
}

}  // namespace carom::core
