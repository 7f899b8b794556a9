// `add_tiles`, which placing.hpp declares: a layer becomes one tilemap, or a few where one cannot hold it.
#include <fmt/core.h>

#include <limits>
#include <unordered_map>

#include "levels/placing.hpp"

namespace carom::levels {
namespace {

// What a tilemap takes, with some room: a tile's points stand for its convex pieces.
constexpr std::size_t most_tile_points = 256;
constexpr float most_tile_reach = 60;
constexpr std::int64_t most_sheet_cells = (1 << 23) - 1;

/// A layer that is mostly gaps between its chunks is cut into small blocks, and one that is too large into large ones.
constexpr int small_block_bits = 8, large_block_bits = 11;
constexpr std::int64_t cheap_cells = 1 << 20, most_gaps_a_cell = 8;
/// Tilemaps over one another on one collision layer, for tiles that share a cell or have shapes with different
/// surfaces.
constexpr std::size_t most_sheets = 8;

std::int64_t area_of(const CellRange& range) {
  return std::int64_t{range.right - range.left} * (range.bottom - range.top);
}

TileShape tile_shape_of(const ColliderDef& collider) {
  const auto narrowed = []<class Each>(const Each& shape) {
    if constexpr (!std::is_convertible_v<Each, SimpleShape>) {
      return SimpleShape{};
    } else {
      return SimpleShape{shape};
    }
  };
  return {std::visit(narrowed, collider.shape), collider.offset};
}

/// The shapes of a stamp that have one surface, from the centre of their cell.
struct TileKind {
  std::vector<ColliderDef> colliders{};
  bool fits = true;
  /// It is the whole cell.
  bool is_full = false;
};

struct Sheet {
  Tilemap map{};
  Layers layer = 0;
  bool is_water = false;
  std::unordered_map<u32, TileIndex> index_of_kind{};
};

struct Block {
  CellRange range{};
  std::vector<Sheet> sheets{};
};

class TileLayer {
 public:
  TileLayer(Placing& placing, const Affine& frame, const Layer& layer)
      : placing_(placing), frame_(frame), layer_(layer), grid_(layer.grid), cell_(placing.scale * grid_.pitch()) {}

  void add(const std::vector<Fate>& fates) {
    for (const Fate& fate : fates) kinds_of_stamp_.push_back(kinds_of(fate));
    if (kinds_.empty()) return;
    choose_blocks();
    for_each_cell(layer_, [&](int column, int row, u32 stamp) {
      for (const u32 kind : kinds_of_stamp_[stamp]) put(grid_.place_of(column, row), kind);
    });
    for (auto& [key, block] : blocks_) {
      for (Sheet& sheet : block.sheets) {
        ColliderDef collider = placing_.plain_collider();
        collider.shape = std::move(sheet.map);
        collider.layer = sheet.layer;
        if (sheet.is_water) collider.zone = placing_.options.water_zone;
        collider.offset = frame_(grid_.origin + 0.5f * (grid_.cell - grid_.pitch())) - placing_.options.origin;
        placing_.result.tilemaps.push_back({placing_.result.areas.back().name,
                                            layer_.marks.name,
                                            placing_.result.ground.add(collider),
                                            {block.range.left, block.range.top},
                                            {block.range.right - 1, block.range.bottom - 1}});
      }
    }
  }

 private:
  [[nodiscard]] bool fills_cell(const Fate& fate) const {
    if (!grid_.is_orthogonal())
      return fate.parts.size() == 1 && fate.parts[0].outline.form == Outline::Form::Filled &&
             fate.parts[0].outline.points == grid_.corners();
    if (fate.parts.size() != 1 || !is_upright_box(fate.parts[0].outline)) return false;
    const Bounds box = bounds_of(fate.parts[0].outline);
    return box.min == Vec2{} && box.max == grid_.cell;
  }

  /// In the world's units.
  [[nodiscard]] Outline about_center(const Outline& outline) const {
    return transformed(outline, Affine{frame_.linear} * moved_by(-0.5f * grid_.cell));
  }

  [[nodiscard]] carom::Tile full_tile() const {
    if (grid_.is_orthogonal()) return {};
    return {.shapes = {tile_shape_of(collider_of(about_center({.points = grid_.corners()})))}};
  }

  std::vector<u32> kinds_of(const Fate& fate) {
    // Most tiles differ only in their pictures.
    if (fills_cell(fate)) {
      const auto known = std::ranges::find(full_kinds_, fate.parts[0].surface, &std::pair<Surface, u32>::first);
      if (known != full_kinds_.end()) return {known->second};
      constexpr std::size_t most_remembered = 64;
      if (full_kinds_.size() < most_remembered)
        full_kinds_.emplace_back(fate.parts[0].surface, static_cast<u32>(kinds_.size()));
    }
    std::vector<u32> kinds;
    const Surface* last = nullptr;
    std::size_t points = 0;
    for (const Part& part : fate.parts) {
      const Outline outline = about_center(part.outline);
      if (!last || *last != part.surface || points + outline.points.size() > most_tile_points) {
        kinds.push_back(static_cast<u32>(kinds_.size()));
        kinds_.push_back({.is_full = fills_cell(fate)});
        points = 0;
      }
      last = &part.surface;
      points += outline.points.size();
      TileKind& kind = kinds_.back();
      kind.fits = kind.fits && points <= most_tile_points &&
                  core::contains({-most_tile_reach * cell_, most_tile_reach * cell_}, bounds_of(outline));
      if (auto collider = placing_.definition_of(outline, part.surface, {}))
        kind.colliders.push_back(std::move(*collider));
    }
    return kinds;
  }

