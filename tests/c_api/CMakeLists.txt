if(TARGET muster::c)
  muster_tests(muster::c)
  target_compile_definitions(c_api_tests PRIVATE MUSTER_NAVMESH=$<BOOL:${MUSTER_NAVMESH}>)
  add_test(NAME c_api_exports_only_its_own_functions COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_exports
    ${CMAKE_NM} $<TARGET_FILE:muster_c> ${PROJECT_SOURCE_DIR}/include/muster/muster.h)
endif()
