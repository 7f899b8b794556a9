// The game has no art: it paints the world's own shapes, by their tags.
#include "view.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace platformer {

using namespace carom;

namespace {

constexpr SDL_Color sky{24, 30, 46, 255};
constexpr SDL_Color rewinding_sky{50, 40, 30, 255};
constexpr SDL_Color dead_sky{62, 22, 30, 255};
/// By `Kind`.
constexpr std::array<SDL_Color, Goal + 1> colors{{{74, 86, 112, 255},
                                                  {240, 244, 250, 255},
                                                  {250, 204, 70, 255},
                                                  {226, 92, 92, 255},
                                                  {176, 132, 84, 255},
                                                  {110, 204, 120, 255},
                                                  {206, 140, 72, 255},
                                                  {130, 180, 230, 255},
                                                  {60, 130, 220, 110},
                                                  {226, 206, 160, 255},
                                                  {214, 110, 150, 255},
                                                  {0, 0, 0, 0},
                                                  {170, 130, 240, 255}}};

class Painter final : public DebugDraw {
 public:
  Painter(SDL_Renderer* renderer, const Game& game, float fraction, Vec2 camera)
      : renderer_(renderer), game_(game), fraction_(fraction), camera_(camera) {}

  void owner(const Party& party) override {
    if (!party.body) return;
    const Body body = game_.world().body(party.body);
    kind_ = party.collider_tag;
    shift_ = body.interpolated_pose(fraction_).position - body.position() - camera_;
  }

  void circle(Vec2 center, float radius, float /*angle*/, Ink /*ink*/) override {
    std::array<Vec2, 20> corners;
    float angle = 0;
    for (Vec2& corner : corners) {
      corner = center + verbs::rotated({radius, 0}, angle);
      angle += 2 * std::numbers::pi_v<float> / corners.size();
    }
    fill(corners);
  }

  void polygon(std::span<const Vec2> corners, float /*radius*/, Ink /*ink*/) override {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    if (kind_ == Spikes) {
      const float half = (right.x - left.x) / 6;
      for (const float x : {left.x + half, left.x + 3 * half, left.x + 5 * half})
        fill(std::array<Vec2, 3>{{{x - half, bottom.y}, {x, top.y - 4}, {x + half, bottom.y}}});
    } else if (kind_ == Ladder) {
      for (const float x : {left.x - 6, right.x + 3}) fill_box({x, top.y}, {3, bottom.y - top.y});
      for (const float y : {3.f, 11.f, 19.f, 27.f}) fill_box({left.x - 3, top.y + y}, {right.x - left.x + 6, 2});
    } else if (kind_ == Hero && game_.progress().dazed > 0) {
      // A character never turns, so it is only drawn lying.
      const Vec2 size{bottom.y - top.y, right.x - left.x};
      fill_box(Vec2{right.x, bottom.y} - size, size);
    } else {
      fill(corners);
    }
  }

  void line(Vec2 a, Vec2 b, float /*radius*/, Ink ink) override {
    if (ink != Ink::Rope) return;
    kind_ = Ring;
    shift_ = -camera_;
    const Vec2 half{1.5f, 0};
    fill(std::array{a - half, a + half, b + half, b - half});
  }

  void point(Vec2 /*position*/, Ink /*ink*/) override {}

  /// One for each coin of the level, in a corner of the screen.
  void tally(int collected, int all) {
    shift_ = {};
    for (int i = 0; i < all; ++i) {
      kind_ = i < collected ? Coin : Ground;
      circle({56 + 22 * static_cast<float>(i), 24}, 8, 0, {});
    }
  }

 private:
  void fill_box(Vec2 corner, Vec2 size) {
    fill(std::array{corner, corner + Vec2{size.x, 0}, corner + size, corner + Vec2{0, size.y}});
  }

  void fill(std::span<const Vec2> corners) {
    const auto vertex = [&](Vec2 corner) {
      return SDL_Vertex{{corner.x + shift_.x, corner.y + shift_.y}, colors.at(kind_), {}};
    };
    for (std::size_t i = 2; i < corners.size(); ++i) {
      const std::array triangle{vertex(corners[0]), vertex(corners[i - 1]), vertex(corners[i])};
      SDL_RenderGeometry(renderer_, nullptr, triangle.data(), 3, nullptr, 0);
    }
  }

  SDL_Renderer* renderer_;
  const Game& game_;
  float fraction_;
  Vec2 camera_;
  Tag kind_ = Ground;
  Vec2 shift_;
};

/// The top left corner of a screen that has `target` in its middle, as far as the level reaches.
Vec2 camera_for(Vec2 target, const Bounds& level) {
  const auto along = [](float middle, float size, float low, float high) {
    return std::max(low, std::min(middle - size / 2, high - size));
  };
  return {along(target.x, screen_width, level.min.x, level.max.x),
          along(target.y, screen_height, level.min.y, level.max.y)};
}

}  // namespace

void draw_game(SDL_Renderer* renderer, const Game& game, float fraction) {
  const bool rewinds = game.direction() < 0;
  const float shown = game.direction() == 0 ? 1 : rewinds ? 1 - fraction : fraction;
  const Vec2 camera = camera_for(game.hero().interpolated_pose(shown).position, game.level().areas.front().bounds);

  const SDL_Color background = rewinds ? rewinding_sky : game.progress().dead ? dead_sky : sky;
  SDL_SetRenderDrawColor(renderer, background.r, background.g, background.b, background.a);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
  Painter painter(renderer, game, shown, camera);
  debug_draw(game.world(), painter,
             {.joints = false, .paths = false, .view = {{camera, camera + Vec2{screen_width, screen_height}}}});
  painter.tally(game.progress().coins, game.coins_in_level());
}

}  // namespace platformer
