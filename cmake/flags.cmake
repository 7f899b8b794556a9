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

# The core is a twentieth faster with -O3. GCC's vectoriser fuses multiplications and additions whatever -ffp-contract says.
function(carom_optimize_core target)
  target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:-O3>
                         $<$<CXX_COMPILER_ID:GNU>:-fno-tree-vectorize>)
endfunction()
