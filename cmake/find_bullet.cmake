# Defines octobb::bullet_physics: the Bullet that octobb::bullet links. That is the project's own,
# if it has Bullet's targets by now, and otherwise the one that pkg-config knows. (Debian's
# BulletConfig.cmake holds relative paths.) The installed package uses this file too.

# Functions keep the policies of the place where they are defined.
cmake_policy(VERSION 3.21)

# Bullet's own targets export neither their headers nor the definitions that change their layouts.
function(octobb_use_bullet_targets)
  get_target_property(imported LinearMath IMPORTED)
  get_property(definitions TARGET LinearMath PROPERTY INTERFACE_COMPILE_DEFINITIONS)
  if(imported)
    set(headers ${BULLET_INCLUDE_DIRS})
    list(TRANSFORM headers PREPEND "${BULLET_ROOT_DIR}/" REGEX "^[^/][^:]")
    set(flags ${BULLET_DEFINITIONS})
  else()
    get_target_property(folder LinearMath SOURCE_DIR)
    get_filename_component(headers ${folder} DIRECTORY)
    get_property(of_target TARGET LinearMath PROPERTY COMPILE_DEFINITIONS)
    get_directory_property(of_folder DIRECTORY ${folder} COMPILE_DEFINITIONS)
    get_directory_property(flags DIRECTORY ${folder} DEFINITION CMAKE_CXX_FLAGS)
    list(APPEND definitions ${of_target} ${of_folder})
  endif()
  string(REGEX MATCHALL "BT_USE_DOUBLE_PRECISION|BT_THREADSAFE(=[01])?" definitions
    "${definitions};${flags}")
  set_target_properties(octobb::bullet_physics PROPERTIES
    INTERFACE_LINK_LIBRARIES "BulletDynamics;BulletCollision;LinearMath"
    INTERFACE_INCLUDE_DIRECTORIES "${headers}"
    INTERFACE_COMPILE_DEFINITIONS "${definitions}")
endfunction()

function(octobb_use_bullet_module double)
  # Debian has a module for each precision. A Bullet built by hand calls either one "bullet".
  set(modules bullet)
  if(double)
    set(modules bullet-float64 bullet)
  endif()
  find_package(PkgConfig REQUIRED)
  # Each precision has its own prefix, because a search that succeeded is not repeated.
  list(GET modules 0 prefix)
  string(MAKE_C_IDENTIFIER octobb_${prefix} prefix)
  pkg_search_module(${prefix} REQUIRED IMPORTED_TARGET GLOBAL ${modules})
  string(REGEX MATCH BT_USE_DOUBLE_PRECISION definitions "${${prefix}_CFLAGS}")
  set_target_properties(octobb::bullet_physics PROPERTIES
    INTERFACE_LINK_LIBRARIES PkgConfig::${prefix}
    INTERFACE_COMPILE_DEFINITIONS "${definitions}"
    OCTOBB_MODULE "${${prefix}_MODULE_NAME}")
  cmake_language(DEFER DIRECTORY ${CMAKE_SOURCE_DIR}
    CALL octobb_refuse_second_bullet ${CMAKE_SOURCE_DIR})
endfunction()

# Two Bullets in one program would link and then crash. This looks at the end of configuration,
# at what each target in and below `folder` links beside octobb::bullet.
function(octobb_refuse_second_bullet folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(libraries ${target} LINK_LIBRARIES)
    if("octobb::bullet" IN_LIST libraries)
      list(REMOVE_ITEM libraries octobb::bullet)
      foreach(library IN LISTS libraries)
        octobb_refuse_other_bullet(${target} "${library}")
      endforeach()
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    octobb_refuse_second_bullet(${child})
  endforeach()
endfunction()

function(octobb_refuse_other_bullet target library)
  set(names "(BulletDynamics|BulletCollision|LinearMath)")
  if(TARGET "${library}")
    if(library MATCHES "^${names}$")
      message(FATAL_ERROR "${target} links this project's ${library}, but octobb has taken the "
                          "system's Bullet. Add Bullet before octobb.")
    endif()
    get_target_property(library ${library} INTERFACE_LINK_LIBRARIES)
  endif()
  get_target_property(module octobb::bullet_physics OCTOBB_MODULE)
  string(REGEX MATCH "-float64" our_suffix "${module}")
  if(library MATCHES "${names}(-float64)?($|[.;])")
    if(NOT "${CMAKE_MATCH_2}" STREQUAL "${our_suffix}")
      message(FATAL_ERROR "${target} links ${CMAKE_MATCH_1}${CMAKE_MATCH_2}, but octobb was built "
        "for Bullet of the other precision (${module}). Link octobb::bullet alone, which brings "
        "Bullet, or build octobb with the other value of OCTOBB_BULLET_DOUBLE.")
    endif()
  endif()
endfunction()

# `precision` is single or double, or any to take that of the project's own Bullet.
function(octobb_find_bullet precision)
  if(TARGET octobb::bullet_physics)
    return()
  endif()
  add_library(octobb::bullet_physics INTERFACE IMPORTED GLOBAL)
  if(TARGET BulletDynamics AND TARGET BulletCollision AND TARGET LinearMath)
    octobb_use_bullet_targets()
  else()
    string(COMPARE EQUAL ${precision} double double)
    octobb_use_bullet_module(${double})
  endif()
  get_target_property(definitions octobb::bullet_physics INTERFACE_COMPILE_DEFINITIONS)
  set(found single)
  if("BT_USE_DOUBLE_PRECISION" IN_LIST definitions)
    set(found double)
  endif()
  set_target_properties(octobb::bullet_physics PROPERTIES OCTOBB_PRECISION ${found})
  if(NOT precision MATCHES "^(any|${found})$")
    message(FATAL_ERROR "octobb is built for ${precision}-precision Bullet, but this Bullet has "
      "${found} precision. Build octobb with the other value of OCTOBB_BULLET_DOUBLE, or Bullet "
      "with the other value of USE_DOUBLE_PRECISION.")
  endif()
endfunction()
