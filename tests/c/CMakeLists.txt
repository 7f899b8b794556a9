# These see nothing but the shared library.
enable_language(C)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

add_executable(test_c interface_test.cpp)
target_link_libraries(test_c PRIVATE carom::c GTest::gmock GTest::gtest_main Threads::Threads)
carom_configure(test_c)
gtest_discover_tests(test_c DISCOVERY_MODE PRE_TEST PROPERTIES LABELS c)

add_executable(example_bounce ${PROJECT_SOURCE_DIR}/examples/bounce.c)
target_link_libraries(example_bounce PRIVATE carom::c)
add_test(NAME Example.bounce COMMAND example_bounce)
add_dependencies(tests test_c example_bounce)

set(python ${Python3_EXECUTABLE} -B)
add_test(NAME CInterface.TheHeaderIsUpToDate COMMAND ${python} ${PROJECT_SOURCE_DIR}/bindings/generator/generate.py header --check)
add_test(NAME CInterface.TheGeneratorRefusesWhatItCannotRead COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/generator_test.py)
add_test(NAME CInterface.KeepsAllThatWasReleased COMMAND ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_released.py)

# Other programs cannot load a library that was built with a sanitizer.
if(CMAKE_CXX_FLAGS MATCHES sanitize)
  set_target_properties(example_bounce PROPERTIES LINKER_LANGUAGE CXX)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
  set(check ${python} ${CMAKE_CURRENT_SOURCE_DIR}/check_manual.py)
  add_test(NAME Manual.TheCSnippetRuns COMMAND ${check} c $<TARGET_FILE_DIR:carom_c>)
  find_program(CAROM_LUAJIT luajit)
  if(CAROM_LUAJIT)
    add_test(NAME Manual.TheLuaSnippetRuns COMMAND ${check} lua $<TARGET_FILE_DIR:carom_c>)
  endif()
endif()
