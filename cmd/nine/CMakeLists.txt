file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(nine ${sources})
target_link_libraries(nine nine_toolchain)
