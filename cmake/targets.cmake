# What every target of the project has in common.

function(octobb_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD ${OCTOBB_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
  if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Contracting a * b + c would break the exact predicates, and differ between processors.
    target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno
      $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>
      $<$<BOOL:${OCTOBB_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# Adds the sources of each folder and, after the word WITH_SUBFOLDERS, of all below it. In a unity
# build each is one translation unit, except simd/, whose files include themselves once for each
# instruction set.
function(octobb_add_folders target)
  set(search GLOB)
  foreach(folder IN LISTS ARGN)
    if(folder STREQUAL "WITH_SUBFOLDERS")
      set(search GLOB_RECURSE)
      continue()
    endif()
    file(${search} sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    if(sources AND NOT folder MATCHES "simd$")
      string(MAKE_C_IDENTIFIER "${folder}" group)
      set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# Inside another project, a library is built only if something links or installs it.
function(octobb_build_on_demand target)
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT OCTOBB_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# A public library: `target` is its file name and octobb::`alias` its name in CMake.
function(octobb_add_library target alias)
  add_library(${target})
  add_library(octobb::${alias} ALIAS ${target})
  octobb_configure_target(${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${alias} VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/plugin/src)
  # The installed libraries find each other wherever they are moved.
  set_property(TARGET ${target} APPEND PROPERTY INSTALL_RPATH $ORIGIN)
  octobb_build_on_demand(${target})
endfunction()
