# Everything that is installed, and the files by which CMake and pkg-config find it.

include(CMakePackageConfigHelpers)

get_target_property(library_type octobb TYPE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/plugin/include/ TYPE INCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/octobb RENAME copyright)

foreach(target octobb octobb_bullet octobb_io)
  if(TARGET ${target})
    install(TARGETS ${target} EXPORT octobb-targets)
  endif()
endforeach()

if(TARGET octobb_bullet)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/bullet_adapter/include/ TYPE INCLUDE)
  get_target_property(bullet_precision octobb::bullet_physics OCTOBB_PRECISION)
endif()

if(TARGET octobb_step)
  install(TARGETS octobb_step LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR}/octobb)
endif()

if(TARGET octobb_cli)
  if(library_type STREQUAL "SHARED_LIBRARY")
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_property(TARGET octobb_cli APPEND PROPERTY INSTALL_RPATH $ORIGIN/${to_libraries})
  endif()
  install(TARGETS octobb_cli)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/octobb)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/octobb-config.cmake.in
  ${PROJECT_BINARY_DIR}/octobb-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/octobb-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT octobb-targets NAMESPACE octobb:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/octobb-config.cmake
  ${PROJECT_BINARY_DIR}/octobb-config-version.cmake ${CMAKE_CURRENT_LIST_DIR}/find_bullet.cmake
  DESTINATION ${package_dir})

include(${CMAKE_CURRENT_LIST_DIR}/pkg_config.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(${CMAKE_CURRENT_LIST_DIR}/debian.cmake)
endif()
