find_package(GTest REQUIRED)
include(GoogleTest)

option(OCTOBB_TEST_ON_PLAIN_THREADS "Test on std::thread, not oneTBB, for ThreadSanitizer" OFF)
add_library(plain_threads OBJECT EXCLUDE_FROM_ALL support/plain_threads.cpp)
octobb_configure_target(plain_threads)
target_link_libraries(plain_threads PRIVATE octobb::octobb GTest::gtest)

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
  if(OCTOBB_TEST_ON_PLAIN_THREADS)
    target_link_libraries(${target} PRIVATE plain_threads)
  endif()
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
octobb_add_tests(bullet_adapter/convex_scenes octobb::bullet)
octobb_add_tests(bullet_adapter/switching octobb::bullet)
octobb_add_tests(bullet_adapter/steady_step octobb::bullet)

octobb_add_tests(plugin/contact octobb_parts)
octobb_add_tests(bullet_adapter/contact_scenes octobb::bullet octobb_parts)

octobb_add_tests(plugin/assembly octobb_parts)

octobb_add_tests(plugin/io octobb::io)
octobb_add_tests(demos/parts octobb_parts)
octobb_add_tests(demos/viewer octobb_viewer octobb_parts octobb_io)
octobb_add_tests(demos/scenes octobb_scenes)

# The program is tested as it is installed.
if(TARGET octobb_cli AND OCTOBB_INSTALL)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/installed)
  add_custom_command(OUTPUT ${prefix}.stamp
    COMMAND ${CMAKE_COMMAND} -E env --unset=DESTDIR
            ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix} --config $<CONFIG>
    COMMAND ${CMAKE_COMMAND} -E touch ${prefix}.stamp
    DEPENDS octobb_cli $<TARGET_NAME_IF_EXISTS:octobb_step> VERBATIM)
  add_custom_target(installed_program DEPENDS ${prefix}.stamp)
  find_package(nlohmann_json REQUIRED)
  octobb_add_tests(cli octobb_parts octobb_inputs nlohmann_json::nlohmann_json)
  add_dependencies(cli_tests installed_program)
  target_compile_definitions(cli_tests PRIVATE
    OCTOBB_INSTALLED_BIN="${prefix}/${CMAKE_INSTALL_BINDIR}")
  if(TARGET octobb_demo)
    add_dependencies(cli_tests octobb_demo)
    target_compile_definitions(cli_tests PRIVATE OCTOBB_DEMO_PROGRAM="$<TARGET_FILE:octobb_demo>")
  endif()
endif()

# A demo with no window fails unless its scene comes out right.
if(TARGET octobb_demo)
  add_test(NAME Demos.NutAndBolt COMMAND octobb_demo nut-and-bolt --headless)
  set_tests_properties(Demos.NutAndBolt PROPERTIES LABELS demos TIMEOUT 300)
endif()

# The README's code is that of the examples, which fail unless their answers are right.
if(TARGET example_two_lines)
  add_test(NAME Readme.TwoLines COMMAND example_two_lines)
  add_test(NAME Readme.Questions COMMAND example_questions)
  add_test(NAME Readme.QuotesTheExamples COMMAND ${CMAKE_COMMAND}
    -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/readme/quotes.cmake)
  set_tests_properties(Readme.TwoLines Readme.Questions Readme.QuotesTheExamples
    PROPERTIES LABELS readme TIMEOUT 300)
endif()

# tests/package is a project of its own. This only lets clang-tidy and editors see its code.
if(TARGET octobb::bullet)
  file(GLOB package_sources package/*.cpp)
  add_library(package_sources OBJECT EXCLUDE_FROM_ALL ${package_sources})
  octobb_configure_target(package_sources)
  target_link_libraries(package_sources PRIVATE octobb::bullet)
endif()
