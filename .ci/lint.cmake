# Writes what `./dev lint` gives to clang-tidy: for each source folder, one file that includes all its sources, and
# the flags for it. Most of clang-tidy's time goes to the headers of Qt and the standard library, which are thus read
# once a folder. The name UnifiedSource makes the static analyser look into the included files.
set(lint "${PROJECT_BINARY_DIR}/lint")
file(REMOVE_RECURSE "${lint}")
get_property(targets GLOBAL PROPERTY UNREAD_TARGETS)
list(REMOVE_DUPLICATES targets)
foreach(target IN LISTS targets)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    set(folders "")
    foreach(source IN LISTS sources)
        cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE relative)
        cmake_path(GET relative PARENT_PATH folder)
        cmake_path(GET relative STEM name)
        # These have many folders of one or two suites, so each tree is read as one.
        string(REGEX REPLACE "^tests/(app|ui|core/ops)/.*" "tests/\\1" folder "${folder}")
        # Its files belong to several targets, each with its own flags.
        string(REGEX REPLACE "^core/platform$" "core/platform/${target}" folder "${folder}")
        file(APPEND "${lint}/${folder}/UnifiedSource-${target}.cpp" "#include \"${source}\"\n")
        # What moc writes is not ours to check, so an empty file stands in for it and nothing has to be built.
        file(TOUCH "${lint}/${folder}/${name}.moc")
        list(APPEND folders "${folder}")
    endforeach()
    list(REMOVE_DUPLICATES folders)
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    foreach(folder IN LISTS folders)
        file(GENERATE OUTPUT "${lint}/${folder}/compile_flags.txt" CONTENT
"-std=c++20
-fPIC
-Wall
-Wextra
-D$<JOIN:UNREAD_LINT;$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>,\n-D>
-I$<JOIN:${lint}/${folder};$<FILTER:${includes},EXCLUDE,^/usr/(include|lib)|_autogen>,\n-I>
-isystem$<JOIN:.;$<FILTER:${includes},INCLUDE,^/usr/(include|lib)/.>,\n-isystem>
")
    endforeach()
endforeach()

# Even in its shallow mode the analyser triples a folder's time, so it is kept for the code that runs inside services
# and servers.
foreach(folder core/redis core/unread core/fleetfile core/module)
    file(WRITE "${lint}/${folder}/.clang-tidy"
"InheritParentConfig: true
Checks: clang-analyzer-core.*,clang-analyzer-cplusplus.*,clang-analyzer-deadcode.*,clang-analyzer-unix.*
ExtraArgs: [-Xclang, -analyzer-config, -Xclang, mode=shallow]
")
endforeach()
