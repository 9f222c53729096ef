find_package(Threads REQUIRED)
find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET GLOBAL hiredis)

set(standard_headers <algorithm> <chrono> <functional> <future> <map> <memory> <mutex> <optional> <set> <span> <string>
                     <variant> <vector>)

# The libraries that a service embeds. They know nothing of Qt.
function(unread_library name)
    add_library(unread_${name} STATIC)
    add_library(Unread::${name} ALIAS unread_${name})
    set_target_properties(unread_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    target_compile_features(unread_${name} PUBLIC cxx_std_20)
    target_include_directories(unread_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
                                                     $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/unread-console>)
    target_precompile_headers(unread_${name} PRIVATE ${standard_headers})
    unread_sources(unread_${name} ${ARGN})
endfunction()

unread_library(redis platform/system_${unread_system}.cpp words redis)
target_link_libraries(unread_redis PUBLIC Threads::Threads PRIVATE OpenSSL::SSL PkgConfig::hiredis)

file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS unread/lua/*)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
add_custom_command(
    OUTPUT "${generated}/lua_sources.h"
    COMMAND ${CMAKE_COMMAND} -D "SOURCE=${CMAKE_CURRENT_SOURCE_DIR}/unread/lua" -D "OUTPUT=${generated}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/unread/lua/assemble.cmake"
    DEPENDS ${lua_files}
    COMMENT "Assembling the Lua scripts")
unread_library(unread unread)
target_sources(unread_unread PRIVATE "${generated}/lua_sources.h")
target_include_directories(unread_unread PRIVATE "${generated}")
target_link_libraries(unread_unread PUBLIC unread_redis)

# Reads fleet files, for a service as well as for the programs.
find_package(tomlplusplus 3 REQUIRED)
unread_library(fleetfile fleetfile)
target_link_libraries(unread_fleetfile PUBLIC unread_unread PRIVATE tomlplusplus::tomlplusplus)

if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(module)
endif()
if(UNREAD_BUILD_APPS)
    add_subdirectory(ops)
endif()
