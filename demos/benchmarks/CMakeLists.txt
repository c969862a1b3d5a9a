# `demos/run benchmark` and `demos/run paper`. Built only when asked for by name.

add_executable(octobb_benchmark EXCLUDE_FROM_ALL main.cpp)
octobb_configure_target(octobb_benchmark)
octobb_add_folders(octobb_benchmark measure paper peers sections)
set_target_properties(octobb_benchmark PROPERTIES
  OUTPUT_NAME octobb-benchmark RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
target_compile_options(octobb_benchmark PRIVATE $<$<CONFIG:Release>:-O2>)
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS "${steering_code}")
target_link_libraries(octobb_benchmark PRIVATE octobb_scenes octobb::io CLI11::CLI11)
if(TARGET octobb_cli)
  add_dependencies(octobb_benchmark octobb_cli)
endif()

if(PKG_CONFIG_FOUND)
  pkg_check_modules(OctobbFcl QUIET fcl)
endif()
if(OctobbFcl_FOUND)
  # Not its compiler flags, which ask for C++11.
  octobb_add_folders(octobb_benchmark peers/fcl)
  target_compile_definitions(octobb_benchmark PRIVATE OCTOBB_HAS_FCL)
  target_include_directories(octobb_benchmark SYSTEM PRIVATE ${OctobbFcl_INCLUDE_DIRS})
  target_link_libraries(octobb_benchmark PRIVATE ${OctobbFcl_LINK_LIBRARIES})
endif()
