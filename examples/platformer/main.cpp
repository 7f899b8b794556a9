// A platformer on a Tiled level, with SDL2. Arrows run, climb and swim, Space jumps or lets go, and holding R rewinds.
// Usage: example_platformer [--headless [FOLDER_FOR_PICTURES]]
#define SDL_MAIN_HANDLED
#include <iostream>
#include <memory>

#include "script.hpp"
#include "view.hpp"

namespace platformer {
namespace {

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*destroy)(T*)) {
  if (made == nullptr) throw std::runtime_error(SDL_GetError());
  return {made, destroy};
}

Buttons read_keys() {
  const Uint8* keys = SDL_GetKeyboardState(nullptr);
  return {.hero = {.move = static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]),
                   .jump = keys[SDL_SCANCODE_SPACE] != 0,
                   .up = keys[SDL_SCANCODE_UP] != 0,
                   .down = keys[SDL_SCANCODE_DOWN] != 0},
          .rewind = keys[SDL_SCANCODE_R] != 0};
}

bool is_closed() {
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE)) return true;
  }
  return false;
}

const char* title_for(const Progress& progress) {
  if (progress.won) return "You made it!";
  return progress.dead ? "Hold R to rewind" : "Arrows run, climb and swim, Space jumps or lets go, R rewinds";
}

void play_in_window(Game& game) {
  SDL_SetMainReady();
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  const auto window = owned(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, screen_width,
                                             screen_height, SDL_WINDOW_RESIZABLE),
                            SDL_DestroyWindow);
  const auto renderer = owned(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
  SDL_RenderSetLogicalSize(renderer.get(), screen_width, screen_height);

  carom::Clock clock;
  for (Uint64 last = SDL_GetPerformanceCounter(); !is_closed();) {
    const Uint64 now = SDL_GetPerformanceCounter();
    const double seconds = static_cast<double>(now - last) / static_cast<double>(SDL_GetPerformanceFrequency());
    last = now;
    clock.pace(seconds, [&](float dt) { game.step(read_keys(), dt); });
    SDL_SetWindowTitle(window.get(), title_for(game.progress()));
    draw_game(renderer.get(), game, clock.fraction());
    SDL_RenderPresent(renderer.get());
  }
}

// Answers whether the script got everything.
bool play_headless(Game& game, const char* folder) {
  const auto surface = owned(SDL_CreateRGBSurface(0, screen_width, screen_height, 32, 0, 0, 0, 0), SDL_FreeSurface);
  const auto renderer = owned(SDL_CreateSoftwareRenderer(surface.get()), SDL_DestroyRenderer);
  play_script(game, [&](const std::string& moment) {
    draw_game(renderer.get(), game, 1);
    SDL_RenderPresent(renderer.get());
    if (folder == nullptr) return;
    const std::string file = std::string(folder) + "/" + moment + ".bmp";
    if (SDL_SaveBMP(surface.get(), file.c_str()) != 0) throw std::runtime_error(SDL_GetError());
  });
  const Progress& progress = game.progress();
  std::cout << "won in " << game.world().step_count() << " steps, with " << progress.coins << " of "
            << game.coins_in_level() << " coins and " << progress.stomps << " slime stomped\n";
  return progress.coins == game.coins_in_level() && progress.stomps == 1 && game.level().warnings.empty();
}

}  // namespace
}  // namespace platformer

int main(int argc, char** argv) try {
  const bool headless = argc > 1 && std::string_view(argv[1]) == "--headless";
  if (argc > (headless ? 3 : 1))
    throw std::runtime_error("usage: example_platformer [--headless [FOLDER_FOR_PICTURES]]");
  platformer::Game game(PLATFORMER_LEVEL);
  for (const std::string& warning : game.level().warnings) std::cerr << warning << '\n';
  if (headless) return platformer::play_headless(game, argc > 2 ? argv[2] : nullptr) ? 0 : 1;
  platformer::play_in_window(game);
  SDL_Quit();
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
