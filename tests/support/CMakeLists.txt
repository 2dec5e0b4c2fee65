# What tests of widgets share: a main function that needs no display, and drivers for the mouse and the canvas.
irloom_sources(sources "${CMAKE_CURRENT_SOURCE_DIR}")
add_library(irloom_gui_support STATIC ${sources})
target_link_libraries(irloom_gui_support PUBLIC irloom_views Qt6::Test GTest::gtest)
