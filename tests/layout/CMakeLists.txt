irloom_tests(layout LINK irloom_layout GTest::gtest_main)
