add_library(unread_ui STATIC)
unread_sources(unread_ui . ../core/platform/notification_${unread_system}.cpp)
set_target_properties(unread_ui PROPERTIES AUTOMOC ON)
target_include_directories(unread_ui PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(unread_ui PUBLIC unread_ops Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
if(NOT APPLE)
    target_link_libraries(unread_ui INTERFACE $<LINK_ONLY:Qt6::DBus>)
endif()
target_precompile_headers(unread_ui PRIVATE <QtWidgets> <deque> <future> <set> <span> <stop_token> <variant>)

file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(unread_ui icons PREFIX / BASE "${PROJECT_SOURCE_DIR}/resources" FILES ${icons})
qt_add_resources(unread_ui theme PREFIX / FILES theme/console.qss)

file(GLOB_RECURSE manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/*.png")
qt_add_resources(unread_ui manual PREFIX / BASE "${PROJECT_SOURCE_DIR}" FILES ${manual} "${PROJECT_SOURCE_DIR}/README.md")

find_program(UNREAD_LRELEASE lrelease HINTS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS}" REQUIRED)
# The window's texts are looked up by their English, and core's by their codes.
set(lookup_core -idbased)
foreach(part console core)
    set(source "${PROJECT_SOURCE_DIR}/resources/translations/${part}_zh_CN.ts")
    set(compiled "${CMAKE_CURRENT_BINARY_DIR}/${part}_zh_CN.qm")
    add_custom_command(OUTPUT "${compiled}" DEPENDS "${source}"
                       COMMAND "${UNREAD_LRELEASE}" -silent ${lookup_${part}} "${source}" -qm "${compiled}")
    list(APPEND translations "${compiled}")
endforeach()
qt_add_resources(unread_ui translations PREFIX /translations BASE "${CMAKE_CURRENT_BINARY_DIR}" FILES ${translations})
