find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(unread_test_support STATIC)
unread_sources(unread_test_support support)
target_include_directories(unread_test_support PUBLIC .)
target_compile_definitions(unread_test_support PUBLIC UNREAD_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                                      UNREAD_BINARY_DIR="${PROJECT_BINARY_DIR}")
target_compile_definitions(unread_test_support PUBLIC UNREAD_MODULE="$<TARGET_FILE:unread_module>")
add_dependencies(unread_test_support unread_module)
target_link_libraries(unread_test_support PUBLIC unread_demo Qt6::Test)
target_precompile_headers(unread_test_support PRIVATE <QtCore> <QTest>)

# One program for all the suites under the named folders. Each `*_test.cpp` is one CTest test, labelled with its path.
function(unread_test_program target)
    add_executable(${target})
    unread_sources(${target} ${ARGN})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE unread_test_support)
    get_target_property(suites ${target} SOURCES)
    list(FILTER suites INCLUDE REGEX "_test\\.cpp$")
    foreach(suite IN LISTS suites)
        get_filename_component(name "${suite}" NAME_WE)
        add_test(NAME ${name} COMMAND ${target} ${name})
        cmake_path(RELATIVE_PATH suite)
        set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen LABELS "${suite}")
    endforeach()
endfunction()

unread_test_program(core-tests core app fuzz)
target_link_libraries(core-tests PRIVATE unread_module_own)
target_precompile_headers(core-tests PRIVATE <QtCore> <QTest> <future> <random>)
add_library(kill-switch MODULE)
unread_sources(kill-switch kill_switch)
target_compile_definitions(core-tests PRIVATE UNREAD_KILL_SWITCH="$<TARGET_FILE:kill-switch>")
add_dependencies(core-tests unreadctl kill-switch)
# These are loaded into servers, which have no sanitizer's runtime.
foreach(library server_clock server_module)
    add_library(${library} MODULE)
    unread_sources(${library} ${library})
    target_compile_options(${library} PRIVATE -fno-sanitize=all)
    target_link_options(${library} PRIVATE -fno-sanitize=all)
    string(TOUPPER ${library} name)
    target_compile_definitions(core-tests PRIVATE UNREAD_${name}_LIBRARY="$<TARGET_FILE:${library}>")
    add_dependencies(core-tests ${library})
endforeach()

# The longest suites start first, so that the cores finish together.
set_tests_properties(job_kill_test fault_points_test embedding_test client_deployments_test live_move_test
                     long_run_test move_faults_test PROPERTIES COST 100)

# The example service, built here too so that it is linted.
add_executable(badge-service)
unread_sources(badge-service "${PROJECT_SOURCE_DIR}/resources/examples/service")
target_link_libraries(badge-service PRIVATE Unread::fleetfile)

if(TARGET unread_ui)
    unread_test_program(ui-tests ui)
    target_link_libraries(ui-tests PRIVATE unread_ui)
    set_tests_properties(wrong_badges_test PROPERTIES COST 100)
    target_precompile_headers(ui-tests PRIVATE <QtWidgets> <QTest> <future>)
endif()

add_executable(unread-bench)
unread_sources(unread-bench bench)
target_link_libraries(unread-bench PRIVATE unread_test_support unread_ui)
target_precompile_headers(unread-bench PRIVATE <QtWidgets> <future> <random>)
add_dependencies(unread-bench unread-console unreadctl)