  void choose_blocks() {
    CellRange whole;
    std::int64_t stored = 0;
    for (const Chunk& chunk : layer_.chunks) {
      if (chunk.cells.empty()) continue;
      // A staggered chunk reaches farthest in one of its two outermost rows or columns.
      const int right = chunk.column + chunk.width - 1,
                bottom = chunk.row + static_cast<int>(chunk.cells.size()) / chunk.width - 1;
      for (const int row : {chunk.row, std::min(chunk.row + 1, bottom), bottom}) {
        for (const int column : {chunk.column, std::min(chunk.column + 1, right), right}) {
          const Cell place = grid_.place_of(column, row);
          whole.include(place.column, place.row);
        }
      }
      stored += std::ssize(chunk.cells);
    }
    const bool sparse = area_of(whole) > std::max(cheap_cells, most_gaps_a_cell * stored);
    if (!sparse && area_of(whole) <= most_sheet_cells) {
      only_block_ = &(blocks_[{}] = {whole});
      return;
    }
    block_bits_ = sparse ? small_block_bits : large_block_bits;
    for_each_cell(layer_, [&](int column, int row, u32 stamp) {
      const Cell place = grid_.place_of(column, row);
      if (!kinds_of_stamp_[stamp].empty()) block_at(place.column, place.row).range.include(place.column, place.row);
    });
  }

  Block& block_at(int column, int row) {
    return only_block_ ? *only_block_ : blocks_[{row >> block_bits_, column >> block_bits_}];
  }

  void put(Cell place, u32 kind) {
    const auto [column, row] = place;
    if (kinds_[kind].colliders.empty()) return;
    Block& block = block_at(column, row);
    const CellRange& range = block.range;
    const std::size_t at =
        static_cast<std::size_t>(row - range.top) * (range.right - range.left) + (column - range.left);
    const Layers layer = kinds_[kind].colliders[0].layer;
    const bool is_water = kinds_[kind].colliders[0].zone.has_value();
    for (std::size_t i = 0, tried = 0; tried < most_sheets && kinds_[kind].fits; ++i) {
      Sheet& sheet = i < block.sheets.size() ? block.sheets[i] : add_sheet(block, layer, is_water);
      if (sheet.layer != layer || sheet.is_water != is_water) continue;
      ++tried;
      if (sheet.map.cells[at] != 0 || sheet.map.tiles.size() == std::numeric_limits<TileIndex>::max()) continue;
      TileIndex& index = sheet.index_of_kind[kind];
      if (index == 0) {
        carom::Tile tile = tile_of(kinds_[kind]);
        const bool is_plain =
            kinds_[kind].is_full && !tile.solid_sides && !tile.material && !tile.trigger && tile.tag == 0;
        if (!is_plain) sheet.map.tiles.push_back(std::move(tile));
        index = is_plain ? 1 : static_cast<TileIndex>(sheet.map.tiles.size());
      }
      sheet.map.cells[at] = index;
      return;
    }
    const Vec2 center = frame_(core::center_of(grid_.box_at(place)));
    for (ColliderDef collider : kinds_[kind].colliders) {
      constexpr std::size_t cells_a_collider = 128;  // it takes as much memory
      spend(cells_a_collider);
      collider.offset = collider.offset + (center - placing_.options.origin);
      placing_.result.ground.add(collider);
    }
  }

  Sheet& add_sheet(Block& block, Layers layer, bool is_water) {
    const CellRange& range = block.range;
    spend(static_cast<u64>(area_of(range)));
    return block.sheets.emplace_back(Sheet{{.cell_size = cell_,
                                            .first = {range.left, range.top},
                                            .columns = static_cast<u32>(range.right - range.left),
                                            .cells = std::vector<TileIndex>(static_cast<std::size_t>(area_of(range))),
                                            .tiles = {full_tile()}},
                                           layer,
                                           is_water});
  }

  void spend(u64 cells) {
    if ((placing_.cells += cells) > 2 * most_cells) {
      throw Error(
          fmt::format("its tiles are so scattered, stacked or intricate that they take more than the room of {} cells",
                      2 * most_cells));
    }
  }

  [[nodiscard]] carom::Tile tile_of(const TileKind& kind) const {
    const ColliderDef& first = kind.colliders[0];
    carom::Tile tile{.solid_sides = first.solid_sides, .trigger = first.trigger, .tag = first.tag};
    if (first.friction != placing_.options.friction || first.restitution != placing_.options.restitution) {
      tile.material = Material{first.friction, first.restitution};
    }
    if (kind.is_full && grid_.is_orthogonal()) return tile;
    for (const ColliderDef& collider : kind.colliders) tile.shapes.push_back(tile_shape_of(collider));
    return tile;
  }

  Placing& placing_;
  const Affine& frame_;
  const Layer& layer_;
  const Grid& grid_;
  /// Of the tilemaps, in the world's units.
  Vec2 cell_;
  std::vector<TileKind> kinds_;
  std::vector<std::vector<u32>> kinds_of_stamp_;
  std::vector<std::pair<Surface, u32>> full_kinds_;
  /// By their row and column.
  std::map<std::pair<int, int>, Block> blocks_;
  Block* only_block_ = nullptr;
  int block_bits_ = 0;
};

}  // namespace

void add_tiles(Placing& placing, const Affine& frame, const Layer& layer, const std::vector<Fate>& fates) {
  TileLayer(placing, frame, layer).add(fates);
}

}  // namespace carom::levels
