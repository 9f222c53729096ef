# What `cmake --install` installs, and the Debian package of it.
include(CMakePackageConfigHelpers)
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(made "${PROJECT_BINARY_DIR}/packaging")
set(share "${CMAKE_INSTALL_DATADIR}")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
install(TARGETS unread_redis unread_unread unread_fleetfile EXPORT Unread)
install(EXPORT Unread NAMESPACE Unread:: FILE UnreadTargets.cmake DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Unread")
write_basic_package_version_file("${made}/UnreadConfigVersion.cmake" COMPATIBILITY AnyNewerVersion)
install(FILES "${here}/UnreadConfig.cmake" "${made}/UnreadConfigVersion.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Unread")
# The headers that the manual names, which are the only ones promised, and all that they include.
file(GLOB pending RELATIVE "${PROJECT_SOURCE_DIR}/core" core/unread/*.h)
list(APPEND pending fleetfile/fleet_file.h fleetfile/server_settings.h)
while(pending)
    list(POP_FRONT pending header)
    list(APPEND installed ${header})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES core/${header} DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/unread-console/${folder}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS core/${header})
    file(STRINGS core/${header} includes REGEX "^#include \"")
    list(TRANSFORM includes REPLACE "^#include \"(.*)\".*" "\\1")
    list(APPEND pending ${includes})
    list(REMOVE_DUPLICATES pending)
    list(REMOVE_ITEM pending ${installed})
endwhile()
install(DIRECTORY "${PROJECT_BINARY_DIR}/core/generated/lua" DESTINATION "${share}/unread-console")

if(NOT UNREAD_BUILD_APPS)
    return()
endif()

add_custom_command(
    OUTPUT "${made}/unreadctl.1.gz" "${made}/unread-console.1.gz"
    COMMAND ${CMAKE_COMMAND} -D "PROGRAM=$<TARGET_FILE:unreadctl>" -D "OUTPUT=${made}" -P "${here}/man.cmake"
    DEPENDS unreadctl "${here}/man.cmake" "${here}/unreadctl.1.in" "${here}/unread-console.1.in"
    COMMENT "Writing the manual pages")
add_custom_target(man-pages ALL DEPENDS "${made}/unreadctl.1.gz")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME programs)
install(TARGETS unreadctl unread-console)
# On Debian a library is not executable unless one says so, and a server does not start with a module that is not.
install(TARGETS unread_module DESTINATION lib/unread-console COMPONENT module
        PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
install(FILES resources/icons/unread-console.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES "${here}/unread-console.desktop" DESTINATION "${share}/applications")
install(FILES "${here}/org.unreadconsole.Console.metainfo.xml" DESTINATION "${share}/metainfo")
install(FILES "${here}/unreadctl.bash" RENAME unreadctl DESTINATION "${share}/bash-completion/completions")
# systemd looks for a bare program name only in the system's folders, so the unit gets the path. The prefix is known
# only while installing. Units under share are found for /usr, /usr/local and ~/.local alike.
install(CODE "set(bindir \"${CMAKE_INSTALL_BINDIR}\")
              cmake_path(ABSOLUTE_PATH bindir BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
              configure_file(\"${here}/unread-watch@.service\" \"${made}/unread-watch@.service\" @ONLY)")
install(FILES "${made}/unread-watch@.service" DESTINATION "${share}/systemd/user")
install(FILES "${made}/unreadctl.1.gz" "${made}/unread-console.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md DESTINATION "${share}/doc/unread-console")
install(DIRECTORY docs DESTINATION "${share}/doc/unread-console")
install(DIRECTORY resources/examples DESTINATION "${share}/doc/unread-console/resources" PATTERN target EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME unread-console)
set(CPACK_PACKAGE_CONTACT "Unread Console")
set(CPACK_PACKAGE_DESCRIPTION "A desktop console and a command line that watch memory against maxmemory, inspect
users' lists, and clear or migrate them without changing a badge. The C++
library, the Lua scripts and the optional server module are included.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these at run time, so the linker does not know of them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libqt6sql6-sqlite, qt6-qpa-plugins, fonts-inter")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
    "redis-server, openssh-client, ca-certificates, fonts-noto-cjk, qt6-translations-l10n, libqt6sql6-psql, libqt6sql6-mysql")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libhiredis-dev, libssl-dev, libtomlplusplus-dev, pkg-config")
include(CPack)
