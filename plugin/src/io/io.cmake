# octobb::io. Each file library is optional. They are linked by path, so the installed package
# looks for none of them, and a program that does not link octobb::io needs none.

option(OCTOBB_WITH_ASSIMP "Read OBJ, STL, PLY, OFF, glTF and DAE, if Assimp is installed" ON)
option(OCTOBB_WITH_LIB3MF "Read 3MF, if lib3mf 1 is installed" ON)
option(OCTOBB_WITH_OCCT "Read STEP, if Open CASCADE is installed" ON)

octobb_add_library(octobb_io io)
octobb_add_folders(octobb_io src/io)
target_link_libraries(octobb_io PUBLIC octobb::octobb)

# Sets `name`_FOUND, and `name`_INCLUDE and `name`_LIBRARY where it is.
function(octobb_find_file_library name package header suffix)
  find_path(${name}_INCLUDE ${header} PATH_SUFFIXES ${suffix})
  find_library(${name}_LIBRARY NAMES ${ARGN})
  mark_as_advanced(${name}_INCLUDE ${name}_LIBRARY)
  set(found OFF)
  if(OCTOBB_WITH_${name} AND ${name}_INCLUDE AND ${name}_LIBRARY)
    set(found ON)
    if(NOT name STREQUAL "OCCT")  # which only the module links
      set_property(GLOBAL APPEND PROPERTY OCTOBB_IO_PACKAGES ${package})
    endif()
  elseif(OCTOBB_WITH_${name})
    message(STATUS "octobb: some formats will not be read, since ${package} is missing")
  endif()
  set(${name}_FOUND ${found} PARENT_SCOPE)
endfunction()

octobb_find_file_library(ASSIMP libassimp-dev assimp/scene.h "" assimp)
octobb_find_file_library(LIB3MF lib3mf-dev Model/COM/NMR_DLLInterfaces.h lib3mf 3MF)
octobb_find_file_library(OCCT libocct-data-exchange-dev STEPCAFControl_Reader.hxx opencascade
  TKDESTEP TKXDESTEP)

set(formats "")
foreach(name ASSIMP LIB3MF)
  if(${name}_FOUND)
    list(APPEND formats OCTOBB_HAS_${name})
    target_include_directories(octobb_io SYSTEM PRIVATE ${${name}_INCLUDE})
    target_link_libraries(octobb_io PRIVATE ${${name}_LIBRARY})
  endif()
endforeach()

if(ASSIMP_FOUND)
  octobb_add_folders(octobb_io src/io/assimp)
endif()

if(OCCT_FOUND)
  list(APPEND formats OCTOBB_HAS_OCCT)
  set(module_dir ${CMAKE_INSTALL_LIBDIR}/octobb)
  set(module_build_dir ${PROJECT_BINARY_DIR}/lib/octobb)
  if(NOT IS_ABSOLUTE ${module_dir})
    set(module_build_dir ${PROJECT_BINARY_DIR}/${module_dir})
  endif()
  add_library(octobb_step MODULE src/io/step/module.cpp)
  octobb_configure_target(octobb_step)
  set_target_properties(octobb_step PROPERTIES OUTPUT_NAME octobb_step-${PROJECT_VERSION}
    LIBRARY_OUTPUT_DIRECTORY $<1:${module_build_dir}> CXX_VISIBILITY_PRESET hidden)
  target_include_directories(octobb_step PRIVATE include src)
  target_include_directories(octobb_step SYSTEM PRIVATE ${OCCT_INCLUDE})
  # Its time is spent inside Open CASCADE, so a low level only saves build time.
  target_compile_options(octobb_step PRIVATE $<$<CONFIG:Release>:-O1>)
  target_link_libraries(octobb_step PRIVATE Eigen3::Eigen ${OCCT_LIBRARY})
  get_filename_component(occt_dir ${OCCT_LIBRARY} DIRECTORY)
  foreach(toolkit TKSTEP TKXSBase TKXCAF TKLCAF TKMesh TKTopAlgo TKBRep TKMath TKernel)
    find_library(OCCT_${toolkit} ${toolkit} HINTS ${occt_dir})
    mark_as_advanced(OCCT_${toolkit})
    if(OCCT_${toolkit})  # TKSTEP became part of TKDESTEP in 7.8
      target_link_libraries(octobb_step PRIVATE ${OCCT_${toolkit}})
    endif()
  endforeach()
  octobb_build_on_demand(octobb_step)

  add_dependencies(octobb_io octobb_step)
  target_compile_definitions(octobb_io PRIVATE OCTOBB_PREFIX="${CMAKE_INSTALL_PREFIX}"
    OCTOBB_STEP_MODULE="${module_dir}/$<TARGET_FILE_NAME:octobb_step>")
  target_link_libraries(octobb_io PRIVATE ${CMAKE_DL_LIBS})
  # This puts the module's folder on the run-time path of programs that CMake builds.
  target_link_directories(octobb_io PUBLIC
    $<BUILD_INTERFACE:${module_build_dir}> $<INSTALL_INTERFACE:${module_dir}>)
  set_property(TARGET octobb_io APPEND PROPERTY INSTALL_RPATH $ORIGIN/octobb)
endif()

# The project's tests see them too, and so know what to expect.
foreach(format IN LISTS formats)
  target_compile_definitions(octobb_io PUBLIC $<BUILD_INTERFACE:${format}>)
endforeach()
