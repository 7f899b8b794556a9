# The parts of the Python package that are built: its typed layer, and its module, linked to need little else.
find_package(Python3 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(NOT Python3_FOUND)
  add_custom_target(carom_python COMMAND ${CMAKE_COMMAND} -E echo "The wheel needs Python 3.11 or later, with its headers"
                    COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python)
file(GLOB described CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/carom/*.hpp ../c/*.hpp ../generator/*.py)
set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/../generator/generate.py)
add_custom_command(OUTPUT ${package}/_api.py tables.cpp COMMAND ${generate} python ${package}/_api.py
                   COMMAND ${generate} python_tables tables.cpp DEPENDS ${described}
                   COMMENT "Generating the Python package")

set(sources call callback handle lazy lock module package packer reader values)
list(TRANSFORM sources REPLACE ".+" "native/\\0.cpp")
Python3_add_library(carom_python MODULE ${sources})
set_target_properties(carom_python PROPERTIES OUTPUT_NAME _native LIBRARY_OUTPUT_DIRECTORY ${package} SKIP_BUILD_RPATH ON
                      EXCLUDE_FROM_ALL ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
if(NOT WIN32)
  set_target_properties(carom_python PROPERTIES SUFFIX .abi3.so)
endif()
# Apart from the module, so that clang-tidy does not look for a source that has yet to be generated.
add_library(carom_python_tables OBJECT ${CMAKE_CURRENT_BINARY_DIR}/tables.cpp ${package}/_api.py)
set_target_properties(carom_python_tables PROPERTIES EXCLUDE_FROM_ALL ON EXPORT_COMPILE_COMMANDS OFF
                      POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
# The stable ABI, so that one wheel serves every later Python.
target_compile_definitions(carom_python_tables PUBLIC Py_LIMITED_API=0x030B0000)
target_include_directories(carom_python_tables PUBLIC . .. ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(carom_python_tables PUBLIC Python3::Module)
target_link_libraries(carom_python PRIVATE carom_python_tables carom_c_objects)
carom_configure(carom_python_tables)
carom_configure(carom_python)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  target_compile_options(carom_python PRIVATE -fno-plt)
  carom_link_standalone(carom_python)
  if(TARGET carom_render)
    target_sources(carom_python PRIVATE native/cairo.cpp)
    target_include_directories(carom_python SYSTEM PRIVATE ${carom_cairo_INCLUDE_DIRS})
    target_link_libraries(carom_python PRIVATE ${CMAKE_DL_LIBS})
  endif()
  include(CheckLinkerFlag)
  check_linker_flag(CXX -static-libstdc++ CAROM_HAS_STATIC_CXX_LIBRARY)
  if(CAROM_HAS_STATIC_CXX_LIBRARY)
    # Not libgcc: the C library ends a thread with the shared one's unwinder, and a second copy would abort.
    target_link_options(carom_python PRIVATE -static-libstdc++)
    include(CheckCXXSymbolExists)
    check_cxx_symbol_exists(__GLIBC__ features.h CAROM_HAS_GLIBC)
    target_sources(carom_python PRIVATE $<$<BOOL:${CAROM_HAS_GLIBC}>:native/old_glibc.cpp>)
  endif()
  target_link_options(carom_python PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map)
endif()

if(SKBUILD)
  install(TARGETS carom_python LIBRARY DESTINATION carom COMPONENT python)
  install(FILES ${package}/_api.py DESTINATION carom COMPONENT python)
endif()
