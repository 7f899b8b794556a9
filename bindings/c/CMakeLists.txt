# carom::c, the shared library behind carom.h, which holds these static ones.
foreach(part carom carom_io carom_render)
  if(TARGET ${part})
    set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
  endif()
endforeach()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB described CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/carom/*.hpp ../generator/*.py)
set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/../generator/generate.py)
add_custom_command(OUTPUT glue.cpp COMMAND ${generate} glue glue.cpp DEPENDS ${described} arrays.hpp extras.hpp
                   COMMENT "Generating the C interface")
# For clang-tidy, which reads it without a build.
add_custom_target(carom_c_glue DEPENDS glue.cpp)

# Apart from the library, for the programs that link it statically: WebAssembly and the fuzzer.
add_library(carom_c_objects OBJECT arena.cpp arrays.cpp conversions.cpp extras.cpp status.cpp
            ${CMAKE_CURRENT_BINARY_DIR}/glue.cpp)
add_dependencies(carom_c_objects carom_c_glue)
target_include_directories(carom_c_objects PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(carom_c_objects PUBLIC carom::io)
carom_configure(carom_c_objects)
target_compile_options(carom_c_objects PRIVATE $<$<AND:$<CONFIG:Release>,$<NOT:$<BOOL:${MSVC}>>>:-Os>)
set_target_properties(carom_c_objects PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                      VISIBILITY_INLINES_HIDDEN ON)
if(TARGET carom_render)
  target_link_libraries(carom_c_objects PUBLIC carom::render)
else()
  target_sources(carom_c_objects PRIVATE no_pictures.cpp)
endif()

if(NOT EMSCRIPTEN)
  add_library(carom_c SHARED)
  add_library(carom::c ALIAS carom_c)
  target_link_libraries(carom_c PRIVATE carom_c_objects)
  target_include_directories(carom_c INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:include>)
  set_target_properties(carom_c PROPERTIES SOVERSION 1 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    target_link_options(carom_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  endif()
endif()

# For a package's library on Linux: takes in what carom::io needs, so that its users have nothing to install.
function(carom_link_standalone target)
  # Archives come before the shared libraries that carom::io names, which are then not needed. fmt has no archive.
  target_link_libraries(${target} PRIVATE carom::io)
  foreach(name pugixml z zstd)
    find_library(${name}_archive lib${name}.a)
    if(${name}_archive)
      target_link_libraries(${target} PRIVATE ${${name}_archive})
    endif()
  endforeach()
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/standalone/fmt.cpp)
  target_include_directories(${target} SYSTEM PRIVATE $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
  target_link_options(${target} PRIVATE -s LINKER:--as-needed,--gc-sections)
endfunction()
