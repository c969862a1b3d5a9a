find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each folder of tests, linked with the libraries named after it.
function(octobb_add_tests folder)
  file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
  foreach(library IN LISTS ARGN)
    if(NOT TARGET ${library})
      return()
    endif()
  endforeach()
  if(NOT sources)
    return()
  endif()
  get_filename_component(name ${folder} NAME)
  set(target ${name}_tests)
  add_executable(${target})
  octobb_configure_target(${target})
  octobb_add_folders(${target} ${folder})
  # Tests spend their time in the library, so a low level only saves build time.
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/plugin/src ${PROJECT_SOURCE_DIR}/bullet_adapter/src)
  target_compile_definitions(${target} PRIVATE OCTOBB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE octobb::octobb GTest::gtest_main ${ARGN})
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()

octobb_add_tests(plugin/parallel)

octobb_add_tests(plugin/geometry)
octobb_add_tests(plugin/tree)
octobb_add_tests(plugin/query)
octobb_add_tests(plugin/allocation)
octobb_add_tests(plugin/reference octobb::io)

octobb_add_tests(plugin/octree)
octobb_add_tests(bullet_adapter/broadphase octobb::bullet)

octobb_add_tests(plugin/contact octobb_parts)
octobb_add_tests(bullet_adapter/contact_scenes octobb::bullet octobb_parts)

octobb_add_tests(plugin/assembly octobb_parts)

octobb_add_tests(plugin/io octobb::io)
octobb_add_tests(demos/parts octobb_parts)
