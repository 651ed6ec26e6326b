if(NOT MUSTER_TOOLS)
  return()
endif()

find_package(nlohmann_json REQUIRED)

muster_tests(nlohmann_json::nlohmann_json)
add_dependencies(cli_tests muster)
target_compile_definitions(cli_tests PRIVATE MUSTER_PROGRAM_DIR="$<TARGET_FILE_DIR:muster>")
