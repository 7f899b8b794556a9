// A sparse symmetric matrix with a 3 x 3 block for each body, and for each two bodies that a row joins.
//
// It is factored as L D L^T. Eliminating a body joins all of its neighbours, so the one with the fewest goes first
// (minimum degree). A chain or a tree then gains no blocks, and takes linear time.
#pragma once

#include "dynamics/rows/row_system.hpp"

namespace carom::core {

class BlockMatrix {
 public:
  explicit BlockMatrix(const Heap& heap) : heap_(heap) {}

  /// Starts a pattern.
  void reset(u32 bodies);
  /// Returns the block between two bodies.
  u32 join(u32 a, u32 b);
  /// Chooses the elimination order. Returns false, leaving the matrix unusable, if factoring would take more than
  /// `most` block updates.
  bool arrange(u64 most);

  /// Sets it to the masses: x, y and angular for each body.
  void start(std::span<const Triple> masses);
  /// Adds `gain J^T J`. `block` is `none` where a body is immovable.
  void add(const Row& row, u32 block, double gain);
  void factor(std::span<const Triple> masses);
  /// Turns impulses into changes of velocity.
  void solve(std::span<Triple> values) const;

  void reserve_like(const BlockMatrix& other);

 private:
  /// Once factored, `xx`, `yy` and `ww` are inverse pivots, and the others are L's.
  struct Diagonal {
    double xx, xy, xw, yy, yw, ww;
  };
  /// Its rows are for the body that is eliminated later.
  using Block = std::array<Triple, 3>;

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
  struct Column {
    u32 body;
    /// In `entries_`. It starts where the one before ends.
    u32 end;
  };
  struct Entry {
    u32 body;
    u32 block;
  };

  void add_split(const Row& row, u32 block, double gain);
  void eliminate(u32 body);
  void enqueue(u32 body);

  Heap heap_;
  Array<Node> nodes_{heap_};
  Array<Edge> edges_{heap_};
  /// As `degree << 32 | body`. Some are out of date.
  Array<u64> queue_{heap_};
  Array<Column> columns_{heap_};
  Array<Entry> entries_{heap_};
  /// The block between each two entries of a column.
  Array<u32> updates_{heap_};
  Array<Diagonal> diagonals_{heap_};
  Array<Block> blocks_{heap_};
  Array<Block> scaled_{heap_};
};

}  // namespace carom::core
