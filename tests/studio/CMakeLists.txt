if(NOT MUSTER_STUDIO)
  return()
endif()

find_program(MUSTER_XVFB_RUN xvfb-run REQUIRED)

muster_program(studio_tests studio_parts GTest::gmock GTest::gtest_main)
target_include_directories(studio_tests PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(studio_tests PRIVATE MUSTER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One X server serves all the cases. SDL's own renderer keeps graphics drivers, and their leaks,
# out of the test.
add_test(NAME Studio.IsDrivenByInputUnderXvfb
  COMMAND ${MUSTER_XVFB_RUN} -a -s "-screen 0 1280x800x24 -noreset" $<TARGET_FILE:studio_tests>)
add_test(NAME Studio.CommandTakesScreenshotsAndRefusesBadInput
  COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/command_test.sh $<TARGET_FILE:muster-studio>)
set(environment SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
  LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp)
set_tests_properties(Studio.IsDrivenByInputUnderXvfb PROPERTIES
  LABELS studio ENVIRONMENT "SDL_VIDEODRIVER=x11;${environment}"
  FAIL_REGULAR_EXPRESSION "Running 0 tests;SKIPPED;DISABLED")
set_tests_properties(Studio.CommandTakesScreenshotsAndRefusesBadInput PROPERTIES
  LABELS studio ENVIRONMENT "SDL_VIDEODRIVER=dummy;${environment}")
