# Needs the core alone, so that it builds for every platform.
add_executable(check_hashes check_hashes.cpp)
target_include_directories(check_hashes PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(check_hashes PRIVATE carom::carom)
carom_configure(check_hashes)
carom_optimize_core(check_hashes)
set_target_properties(check_hashes PROPERTIES EXCLUDE_FROM_ALL ON)

if(TARGET tests)
  add_test(NAME Platforms.HashesMatchTheTable COMMAND check_hashes ${CMAKE_CURRENT_SOURCE_DIR}/hashes.txt)
  add_dependencies(tests check_hashes)
endif()
