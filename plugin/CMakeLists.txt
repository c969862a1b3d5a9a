find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy 1.0 REQUIRED)
find_package(TBB REQUIRED)

octobb_add_library(octobb octobb)
octobb_add_folders(octobb WITH_SUBFOLDERS
  src/parallel src/geometry src/simd src/octree src/tree src/query src/contact src/assembly)
target_link_libraries(octobb PUBLIC Eigen3::Eigen PRIVATE hwy::hwy TBB::tbb)
# These targets cost build time and gain nothing over their neighbours at eight lanes.
# Scalable vectors cannot be members of a struct, so ARM runs on NEON.
target_compile_definitions(octobb PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
# These only reject, with room for rounding, so they may fuse.
set_source_files_properties(
  src/simd/contact_crossings.cpp src/simd/contact_filters.cpp src/simd/contact_leaves.cpp PROPERTIES
  COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-ffp-contract=fast>)
if(OCTOBB_NATIVE_SIMD)
  file(GLOB kernels CONFIGURE_DEPENDS src/simd/*.cpp)
  set_property(SOURCE ${kernels} APPEND PROPERTY
    COMPILE_OPTIONS -march=native -DHWY_COMPILE_ONLY_STATIC)
endif()

if(OCTOBB_BUILD_IO)
  include(src/io/io.cmake)
endif()
