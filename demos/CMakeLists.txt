# The octobb program, the demos and the benchmarks. Each folder uses only those above it.
#
# support/     text, lengths, clocks and output files
# viewer/      drawings and animations; export/ saves them, and window/ shows them
# scenes/      simulations; parts/ makes their meshes, and needs only the core
# inputs/      the user's files, as one assembly
# cli/, showcase/, benchmarks/, examples/    the programs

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

if(NOT (OCTOBB_BUILD_DEMOS OR OCTOBB_BUILD_PROGRAM))
  return()
endif()

find_package(CLI11 QUIET)
find_package(nlohmann_json 3.10 QUIET)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(OctobbStb QUIET IMPORTED_TARGET stb)
  pkg_check_modules(OctobbWindow QUIET IMPORTED_TARGET imgui glfw3 opengl)
endif()
if(NOT (CLI11_FOUND AND nlohmann_json_FOUND AND OctobbStb_FOUND
        AND TARGET octobb::bullet AND TARGET octobb::io))
  message(STATUS "octobb: the program and the demos are left out; they need octobb::bullet, "
                 "octobb::io, libcli11-dev, nlohmann-json3-dev and libstb-dev")
  return()
endif()

# For code that only steers the libraries, a low level saves build time and costs nothing.
set(steering_code $<$<CONFIG:Release>:-O1>)

octobb_add_private_library(octobb_viewer support viewer viewer/export)
target_compile_options(octobb_viewer PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(octobb_viewer
  PUBLIC octobb::bullet PRIVATE nlohmann_json::nlohmann_json PkgConfig::OctobbStb)
option(OCTOBB_WITH_WINDOW "Build the viewer's window, if GLFW and Dear ImGui are installed" ON)
if(OCTOBB_WITH_WINDOW AND OctobbWindow_FOUND AND NOT OCTOBB_IMGUI_HAS_BACKENDS)
  # Not every package of Dear ImGui has them compiled in. A failure is not cached.
  include(CheckCXXSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES PkgConfig::OctobbWindow ${CMAKE_DL_LIBS})
  unset(OCTOBB_IMGUI_HAS_BACKENDS CACHE)
  check_cxx_source_compiles("#include <backends/imgui_impl_glfw.h>
    #include <backends/imgui_impl_opengl3.h>
    int main() { ImGui_ImplGlfw_NewFrame(); ImGui_ImplOpenGL3_NewFrame(); }"
    OCTOBB_IMGUI_HAS_BACKENDS)
  unset(CMAKE_REQUIRED_LIBRARIES)
endif()
if(OCTOBB_WITH_WINDOW AND OctobbWindow_FOUND AND OCTOBB_IMGUI_HAS_BACKENDS)
  octobb_add_folders(octobb_viewer viewer/window)
  target_compile_definitions(octobb_viewer PUBLIC OCTOBB_HAS_WINDOW
                                           PRIVATE GL_GLEXT_PROTOTYPES GLFW_INCLUDE_NONE)
  target_link_libraries(octobb_viewer PRIVATE PkgConfig::OctobbWindow ${CMAKE_DL_LIBS})
elseif(OCTOBB_WITH_WINDOW)
  message(STATUS "octobb: the window is left out; it needs libglfw3-dev, libimgui-dev and "
                 "libopengl-dev")
endif()

octobb_add_private_library(octobb_scenes scenes)
target_compile_options(octobb_scenes PRIVATE ${steering_code})
target_link_libraries(octobb_scenes PUBLIC octobb_parts octobb_viewer octobb::bullet)

octobb_add_private_library(octobb_inputs inputs)
target_compile_options(octobb_inputs PRIVATE ${steering_code})
target_link_libraries(octobb_inputs PUBLIC octobb_viewer octobb::io)

function(octobb_add_program target name folder)
  add_executable(${target})
  octobb_configure_target(${target})
  octobb_add_folders(${target} ${folder})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY $<1:${PROJECT_BINARY_DIR}/bin>)
  target_compile_options(${target} PRIVATE ${steering_code})
  target_link_libraries(${target} PRIVATE octobb_inputs octobb_scenes CLI11::CLI11)
endfunction()

if(OCTOBB_BUILD_PROGRAM)
  octobb_add_program(octobb_cli octobb cli)
  target_compile_definitions(octobb_cli PRIVATE OCTOBB_VERSION="${PROJECT_VERSION}")
  target_link_libraries(octobb_cli PRIVATE nlohmann_json::nlohmann_json)
endif()

if(OCTOBB_BUILD_DEMOS)
  octobb_add_program(octobb_demo octobb-demo showcase)
  add_subdirectory(examples)
  add_subdirectory(benchmarks)
endif()
