# The engine as WebAssembly. `scripts/build-wasm` configures this with Emscripten.
cmake_minimum_required(VERSION 3.21)
project(carom_wasm LANGUAGES CXX)

set(root ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
set(CAROM_LIBRARY_SOURCES "" CACHE PATH "A folder with fmt/, nlohmann/ and pugixml's sources")
add_subdirectory(${root} core EXCLUDE_FROM_ALL)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

file(GLOB described CONFIGURE_DEPENDS ${root}/include/carom/*.hpp ${root}/bindings/generator/*.py ${root}/bindings/c/*.hpp)
set(generate ${Python3_EXECUTABLE} -B ${root}/bindings/generator/generate.py)
foreach(file glue.cpp exports.json)
  cmake_path(GET file STEM what)
  add_custom_command(OUTPUT ${file} COMMAND ${generate} ${what} ${file} DEPENDS ${described})
endforeach()

add_compile_options(-fvisibility=hidden -fno-threadsafe-statics -fno-c++-static-destructors -fassume-nothrow-exception-dtor
                    -fno-rtti -fwasm-exceptions -msimd128 -ffp-contract=off -fno-math-errno)
add_compile_definitions(NDEBUG FMT_HEADER_ONLY FMT_STATIC_THOUSANDS_SEPARATOR=',' FMT_CONSTEVAL= JSON_NO_IO
                        PUGIXML_NO_XPATH PUGIXML_NO_STL $<TARGET_PROPERTY:carom,COMPILE_DEFINITIONS>)
include_directories(${root}/include ${root}/src ${root}/bindings)
include_directories(SYSTEM ${CAROM_LIBRARY_SOURCES})

# The same sources in the same groups as the native core, but only its kernels, and the functions that a game
# calls, are compiled for speed alone.
get_target_property(core_sources carom SOURCES)
list(FILTER core_sources EXCLUDE REGEX "/number_text[.]cpp$")
foreach(source IN LISTS core_sources)
  get_source_file_property(group ${source} TARGET_DIRECTORY carom UNITY_GROUP)
  # These run when shapes are made.
  if(source MATCHES "/(area|decomposition|outline|ring|shape_checks|tile_set|triangulation)[.]cpp$")
    set(group shapes)
  endif()
  if(source MATCHES "/(verlet|rope_contacts|tether)[.]cpp$")
    set(group ropes)
  endif()
  if(group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
  if(NOT group OR group STREQUAL "world")
    list(APPEND fast ${source})
  elseif(group MATCHES "^(base|geometry|collision|dynamics|arcade|puppet|ropes|matter)$")
    list(APPEND balanced ${source})
  else()
    list(APPEND small ${source})
  endif()
endforeach()

file(GLOB io CONFIGURE_DEPENDS ${root}/src/text/*.cpp ${root}/src/json/*.cpp ${root}/src/scenes/*.cpp)
list(FILTER io EXCLUDE REGEX "/(shortest_text|transcode)[.]cpp$")
set_source_files_properties(${io} PROPERTIES UNITY_GROUP io)
# The C library's own would bring its 128-bit arithmetic. These are in host.cpp.
set_source_files_properties(${root}/src/json/document.cpp PROPERTIES COMPILE_DEFINITIONS
                            "strtod=json_strtod;snprintf=json_snprintf")
file(GLOB keys CONFIGURE_DEPENDS ${root}/src/scenes/keys/*.cpp ${root}/src/things/*/keys.cpp)
set_source_files_properties(${keys} PROPERTIES UNITY_GROUP keys)
list(APPEND small ${io} ${keys})

file(GLOB c CONFIGURE_DEPENDS ${root}/bindings/c/*.cpp)
list(APPEND c ${CMAKE_CURRENT_BINARY_DIR}/glue.cpp host.cpp)
set_source_files_properties(${c} PROPERTIES UNITY_GROUP c)

file(GLOB_RECURSE levels CONFIGURE_DEPENDS ${root}/src/levels/*.cpp)
list(FILTER levels EXCLUDE REGEX "/unpack[.]cpp$")
set_source_files_properties(${levels} unpack.cpp PROPERTIES UNITY_GROUP levels)
set(readers ${levels} unpack.cpp ${CAROM_LIBRARY_SOURCES}/pugixml.cpp)

foreach(part fast:-O2 balanced:-Os small:-Oz c:-Os readers:-Oz)
  string(REPLACE ":" ";" part ${part})
  list(GET part 0 name)
  list(GET part 1 level)
  add_library(${name} OBJECT ${${name}})
  target_compile_features(${name} PRIVATE cxx_std_20)
  target_compile_options(${name} PRIVATE ${level} $<$<NOT:$<STREQUAL:${name},readers>>:-flto>)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endforeach()

# What only `whole` has belongs to the readers, and is split off afterward. The linker optimises all the rest as one
# object, and both programs get that same one, so that their functions have the same names.
set(engine_object ${CMAKE_CURRENT_BINARY_DIR}/whole.wasm.lto.o)
add_executable(whole)
target_link_libraries(whole PRIVATE fast balanced small c readers)
target_link_options(whole PRIVATE -msimd128 -Wl,--save-temps)
add_custom_command(TARGET whole POST_BUILD COMMAND ${CMAKE_COMMAND} -E true BYPRODUCTS ${engine_object})
add_executable(without_readers ${engine_object})
set_target_properties(without_readers PROPERTIES LINKER_LANGUAGE CXX)
target_link_options(without_readers PRIVATE -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wl,--unresolved-symbols=ignore-all)
set(exports ${CMAKE_CURRENT_BINARY_DIR}/exports.json)
foreach(program whole without_readers)
  target_sources(${program} PRIVATE ${exports})
  set_target_properties(${program} PROPERTIES SUFFIX .wasm LINK_DEPENDS ${exports})
  target_link_options(${program} PRIVATE -O1 -fwasm-exceptions --no-entry --profiling-funcs -Wl,--no-demangle
                      -Wl,--stack-first -sSTACK_SIZE=896KB -sMALLOC=emmalloc -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sALLOW_TABLE_GROWTH -sEXPORTED_FUNCTIONS=@${exports} -Wno-version-check
                      -Wl,--wrap=_ZNSt3__220__throw_system_errorEiPKc)
endforeach()
