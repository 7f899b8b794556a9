// Where the blocks of a sparse symmetric matrix are, and the order in which it is factored. It has a block for each
// body, and for each two bodies that a row joins.
//
// Eliminating a body joins all of its neighbours, so the one with the fewest goes first (minimum degree). A chain or a
// tree then gains no blocks, and takes linear time.
#pragma once

#include "base/array.hpp"

namespace carom::core {

class BlockPattern {
  Heap heap_;

 public:
  /// The elimination of one body. Its entries and its updates start where those of the column before end.
  struct Column {
    u32 body;
    u32 entries_end;
    u32 updates_end;
  };
  /// A neighbour that is eliminated later, and the block between the two.
  struct Entry {
    u32 body;
    u32 block;
  };
  /// The blocks of two entries of a column, in the order of their bodies' elimination, and the block between those.
  struct Update {
    u32 early;
    u32 late;
    u32 between;
  };

  explicit BlockPattern(const Heap& heap) : heap_(heap) {}

  void reset(u32 bodies);
  /// Gives a body no column. It must not be joined.
  void leave_out(u32 body) { nodes_[body].rank = 0; }
  /// Returns the block between two bodies.
  u32 join(u32 a, u32 b);
  /// Chooses the order. Returns false, leaving the pattern unusable, if factoring would take more than `most` block
  /// updates.
  bool arrange(u64 most);

  [[nodiscard]] u32 blocks() const { return edges_.size() / 2; }
  [[nodiscard]] bool is_before(u32 a, u32 b) const { return nodes_[a].rank < nodes_[b].rank; }

  void reserve_like(const BlockPattern& other);

  Array<Column> columns{heap_};
  Array<Entry> entries{heap_};
  Array<Update> updates{heap_};

 private:
  struct Node {
    /// As `block * 2 + side`.
    u32 first_edge = none;
    u32 degree = 0;
    /// Its place in the order.
    u32 rank = none;
  };
  struct Edge {
    u32 to;
    u32 next;
  };

  void eliminate(u32 body);
  void eliminate_trees();
  void enqueue(u32 body);

  Array<Node> nodes_{heap_};
  Array<Edge> edges_{heap_};
  /// As `degree << 32 | body`. Some are out of date.
  Array<u64> queue_{heap_};
};

}  // namespace carom::core
