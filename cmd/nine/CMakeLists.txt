file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(nine ${sources})
target_link_libraries(nine nine_toolchain)
if(NOT NINE_SANITIZE)
  # A dynamic loader would take longer than assembling a small file does.
  target_link_options(nine PRIVATE -static)
endif()
