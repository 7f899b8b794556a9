# SDL_RenderGeometry came with this version.
find_package(SDL2 2.0.18 CONFIG QUIET)
if(NOT SDL2_FOUND)
  message(STATUS "SDL2 was not found, so the platformer example is left out")
  return()
endif()

add_executable(example_platformer game.cpp main.cpp props.cpp script.cpp view.cpp)
target_compile_definitions(example_platformer PRIVATE PLATFORMER_LEVEL="${CMAKE_CURRENT_SOURCE_DIR}/level.tmx")
target_link_libraries(example_platformer PRIVATE carom::io SDL2::SDL2)
carom_configure(example_platformer)
add_test(NAME Example.platformer COMMAND example_platformer --headless)
add_dependencies(tests example_platformer)
