include(${PROJECT_SOURCE_DIR}/cmake/find_bullet.cmake)

octobb_add_library(octobb_bullet bullet)
octobb_add_folders(octobb_bullet src/broadphase src/shapes src/algorithms)
target_link_libraries(octobb_bullet PUBLIC octobb::octobb PkgConfig::OctobbBullet)
install(DIRECTORY include/ TYPE INCLUDE)
