# A service's build. It takes the library from UNREAD_SOURCE, a checkout, or else from an installation.
cmake_minimum_required(VERSION 3.25)
project(BadgeService LANGUAGES CXX)

if(UNREAD_SOURCE)
    include(FetchContent)
    FetchContent_Declare(Unread SOURCE_DIR "${UNREAD_SOURCE}") # or GIT_REPOSITORY and GIT_TAG
    FetchContent_MakeAvailable(Unread)
else()
    find_package(Unread 1.0 REQUIRED)
endif()

add_executable(badge-service main.cpp)
target_link_libraries(badge-service PRIVATE Unread::fleetfile)
