include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/octobb)
configure_package_config_file(${CMAKE_CURRENT_LIST_DIR}/octobb-config.cmake.in
  ${PROJECT_BINARY_DIR}/octobb-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(${PROJECT_BINARY_DIR}/octobb-config-version.cmake
  COMPATIBILITY SameMinorVersion)
install(EXPORT octobb-targets NAMESPACE octobb:: DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/octobb-config.cmake
  ${PROJECT_BINARY_DIR}/octobb-config-version.cmake ${CMAKE_CURRENT_LIST_DIR}/find_bullet.cmake
  DESTINATION ${package_dir})
