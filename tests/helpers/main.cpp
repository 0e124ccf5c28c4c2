#define BOOST_TEST_MODULE bnverify
#include <boost/test/unit_test.hpp>
