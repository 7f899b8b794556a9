# Each folder here but c/ and install/ is one executable, test_<folder>. Each example is a test too.
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

add_custom_target(tests)

file(GLOB all_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM all_sources REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders c install)
foreach(folder IN LISTS folders)
  set(sources ${all_sources})
  list(FILTER sources INCLUDE REGEX "^${folder}/")
  set(target test_${folder})
  add_executable(${target} ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src .)
  target_compile_definitions(${target} PRIVATE CAROM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE carom::io GTest::gmock GTest::gtest_main rapidcheck
                        nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
  carom_configure(${target})
  # Tests take longer to compile than to run.
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-O1> ${sanitizers_of_tests})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${folder})
  add_dependencies(tests ${target})
endforeach()

if(TARGET carom_c)
  add_subdirectory(c)
endif()

find_library(CAROM_CLIPPER polyclipping REQUIRED)
target_link_libraries(test_breaking PRIVATE ${CAROM_CLIPPER})
target_link_libraries(test_levels PRIVATE carom::render)

find_package(X11 QUIET)
if(X11_FOUND)
  add_library(system_headers OBJECT ${PROJECT_SOURCE_DIR}/platforms/system_headers.cpp)
  target_link_libraries(system_headers PRIVATE carom::carom X11::X11)
  add_dependencies(tests system_headers)
endif()

# When configuring, so that clang-tidy finds the snippets without a build.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} manual/extract_snippets.py manual/snippets_test.cpp)
execute_process(COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/manual/extract_snippets.py
                ${CMAKE_CURRENT_BINARY_DIR}/snippets ${pages} COMMAND_ERROR_IS_FATAL ANY)
target_include_directories(test_manual PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/snippets)
target_link_libraries(test_manual PRIVATE carom::render)
# A snippet makes its own world, and leaves its results to the reader.
target_compile_options(test_manual PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O0 -Wno-shadow -Wno-unused>)

if(TARGET test_cli)
  target_compile_definitions(test_cli PRIVATE CAROM_COMMAND="$<TARGET_FILE:carom_cli>")
  add_dependencies(test_cli carom_cli)
endif()

file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.cpp)
if(NOT UNIX)
  list(FILTER examples EXCLUDE REGEX "/udp_[a-z]+[.]cpp$")
endif()
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE carom::io)
  carom_configure(example_${name})
  add_test(NAME Example.${name} COMMAND example_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  add_dependencies(tests example_${name})
endforeach()
add_subdirectory(${PROJECT_SOURCE_DIR}/examples/platformer platformer)
