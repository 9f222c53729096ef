# unread.so, for a server's loadmodule. Of the library it has only the timed format and SHA-1.
add_library(unread_module_shared OBJECT ../redis/hashing.cpp ../unread/schemes/timed_field.cpp)
add_library(unread_module_own OBJECT)
unread_sources(unread_module_own .)
add_library(unread_module MODULE)
target_link_libraries(unread_module PRIVATE unread_module_own unread_module_shared OpenSSL::Crypto)
foreach(target unread_module_shared unread_module_own)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/core")
    target_link_libraries(${target} PRIVATE OpenSSL::Crypto)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden
                                               VISIBILITY_INLINES_HIDDEN ON)
endforeach()
set_target_properties(unread_module PROPERTIES PREFIX "" OUTPUT_NAME unread SUFFIX .so
                                               LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
if(NOT APPLE)
    # A server's host may lack the C++ library. Exporting nothing else lets MODULE UNLOAD free the file for a new one.
    target_link_options(unread_module PRIVATE -static-libstdc++ "LINKER:--gc-sections"
                                              "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
