# Compiler flags. All are private to Carom's own targets: a host project gets nothing but C++20.

function(carom_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF UNITY_BUILD ${CAROM_UNITY_BUILD} UNITY_BUILD_BATCH_SIZE 0)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /W4 $<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:/WX>)
    return()
  endif()
  # The same bits everywhere need every operation rounded by itself. -fno-fast-math comes first, as it undoes the rest.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno $<$<CONFIG:Release>:-O2>)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                         -Wnon-virtual-dtor -Wno-psabi $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage> $<$<BOOL:${CAROM_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# GCC's checks of scopes and of each pointer keep small values out of registers, which makes arithmetic in lanes nine
# times as slow, and doubles the time to compile it. So the sanitized build leaves both out of the inner loops, and those
# of pointers out of the tests' own code. Addresses are checked everywhere, and the preset `fuzz` has every check.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_FLAGS MATCHES "sanitize=address")
  set(sanitizers_of_tests -fno-sanitize=null,alignment,object-size,pointer-overflow)
  set(sanitizers_of_inner_loops ${sanitizers_of_tests} -fno-sanitize-address-use-after-scope -O1)
endif()

# The core is a twentieth faster with -O3. GCC's vectoriser fuses multiplications and additions whatever -ffp-contract says.
function(carom_optimize_core target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>
                         $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
  # Left to itself, GCC on x86 copies eight lanes in two halves, which the next load then waits for. It also clears small
  # records with string instructions, which are slow to start.
  set(wide_moves -mmove-max=256 -mstore-max=256 -mstringop-strategy=libcall)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(CheckCXXCompilerFlag)
    check_cxx_compiler_flag("${wide_moves}" CAROM_HAS_WIDE_MOVES)
    target_compile_options(${target} PRIVATE "$<$<BOOL:${CAROM_HAS_WIDE_MOVES}>:${wide_moves}>")
  endif()
endfunction()
