# The parts of the C# package that CMake builds: its typed layer, the C library linked to need little else, and the
# licences of what is linked in. `make csharp-package` packs them.
set(built ${PROJECT_BINARY_DIR}/csharp)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
file(GLOB described CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/carom/*.hpp ../c/*.hpp ../generator/*.py)
add_custom_command(OUTPUT ${built}/Api.cs
                   COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/../generator/generate.py csharp ${built}/Api.cs
                   DEPENDS ${described} COMMENT "Generating the C# package")

add_library(carom_csharp SHARED EXCLUDE_FROM_ALL ${built}/Api.cs $<TARGET_OBJECTS:carom_c_objects>)
set_source_files_properties(${built}/Api.cs PROPERTIES HEADER_FILE_ONLY ON)
set_target_properties(carom_csharp PROPERTIES OUTPUT_NAME carom_c SKIP_BUILD_RPATH ON
                      LIBRARY_OUTPUT_DIRECTORY ${built}/native RUNTIME_OUTPUT_DIRECTORY ${built}/native)
target_link_libraries(carom_csharp PRIVATE carom::io)
carom_configure(carom_csharp)
# A game has a renderer of its own, and its players may have no Cairo.
if(TARGET carom_render)
  target_sources(carom_csharp PRIVATE ../c/no_pictures.cpp)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  carom_link_standalone(carom_csharp)
  target_link_options(carom_csharp PRIVATE -static-libstdc++ LINKER:-z,defs
                      LINKER:--version-script=${PROJECT_SOURCE_DIR}/bindings/c/exports.map)

  foreach(package libfmt-dev libpugixml-dev libzstd-dev nlohmann-json3-dev zlib1g-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
      configure_file(/usr/share/doc/${package}/copyright ${built}/licenses/${package}.txt COPYONLY)
    endif()
  endforeach()
endif()
