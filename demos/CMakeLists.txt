# The octobb program, the demos and the benchmarks.

if(NOT (OCTOBB_BUILD_TESTS OR OCTOBB_BUILD_DEMOS OR OCTOBB_BUILD_PROGRAM))
  return()
endif()

# A library that only the project's own programs use, built when one of them needs it.
function(octobb_add_private_library target)
  add_library(${target} STATIC EXCLUDE_FROM_ALL)
  octobb_configure_target(${target})
  octobb_add_folders(${target} ${ARGN})
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR}/demos)
  target_link_libraries(${target} PUBLIC octobb::octobb)
endfunction()

octobb_add_private_library(octobb_parts scenes/parts)
