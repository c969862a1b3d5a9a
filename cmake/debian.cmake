# `cpack -G DEB`: one package with the program, the libraries and their headers.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The octobb maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION "\
An octree broad phase and an OBB tree narrow phase for Bullet, as libraries,
and a program that checks mesh and CAD files for clashes and clearance.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# What the program and the STEP module load is read from the files themselves.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(library_type STREQUAL "SHARED_LIBRARY")
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
endif()

# What a program needs to build against the libraries.
set(needed libeigen3-dev pkg-config)
if(TARGET octobb_bullet)
  list(APPEND needed libbullet-dev)
endif()
if(library_type STREQUAL "STATIC_LIBRARY")
  list(APPEND needed libhwy-dev libtbb-dev)
  get_property(file_packages GLOBAL PROPERTY OCTOBB_IO_PACKAGES)
  list(JOIN file_packages ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)  # only for octobb::io
endif()
list(JOIN needed ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
