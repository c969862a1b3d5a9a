# Defines PkgConfig::OctobbBullet. Debian's BulletConfig.cmake holds relative paths.
find_package(PkgConfig REQUIRED)
if(OCTOBB_BULLET_DOUBLE)
  pkg_check_modules(OctobbBullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
else()
  pkg_check_modules(OctobbBullet REQUIRED IMPORTED_TARGET GLOBAL bullet)
endif()
