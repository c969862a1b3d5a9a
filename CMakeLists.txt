cmake_minimum_required(VERSION 3.21)
project(octobb VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exact concave mesh collision for Bullet Physics")

option(OCTOBB_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(OCTOBB_BUILD_DEMOS "Build the demos, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(OCTOBB_BUILD_BULLET "Build octobb::bullet" ON)
option(OCTOBB_BUILD_IO "Build octobb::io, with the file libraries that are installed" ON)
option(OCTOBB_BUILD_PROGRAM "Build the octobb program" ON)
option(OCTOBB_BULLET_DOUBLE "Use double-precision Bullet" OFF)
option(OCTOBB_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/targets.cmake)

add_subdirectory(plugin)
if(OCTOBB_BUILD_BULLET)
  add_subdirectory(bullet_adapter)
endif()
add_subdirectory(demos)
if(OCTOBB_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/install.cmake)
