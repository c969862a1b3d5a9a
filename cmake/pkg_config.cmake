# One pkg-config module for each library. They find the prefix from where they lie, so it may move.

file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_prefix "\${pcfiledir}/${pc_prefix}")
cmake_path(APPEND pc_libdir "\${prefix}" ${CMAKE_INSTALL_LIBDIR})
cmake_path(APPEND pc_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})

# What follows STATIC_REQUIRES and STATIC_LIBS is left out for a shared library. A build has only
# one kind, so users need not say --static.
function(octobb_install_module target description)
  cmake_parse_arguments(pc "" "" "REQUIRES;CFLAGS;LIBS;STATIC_REQUIRES;STATIC_LIBS" ${ARGN})
  if(library_type STREQUAL "STATIC_LIBRARY")
    list(APPEND pc_REQUIRES ${pc_STATIC_REQUIRES})
    list(APPEND pc_LIBS ${pc_STATIC_LIBS})
  endif()
  foreach(field REQUIRES CFLAGS LIBS)
    list(JOIN pc_${field} " " pc_${field})
  endforeach()
  string(REPLACE _ - module ${target})
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/octobb.pc.in ${module}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

octobb_install_module(octobb "Collision, distance and contact queries on triangle meshes"
  REQUIRES eigen3 STATIC_REQUIRES libhwy tbb STATIC_LIBS -pthread)

if(TARGET octobb_bullet)
  get_property(bullet_module TARGET octobb::bullet_physics PROPERTY OCTOBB_MODULE)
  get_property(bullet_flags TARGET octobb::bullet_physics PROPERTY INTERFACE_COMPILE_DEFINITIONS)
  list(TRANSFORM bullet_flags PREPEND -D)
  if(NOT bullet_module)  # what the project's own Bullet calls itself once it is installed
    set(bullet_module bullet)
  endif()
  # The opposite mixture changes the user's definitions, which <octobb/bullet/precision.h> catches.
  set(guard "")
  if(bullet_module STREQUAL "bullet-float64")
    install(FILES ${CMAKE_CURRENT_LIST_DIR}/refuse_single_bullet.ld
      DESTINATION ${CMAKE_INSTALL_LIBDIR}/octobb)
    set(guard "\${libdir}/octobb/refuse_single_bullet.ld")
  endif()
  octobb_install_module(octobb_bullet "${PROJECT_DESCRIPTION}"
    REQUIRES octobb ${bullet_module} CFLAGS ${bullet_flags} LIBS ${guard})
endif()

if(TARGET octobb_io)
  get_property(file_libraries TARGET octobb_io PROPERTY LINK_LIBRARIES)
  list(REMOVE_ITEM file_libraries octobb::octobb)
  list(TRANSFORM file_libraries PREPEND -l REGEX "^[^/]+$")
  if(TARGET octobb_step)
    list(APPEND file_libraries "-Wl,-rpath,\${libdir}/octobb")
  endif()
  octobb_install_module(octobb_io "Reads mesh and CAD files for octobb"
    REQUIRES octobb STATIC_LIBS ${file_libraries})
endif()
