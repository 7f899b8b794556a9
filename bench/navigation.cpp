// Path queries on a Moving AI map, against its published lengths and, where it is installed, Boost.Graph's A*.
//   build/release/bench/bench_navigation arena2.map        (with arena2.map.scen beside it)
//
// Boost gets its fastest graph, the same heuristic, memory that is allocated once, and stops at the goal. Neither
// side's time includes building its graph.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <sstream>

#include "levels/readers/grid_map.hpp"

#if __has_include(<boost/graph/astar_search.hpp>)
#define CAROM_BENCH_BOOST
#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#endif

namespace {

using namespace carom;

struct Problem {
  GridCell from;
  GridCell to;
  double length = 0;
};

std::string text_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw Error(path, "cannot be read");
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

std::vector<Problem> problems_in(const std::string& path) {
  std::istringstream text(text_of(path));
  std::vector<Problem> problems;
  std::string skipped;
  std::getline(text, skipped);
  for (Problem p;
       text >> skipped >> skipped >> skipped >> skipped >> p.from.x >> p.from.y >> p.to.x >> p.to.y >> p.length;)
    problems.push_back(p);
  if (problems.empty()) throw Error(path, "holds no problems");
  return problems;
}

/// The best of three rounds of processor time. Throws at a length that is not the published one.
template <class Solve>
double microseconds_a_query(const std::vector<Problem>& problems, Solve solve) {
  double best = HUGE_VAL;
  for (int round = 0; round < 3; ++round) {
    const std::clock_t start = std::clock();
    for (const Problem& problem : problems) {
      if (std::abs(solve(problem) - problem.length) > 2e-3) throw Error("a length is not the published one");
    }
    best = std::min(best, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best / static_cast<double>(problems.size());
}

double time_carom(const NavigationGrid& grid, const std::vector<Problem>& problems, bool simplify) {
  Pathfinder finder;
  return microseconds_a_query(problems, [&](const Problem& problem) {
    return finder.find(grid, grid.cell_center(problem.from), grid.cell_center(problem.to), {.simplify = simplify})
        .value()
        .length;
  });
}

/// A cost on a cell that no way can enter turns the jump points off, and changes no length.
NavigationGrid with_a_cost(NavigationGrid grid) {
  for (int x = 0; x < grid.width(); ++x) {
    for (int y = 0; y < grid.height(); ++y) {
      if (!grid.blocked({x, y})) continue;
      grid.set_cost({x, y}, 2);
      return grid;
    }
  }
  throw Error("the map has no obstacle");
}

#ifdef CAROM_BENCH_BOOST
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, double, boost::no_property,
                                                 unsigned, unsigned>;

struct StopAtGoal : boost::default_astar_visitor {
  struct Reached {};
  unsigned goal = 0;

  void examine_vertex(unsigned vertex, const Graph& /*graph*/) const {
    if (vertex == goal) throw Reached{};
  }
};

double time_boost(const NavigationGrid& grid, const std::vector<Problem>& problems) {
  // Only free cells are vertices.
  std::vector<GridCell> cells;
  std::vector<unsigned> vertices(static_cast<std::size_t>(grid.width() * grid.height()));
  const auto vertex_of = [&](GridCell cell) -> unsigned& { return vertices[cell.y * grid.width() + cell.x]; };
  for (int i = 0; i < std::ssize(vertices); ++i) {
    const GridCell cell{i % grid.width(), i / grid.width()};
    vertex_of(cell) = static_cast<unsigned>(cells.size());
    if (!grid.blocked(cell)) cells.push_back(cell);
  }
  std::vector<std::pair<unsigned, unsigned>> edges;
  std::vector<double> lengths;
  for (const GridCell from : cells) {
    for (int i = 0; i < 9; ++i) {
      const GridCell to{from.x + i % 3 - 1, from.y + i / 3 - 1};
      if (to == from || grid.blocked(to) || grid.blocked({to.x, from.y}) || grid.blocked({from.x, to.y})) continue;
      edges.emplace_back(vertex_of(from), vertex_of(to));
      lengths.push_back(i % 2 == 0 ? std::sqrt(2.0) : 1);
    }
  }
  const Graph graph(boost::edges_are_sorted, edges.begin(), edges.end(), lengths.begin(),
                    static_cast<unsigned>(cells.size()));
  std::vector<double> costs(cells.size()), estimates(cells.size());
  std::vector<unsigned> parents(cells.size());
  std::vector<boost::default_color_type> colors(cells.size());
  return microseconds_a_query(problems, [&](const Problem& problem) {
    const auto octile = [&](unsigned vertex) {
      const int across = std::abs(cells[vertex].x - problem.to.x), along = std::abs(cells[vertex].y - problem.to.y);
      return across + along + (std::sqrt(2.0) - 2) * std::min(across, along);
    };
    try {
      boost::astar_search(graph, vertex_of(problem.from), octile,
                          boost::visitor(StopAtGoal{{}, vertex_of(problem.to)})
                              .weight_map(get(boost::edge_bundle, graph))
                              .distance_map(costs.data())
                              .rank_map(estimates.data())
                              .predecessor_map(parents.data())
                              .color_map(colors.data()));
    } catch (const StopAtGoal::Reached&) {
      return costs[vertex_of(problem.to)];
    }
    return HUGE_VAL;
  });
}
#endif

}  // namespace

int main(int count, char** arguments) try {
  if (count != 2) throw Error("usage: bench_navigation MAP");
  const NavigationGrid grid = io::read_grid_map(text_of(arguments[1]));
  const std::vector<Problem> problems = problems_in(std::string(arguments[1]) + ".scen");
  std::printf("%zu problems\n", problems.size());
  double rival = 0;
#ifdef CAROM_BENCH_BOOST
  rival = time_boost(grid, problems);
  std::printf("%-24s %9.1f us a query\n", "Boost.Graph", rival);
#endif
  for (const auto& [name, time] : {std::pair("Carom", time_carom(grid, problems, false)),
                                   {"Carom, simplified", time_carom(grid, problems, true)},
                                   {"Carom, with costs", time_carom(with_a_cost(grid), problems, false)}}) {
    std::printf("%-24s %9.1f us a query", name, time);
    if (rival > 0) std::printf(" %6.1f times as fast", rival / time);
    std::puts("");
  }
  return 0;
} catch (const std::exception& error) {
  std::puts(error.what());
  return 2;
}
