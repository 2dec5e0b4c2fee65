#include "codegen/jobs/Wire.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace irloom {
namespace {

struct Sample {
    int number = 0;
    std::vector<std::string> words;
    std::optional<std::string> note;
    friend bool operator==(const Sample&, const Sample&) = default;
    friend auto fieldsOf(Sample& self) { return std::tie(self.number, self.words, self.note); }
};

Sample anySample() {
    Sample sample{*rc::gen::arbitrary<int>(), *rc::gen::arbitrary<std::vector<std::string>>()};
    if (*rc::gen::arbitrary<bool>())
        sample.note = *rc::gen::arbitrary<std::string>();
    return sample;
}

TEST(Wire, DecodesWhatItEncoded) {
    EXPECT_TRUE(rc::check([] {
        const Sample sample = anySample();
        RC_ASSERT(wire::decode<Sample>(wire::encode(sample)) == sample);
    }));
}

TEST(Wire, RefusesBytesThatAreCutShortOrTooMany) {
    EXPECT_TRUE(rc::check([] {
        const std::string bytes = wire::encode(anySample());
        RC_ASSERT(!wire::decode<Sample>(bytes.substr(0, *rc::gen::inRange<std::size_t>(0, bytes.size()))));
        RC_ASSERT(!wire::decode<Sample>(bytes + "x"));
    }));
}

TEST(Wire, DoesNotBelieveAHugeLength) {
    EXPECT_FALSE(wire::decode<std::vector<std::string>>(wire::encode(~std::size_t{0})));
}

} // namespace
} // namespace irloom
