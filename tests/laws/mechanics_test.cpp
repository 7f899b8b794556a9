// Cases of mechanics with a known answer: structures, landings and jams.
#include "laws/families.hpp"

namespace laws {
namespace {

const ColliderDef unit_crate{.shape = Box{1, 1}};

TEST_P(Mechanics, TrussBridgePinnedAtBothBanksStandsStill) {
  for (const int bays : {2, 3, 6}) {
    std::vector<Vec2> points;
    for (int i = 0; i <= 2 * bays; ++i) points.push_back({real(i) / 2, 0.8f * real(i % 2)});
    const Scene scene =
        pinned_frame(points, triangle_strip(points.size()), {0, points.size() - 1}, [] { return 1.0f; });
    // Triangles have no freedom.
    EXPECT_LT(Trial(scene, setting()).farthest_move(5), centimeter) << bays << " bays";
  }
}

TEST_P(Mechanics, TriangulatedWallBracketStandsStill) {
  for (const int bays : {1, 2, 4}) {
    std::vector<Vec2> points;
    for (int i = 0; i <= bays; ++i) points.insert(points.end(), {{real(i), 0}, {real(i), 1}});
    std::vector<Edge> edges = triangle_strip(points.size());
    // The wall itself is the first edge.
    edges.erase(edges.begin());
    const Scene scene = pinned_frame(points, edges, {0, 1}, [] { return 1.0f; });
    EXPECT_LT(Trial(scene, setting()).farthest_move(5), centimeter) << bays << " bays";
  }
}

TEST_P(Mechanics, TrussOfRodsUnderALoadHoldsItAndFallsAsleep) {
  for (const float load : {50.0f, 500.0f}) {
    Scene scene;
    for (int i = 0; i <= 16; ++i) {
      scene.add({.type = i % 16 == 0 ? BodyType::Static : BodyType::Dynamic,
                 .position = {real(i), 2 * real(i % 2)},
                 .mass = i == 8 ? load : 10},
                {.shape = Circle{0.1f}});
    }
    for (const auto& [a, b] : triangle_strip(scene.parts.size())) {
      scene.join(a, b,
                 {.type = JointType::Distance,
                  .anchor = scene.parts[a].body.position,
                  .anchor_b = scene.parts[b].body.position});
    }
    Trial trial(scene, setting());
    trial.run(5);
    // Rigid rods have nothing to ring with. The bound is a thousandth of the span.
    EXPECT_FALSE(trial.body(8).awake()) << load << " kg";
    EXPECT_NEAR(trial.position(8).y, 0, 16 * millimeter) << load << " kg";
  }
}

TEST_P(Mechanics, ArmOnStiffSpringsGivesNoMoreThanTheirStiffnessAllows) {
  for (const float hertz : {60.0f, 100.0f, 200.0f}) {
    for (const float tip_mass : {1.0f, 10.0f}) {
      Scene scene;
      const Index root = scene.add_bar({0, 0}, {1, 0}, 1, 0.1f);
      const Index tip = scene.add_bar({1, 0}, {2, 0}, tip_mass, 0.1f);
      scene.join(the_world, root, {.spring = Spring{hertz, 1}});
      scene.join(root, tip, {.anchor = {1, 0}, .spring = Spring{hertz, 1}});
      // A hinge gives by its torque over I w^2, where I is at least the reduced inertia of its two links, each m / 12.
      // A load that comes at once overshoots to twice that at most.
      const float stiffness = squared(2 * pi * hertz) / 12;
      const float shoulder = g * (0.5f + 1.5f * tip_mass) / stiffness;
      const float elbow = g * 0.5f * (1 + tip_mass) / stiffness;
      EXPECT_LT(Trial(scene, setting()).farthest_move(4), 2 * (1.5f * shoulder + 0.5f * elbow) + 5 * millimeter)
          << hertz << " Hz, " << tip_mass << " kg";
    }
  }
}

TEST_P(Mechanics, WeldedPlankLiesStraightOnTwoPosts) {
  for (const int pieces : {4, 10, 20}) {
    Scene scene = set_free(cantilever(pieces, real(pieces) / 2, real(pieces)));
    for (Part& piece : scene.parts) piece.collider.mask = all_layers;
    for (const float x : {0.1f, real(pieces) / 2 - 0.1f}) scene.add_static({x, -0.55f}, {.shape = Box{0.2f, 1}});
    EXPECT_LT(Trial(scene, setting()).farthest_move(4), centimeter) << pieces << " pieces";
  }
}

TEST_P(Mechanics, WeldedBeamStaysLevelAmongHundredsOfOtherJoints) {
  for (const int others : {0, 260}) {
    Scene scene = cantilever(10, 5, 10);
    scene.include(pinwheels(others), {1000, 0});
    EXPECT_LT(Trial(scene, setting()).farthest_move(2), centimeter) << others << " others";
  }
}

TEST_P(Mechanics, SmallBoxCarriesAHeavyOneOffCenter) {
  for (const float size : {0.1f, 0.2f}) {
    for (const float ratio : {5.0f, 24.0f, 100.0f}) {
      Scene scene;
      scene.add_ground();
      scene.add({.position = {0, size / 2}, .mass = 1}, {.shape = Box{size, size}});
      // The load's centre is a fifth of the width inside the edge, so it is stable.
      scene.add({.position = {0.3f * size, 1.5f * size}, .mass = ratio}, {.shape = Box{size, size}});
      EXPECT_LT(Trial(scene, setting()).farthest_move(5), centimeter) << size << " m, " << ratio << " to 1";
    }
  }
}

// In the landings that follow nothing has restitution or a spring, so what has stopped stays down.

TEST_P(Mechanics, ColumnOfEqualCratesLandsWithoutAHop) {
  for (const int count : {2, 5, 8}) {
    Scene scene;
    scene.add_ground();
    for (int i = 0; i < count; ++i) scene.watched = scene.add({.position = {0, 1.5f + real(i)}}, unit_crate);
    EXPECT_LT(Trial(scene, setting()).rebound(scene.watched, 3), centimeter) << count << " crates";
  }
}

TEST_P(Mechanics, HeavyCrateStaysDownOnALightOne) {
  for (const float ratio : {3.0f, 10.0f, 24.0f, 26.0f, 300.0f}) {
    Scene scene;
    scene.add_ground();
    scene.add({.position = {0, 0.5f}, .mass = 1}, unit_crate);
    const Index top = scene.add({.position = {0, 2.5f}, .mass = ratio}, unit_crate);
    EXPECT_LT(Trial(scene, setting()).rebound(top, 2.5f), centimeter) << ratio << " to 1";
  }
}

TEST_P(Mechanics, FigureStaysDownOnLightWeldedFeet) {
  for (const float mass : {5.0f, 20.0f, 80.0f}) {
    Scene scene;
    scene.add_ground();
    const Index trunk = scene.add({.position = {0, 1.7f}, .mass = mass}, {.shape = Box{0.5f, 1}});
    for (const float x : {-0.2f, 0.2f}) {
      const Index foot = scene.add({.position = {x, 1.1f}, .mass = 1}, {.shape = Box{0.2f, 0.2f}});
      scene.join(trunk, foot, {.type = JointType::Weld, .anchor = {x, 1.2f}});
    }
    EXPECT_LT(Trial(scene, setting()).rebound(trunk, 2.5f), centimeter) << mass << " kg";
  }
}

TEST_P(Mechanics, FigureStaysDownWhenItsSlidingLegBottomsOut) {
  for (const float mass : {5.0f, 50.0f, 200.0f}) {
    Scene scene;
    scene.add_ground();
    const Index trunk = scene.add({.position = {0, 2}, .mass = mass}, {.shape = Box{0.5f, 0.5f}});
    const Index foot = scene.add({.position = {0, 1.1f}, .mass = 1}, {.shape = Box{0.5f, 0.2f}});
    scene.join(trunk, foot,
               {.type = JointType::Prismatic, .anchor = {0, 1.1f}, .axis = {0, 1}, .limits = Limits{0, 0.2f}});
    EXPECT_LT(Trial(scene, setting()).rebound(trunk, 3), centimeter) << mass << " kg";
  }
}

TEST_P(Mechanics, AnvilStaysDownOnAPyramid) {
  for (const int rows : {4, 6, 8}) {
    Scene scene;
    scene.add_ground();
    for (int row = 0; row < rows; ++row) {
      for (int i = 0; i < rows - row; ++i) {
        scene.add({.position = {real(i) - real(rows - row - 1) / 2, real(row) + 0.5f}, .mass = 1}, unit_crate);
      }
    }
    const Index anvil = scene.add({.position = {0, real(rows) + 2.5f}, .mass = 200}, unit_crate);
    // A hundredth of its fall.
    EXPECT_LT(Trial(scene, setting()).rebound(anvil, 2), 2 * centimeter) << rows << " rows";
  }
}

TEST_P(Mechanics, AnvilDoesNotSinkIntoACrateHoweverLongTheRowBesideIt) {
  for (const int neighbours : {0, 30, 1300}) {
    Scene scene;
    scene.add_static({0, -1}, {.shape = Box{4000, 2}});
    for (int i = 0; i <= neighbours; ++i) scene.add({.position = {real(i), 0.5f}, .mass = 1}, unit_crate);
    const Index anvil = scene.add({.position = {0, 2}, .velocity = {0, -5.5f}, .mass = 1000}, {.shape = Box{0.9f, 1}});
    Trial trial(scene, setting());
    // It arrives as from 2 m. Its centre cannot get below 1.5 m, but for what two contacts give in the blow.
    EXPECT_LT(trial.greatest(0.4f, [&] { return 1.5f - trial.position(anvil).y; }), 3 * centimeter)
        << neighbours << " neighbours";
  }
}

TEST_P(Mechanics, PressStopsOnACrate) {
  for (const float force : {100.0f, 1000.0f, 10'000.0f}) {
    Scene scene;
    scene.add_ground();
    scene.add({.position = {0, 0.25f}}, {.shape = Box{0.5f, 0.5f}});
    const Index press = scene.add({.position = {0, 1}}, {.shape = Box{1, 0.4f}});
    scene.join(the_world, press,
               {.type = JointType::Prismatic, .anchor = {0, 1}, .axis = {0, 1}, .motor = Motor{-1, force}});
    Trial trial(scene, setting());
    trial.run(3);
    // The crate's height and half its own, less a centimetre for each contact.
    EXPECT_NEAR(trial.position(press).y, 0.7f, 2 * centimeter) << force << " N";
  }
}

TEST_P(Mechanics, RamRestsQuietlyAgainstTheGround) {
  for (const float force : {100.0f, 10'000.0f}) {
    Scene scene;
    scene.add_ground();
    const Index ram = scene.add({.position = {0, 1}, .mass = 1}, {.shape = Box{1, 0.4f}});
    scene.join(the_world, ram,
               {.type = JointType::Prismatic, .anchor = {0, 1}, .axis = {0, 1}, .motor = Motor{-1, force}});
    Trial trial(scene, setting());
    trial.run(3);
    // A stalled motor is in static balance.
    const float height = trial.position(ram).y;
    EXPECT_NEAR(height, 0.2f, centimeter) << force << " N";
    EXPECT_LT(trial.greatest(1, [&] { return std::abs(trial.position(ram).y - height); }), millimeter) << force << " N";
  }
}

TEST_P(Mechanics, CratesThatAreMadeOverlappingPartWithoutBeingLaunched) {
  for (const float overlap : {0.05f, 0.2f}) {
    Scene scene;
    scene.add_ground();
    for (int i = 0; i < 6; ++i)
      scene.watched = scene.add({.position = {0, 0.5f + (1 - overlap) * real(i)}}, unit_crate);
    Trial trial(scene, setting());
    // An overlap holds no energy. The top crate flies no higher over its place than it had to be lifted to get there.
    EXPECT_LT(trial.greatest(2, [&] { return trial.position(scene.watched).y - 5.5f; }), 5 * overlap)
        << overlap << " m";
    EXPECT_NEAR(trial.position(scene.watched).y, 5.5f, 2 * centimeter) << overlap << " m";
  }
}

/// Tents of two cards, with a flat card across each two neighbours. `gap` is between the tops of a tent's cards.
Scene house_of_cards(int storeys, float gap) {
  constexpr float length = 0.5f;
  constexpr float thickness = 3 * millimeter;
  constexpr float clearance = 8 * millimeter;
  constexpr float lean = 25 * degree;
  const float height = length * std::cos(lean);
  const float pitch = 2 * (length * std::sin(lean) + gap);
  Scene scene;
  scene.add_ground(0.7f);
  for (int storey = 0; storey < storeys; ++storey) {
    for (int tent = 0; tent < storeys - storey; ++tent) {
      const Vec2 base{pitch * (real(tent) + real(storey) / 2), real(storey) * (height + clearance)};
      for (const float side : {-1.0f, 1.0f}) {
        scene.add({.position = base + Vec2{side * pitch / 4, height / 2}, .angle = side * lean},
                  {.shape = Box{thickness, length}, .friction = 0.7f});
      }
      if (tent + 1 == storeys - storey) continue;
      scene.add({.position = base + Vec2{pitch / 2 + 0.02f, height + clearance / 2}},
                {.shape = Box{1.12f * pitch, thickness}, .friction = 0.7f});
    }
  }
  return scene;
}

TEST_P(Mechanics, HouseOfCardsStands) {
  // In a longer step the tips of two cards, 3 mm thick, may fall past each other.
  Setting fine = setting();
  fine.hertz = std::max(fine.hertz, 60);
  for (const int storeys : {3, 4, 5}) {
    for (const float gap : {4 * millimeter, 7 * millimeter}) {
      // A card at 25 degrees needs a friction of tan 25 = 0.47 at most.
      // One that falls moves by half its height, 0.23 m.
      EXPECT_LT(Trial(house_of_cards(storeys, gap), fine).farthest_move(4), 0.1f) << storeys << " storeys, " << gap;
    }
  }
}

TEST_P(Mechanics, BallsCrammedIntoABoxSoonFallAsleep) {
  for (const int count : {8, 16}) {
    constexpr float pitch = 0.56f;
    const float half = real(count) * pitch / 2;
    Scene scene{.gravity = {}};
    for (const float side : {-1.0f, 1.0f}) {
      scene.add_static({0, side * (half + 0.5f)}, {.shape = Box{2 * half + 2, 1}});
      scene.add_static({side * (half + 0.5f), 0}, {.shape = Box{1, 2 * half + 2}});
    }
    for (int column = 0; column < count; ++column) {
      for (int row = 0; row < count; ++row) {
        const Vec2 place{(real(column) + 0.5f) * pitch + 0.01f * real(row % 3), (real(row) + 0.5f) * pitch};
        scene.add({.position = place - Vec2{half, half}}, {.shape = Circle{0.4f}});
      }
    }
    Trial trial(scene, setting());
    // They have nowhere to go: a second to settle, and the half second that sleep waits.
    trial.run(1.5f);
    EXPECT_EQ(trial.world().statistics().awake, 0U) << count << " a side";
  }
}

}  // namespace
}  // namespace laws
